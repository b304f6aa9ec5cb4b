"""The choices that generate a model's terms. Changing one needs a new pass over the rows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations_with_replacement, product

from pandas.api.types import is_hashable

from linreg.design.inputs import DAY, Input, standard_deviation
from linreg.design.kinds import Indicator, Power, Term, Wave
from linreg.design.rows import Rows
from linreg.design.terms import Terms
from linreg.errors import InputError
from linreg.options import Between, Names, Options, option
from linreg.wording import counted

MAX_TERMS = 500


@dataclass(frozen=True)
class Recipe(Options):
    target: str
    features: tuple[str, ...] = option((), Names())
    degree: int = option(1, Between(1, 15))
    interactions: bool = True
    harmonics: int = option(0, Between(0, 50))
    period: float | None = option(None, Between(1e-100, 1e100))
    log: tuple[str, ...] = option((), Names())
    intercept: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not is_hashable(self.target):
            raise InputError("target must be the name of one column, such as 'price', and not its values.")
        if not self.features:
            raise InputError("No feature is chosen. Choose at least one column to predict from.")
        if self.target in self.features:
            raise InputError(f"{self.target} is both the target and a feature. Remove it from the features.")
        for name in self.log:
            if name != self.target and name not in self.features:
                raise InputError(f"log names {name}, which is neither a feature nor the target. Remove it.")

    def terms(self, inputs: Sequence[Input], rows: Rows) -> Terms:
        """The list that these choices stand for. Nothing after this looks at the choices themselves."""
        numbers = [i for i, source in enumerate(inputs) if not source.levels]
        self._check_size(count_powers(len(numbers), self.degree, self.interactions))
        wanted = [*self._plain(inputs), *self._powers(numbers), *self._waves(inputs, numbers, rows)]
        self._check_size(len(wanted))
        return Terms.of(inputs, wanted, self.intercept)

    def _check_size(self, count: int) -> None:
        if count > MAX_TERMS:
            raise InputError(
                f"Degree {self.degree} on {counted(len(self.features), 'feature')} makes {count:,} terms or "
                f"more, and the limit is {MAX_TERMS}. Lower the degree or the harmonics, "
                "switch interactions off, or use fewer features."
            )

    def _plain(self, inputs: Sequence[Input]) -> Iterator[Term]:
        # With no intercept the first category needs all its levels, or its baseline would be pinned to zero.
        first = int(self.intercept)
        for i, source in enumerate(inputs):
            if source.levels:
                yield from (Indicator((i,), k, source.levels[k]) for k in range(first, len(source.levels)))
                first = 1
            else:
                yield Power((i,))

    def _powers(self, numbers: list[int]) -> Iterator[Term]:
        for degree in range(2, self.degree + 1):
            if self.interactions:
                yield from map(Power, combinations_with_replacement(numbers, degree))
            else:
                yield from (Power((i,) * degree) for i in numbers)

    def _waves(self, inputs: Sequence[Input], numbers: list[int], rows: Rows) -> Iterator[Term]:
        if not self.harmonics:
            return
        # With a date, a period is in days, which means nothing for the other features.
        for i in [i for i in numbers if self.period and inputs[i].clock] or numbers:
            source = inputs[i]
            if self.period:
                period = self.period * (DAY / source.clock.seconds if source.clock else 1)
                wave = partial(Wave, period=period)
            else:
                deviation = 0.0 if source.constant else standard_deviation(source, rows.columns[i], rows)
                wave = partial(Wave, period=None, origin=source.typical, deviation=deviation)
            for harmonic, function in product(range(1, self.harmonics + 1), ("sin", "cos")):
                yield wave((i,), function, harmonic)


def count_powers(numbers: int, degree: int, interactions: bool) -> int:
    """How many powers and products `numbers` numeric features make."""
    return math.comb(numbers + degree, degree) - 1 if interactions else numbers * degree
