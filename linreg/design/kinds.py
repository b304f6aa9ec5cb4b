"""The kinds of term. Each is one class that can expand, name and export itself."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from linreg.arrays import AnyArray, Floats
from linreg.design.inputs import Input
from linreg.wording import number, shifted

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False)
class Expanding:
    """A block of rows being expanded: each input's encoded `values`, and the columns so far."""

    inputs: Sequence[Input]
    values: Sequence[Floats]
    centres: Floats
    stretches: Sequence[float]
    matrix: Floats
    columns: Mapping["Term", int]
    # What several terms of one kind work out together.
    shared: dict[Hashable, Floats] = field(default_factory=dict)

    def column(self, term: "Term") -> Floats:
        return self.matrix[:, self.columns[term]]

    def raw(self, place: int) -> Floats:
        """An input's values before any logarithm."""
        return self.inputs[place].decode(self.values[place])


@dataclass(frozen=True)
class Spelling:
    """How each input is written: before any logarithm, as encoded, and less the origin of its powers."""

    raw: Sequence[str]
    plain: Sequence[str]
    shifted: Sequence[str]


@dataclass(frozen=True)
class Cells(Spelling):
    """The same for a spreadsheet, with the test of whether the input at a place has a level."""

    is_level: Callable[[int, int], str]


@dataclass(frozen=True)
class Term(ABC):
    """One column of a model. `factors` are the places of the inputs that it is made from."""

    factors: tuple[int, ...]

    @abstractmethod
    def expand(self, rows: Expanding, out: Floats) -> None: ...

    @abstractmethod
    def name(self, labels: Spelling) -> str: ...

    @abstractmethod
    def formula(self, cells: Cells) -> str:
        """For a spreadsheet."""

    @property
    def needs(self) -> tuple["Term", ...]:
        """The terms that must come before it in a model."""
        return ()

    @property
    def learned(self) -> bool:
        """Whether its shape was taken from the rows, so that a fold must take its own."""
        return False

    @property
    def pace(self) -> float:
        """Radians for each unit of its input, if it repeats."""
        return 0.0

    @property
    def placed(self) -> bool:
        """Whether it is laid out over its input's range, so that a fit to earlier rows needs its own."""
        return self.learned

    def undefined(self, inputs: Sequence[Input], values: Sequence[Floats]) -> tuple[AnyArray, str] | None:
        """For these encoded values: the rows where it has no value, and why."""
        return None

    def extent(self, spans: Sequence[float]) -> float | None:
        """Its maximum less its minimum, if that follows from the same of each working input."""
        return None

    def where(self, labels: Spelling) -> str:
        """What a reader needs to know to work out its name."""
        return ""

    def substituted(
        self, stretch: Sequence[float], offset: Sequence[float]
    ) -> Iterator[tuple["Term", float]]:
        """This term of (stretch * u + offset) as a weighted sum of terms of u."""
        yield self, 1.0


@dataclass(frozen=True)
class Power(Term):
    """The product of the working inputs: (0, 0, 1) is the first squared times the second."""

    def expand(self, rows: Expanding, out: Floats) -> None:
        place = self.factors[-1]
        if len(self.factors) > 1:
            np.multiply(rows.column(Power(self.factors[:-1])), rows.column(Power((place,))), out=out)
        else:
            np.subtract(rows.values[place], rows.centres[place], out=out)
            out *= rows.stretches[place]

    def name(self, labels: Spelling) -> str:
        powers = Counter(self.factors).items()
        return "·".join(labels.shifted[i] + str(n).translate(_SUPERSCRIPTS) * (n > 1) for i, n in powers)

    def formula(self, cells: Cells) -> str:
        return "*".join(cells.shifted[i] + f"^{n}" * (n > 1) for i, n in Counter(self.factors).items())

    @property
    def needs(self) -> tuple[Term, ...]:
        return tuple(
            Power(self.factors[:k] + self.factors[k + 1 :]) for k in reversed(range(len(self.factors)))
        )

    def extent(self, spans: Sequence[float]) -> float | None:
        return spans[self.factors[0]] if len(self.factors) == 1 else None

    def substituted(self, stretch: Sequence[float], offset: Sequence[float]) -> Iterator[tuple[Term, float]]:
        binomials = [
            [((i,) * k, math.comb(n, k) * stretch[i] ** k * offset[i] ** (n - k)) for k in range(n + 1)]
            for i, n in Counter(self.factors).items()
        ]
        for parts in product(*binomials):
            yield Power(sum((factors for factors, _ in parts), ())), math.prod(weight for _, weight in parts)


ONE = Power(())


@dataclass(frozen=True)
class Wave(Term):
    """sin or cos of harmonic * (x - origin) / unit. With a `period`, the unit is a 2π-th of it."""

    function: str
    harmonic: int
    period: float | None
    origin: float = 0.0
    deviation: float = 0.0

    @property
    def pace(self) -> float:
        return self.harmonic * (
            2 * math.pi / self.period if self.period else 1 / (self.deviation or math.inf)
        )

    @property
    def learned(self) -> bool:
        return self.period is None

    def expand(self, rows: Expanding, out: Floats) -> None:
        getattr(np, self.function)(self.pace * (rows.values[self.factors[0]] - self.origin), out=out)

    def name(self, labels: Spelling) -> str:
        label = labels.plain[self.factors[0]]
        if not self.period:
            return f"{self.function}({self.harmonic}·z({label}))"
        divisor = "" if self.period == 1 else f"/{number(self.period, 12, grouped=False)}"
        return f"{self.function}({2 * self.harmonic}π·{label}{divisor})"

    def where(self, labels: Spelling) -> str:
        label, deviation = labels.plain[self.factors[0]], number(self.deviation, 15, grouped=False)
        return f"z({label}) = {shifted(label, self.origin)}/{deviation}" if self.deviation else ""

    def formula(self, cells: Cells) -> str:
        cell = shifted_cell(cells.plain[self.factors[0]], self.origin)
        return f"{self.function.upper()}({self.pace:.15G}*{cell})"


@dataclass(frozen=True)
class Indicator(Term):
    """1 where a category has one level, else 0."""

    level: int
    label: str

    def expand(self, rows: Expanding, out: Floats) -> None:
        out[:] = rows.values[self.factors[0]] == self.level

    def name(self, labels: Spelling) -> str:
        return f"[{labels.plain[self.factors[0]]} = {self.label}]"

    def formula(self, cells: Cells) -> str:
        return cells.is_level(self.factors[0], self.level)

    def extent(self, spans: Sequence[float]) -> float:
        return 1.0


@dataclass(frozen=True)
class Product(Term):
    """One term times another, such as a slope for one level of a category."""

    left: Term
    right: Term

    @staticmethod
    def of(left: Term, right: Term) -> Term:
        if isinstance(left, Power) and isinstance(right, Power):
            return Power(tuple(sorted(left.factors + right.factors)))
        return right if left == ONE else Product(left.factors + right.factors, left, right)

    def expand(self, rows: Expanding, out: Floats) -> None:
        np.multiply(rows.column(self.left), rows.column(self.right), out=out)

    def name(self, labels: Spelling) -> str:
        return f"{self.left.name(labels)}·{self.right.name(labels)}"

    def formula(self, cells: Cells) -> str:
        return f"{self.left.formula(cells)}*{self.right.formula(cells)}"

    @property
    def needs(self) -> tuple[Term, ...]:
        return *(Product.of(part, self.right) for part in self.left.needs), self.left, self.right

    def substituted(self, stretch: Sequence[float], offset: Sequence[float]) -> Iterator[tuple[Term, float]]:
        # The right one is an indicator, which no change of units touches.
        for left, weight in self.left.substituted(stretch, offset):
            yield Product.of(left, self.right), weight


def shifted_cell(cell: str, origin: float) -> str:
    return f"({cell}{-origin:+.15G})" if origin else cell
