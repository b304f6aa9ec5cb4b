"""The terms of a model: powers, harmonics and category indicators.

Column 0 of an expansion is all ones, and term j is column j + 1. Powers are taken of
z = (x - centre) / scale, never of x: this is the working basis, which stays well conditioned
where raw powers do not. Every other basis is a linear map of it (`Terms.substitute`).
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

import numpy as np

from linreg.arrays import EPSILON, Floats
from linreg.design.inputs import DAY, Category, Input, Number, standard_deviation
from linreg.design.recipe import Recipe
from linreg.design.rows import Rows
from linreg.errors import InputError
from linreg.lazy import lazy
from linreg.wording import counted, number

MAX_TERMS = 500
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Power:
    """The product of the inputs at `factors`: (0, 0, 1) is the first squared times the second."""

    factors: tuple[int, ...]

    def name(self, labels: Sequence[str]) -> str:
        return "·".join(
            labels[i] + (str(count).translate(_SUPERSCRIPTS) if count > 1 else "")
            for i, count in Counter(self.factors).items()
        )


@dataclass(frozen=True)
class Wave:
    """sin or cos of frequency * (x - origin)."""

    factors: tuple[int]
    function: str
    frequency: float
    origin: float
    angle: str

    def name(self, labels: Sequence[str]) -> str:
        return f"{self.function}({self.angle})"


@dataclass(frozen=True)
class Indicator:
    """1 where a category has one level, else 0."""

    factors: tuple[int]
    level: int
    label: str

    def name(self, labels: Sequence[str]) -> str:
        return f"[{labels[self.factors[0]]} = {self.label}]"


Term = Power | Wave | Indicator


@dataclass(frozen=True, eq=False)
class Terms:
    inputs: tuple[Input, ...]
    terms: tuple[Term, ...]
    centres: Floats
    scales: Floats
    intercept: bool

    @property
    def width(self) -> int:
        return len(self.terms) + 1

    @lazy
    def labels(self) -> list[str]:
        return [source.label if isinstance(source, Number) else f"{source.name}" for source in self.inputs]

    @lazy
    def names(self) -> list[str]:
        """A different name for each column, even if the user has a column called x²."""
        names = {"intercept": None}
        for term in self.terms:
            name = term.name(self.labels)
            while name in names:
                name += "′"
            names[name] = None
        return list(names)

    @lazy
    def power_columns(self) -> dict[tuple[int, ...], int]:
        return {(): 0} | {term.factors: j for j, term in enumerate(self.terms, 1) if isinstance(term, Power)}

    def columns_of(self, place: int) -> list[int]:
        """The columns that depend on the input at `place`."""
        return [j for j, term in enumerate(self.terms, 1) if place in term.factors]

    def is_straight(self, place: int) -> bool:
        """Whether that input has one term, itself."""
        return self.columns_of(place) == [self.power_columns.get((place,))]

    @lazy
    def are_plain(self) -> bool:
        """Whether the terms are the inputs themselves, and near enough to zero to need no centring."""
        return self.terms == tuple(Power((i,)) for i in range(len(self.inputs))) and self.noise.max() < 1e-12

    def expand(self, values: Sequence[Floats], out: Floats | None = None) -> Floats:
        """The working columns for one array of encoded values per input, as (rows, width)."""
        if out is None:
            out = np.empty((len(values[0]), self.width), order="F")
        out[:, 0] = 1
        for j, term in enumerate(self.terms, 1):
            column, place = out[:, j], term.factors[-1]
            if isinstance(term, Indicator):
                column[:] = values[place] == term.level
            elif isinstance(term, Wave):
                getattr(np, term.function)(term.frequency * (values[place] - term.origin), out=column)
            elif len(term.factors) > 1:
                lower, linear = self.power_columns[term.factors[:-1]], self.power_columns[(place,)]
                np.multiply(out[:, lower], out[:, linear], out=column)
            else:
                np.subtract(values[place], self.centres[place], out=column)
                column *= self._stretches[place]
        return out

    @lazy
    def _stretches(self) -> list[float]:
        # Zero for a constant input, whose rounding errors would otherwise become a feature.
        return [
            0.0 if self.intercept and isinstance(source, Number) and source.constant else 1 / scale
            for source, scale in zip(self.inputs, self.scales.tolist(), strict=True)
        ]

    def substitute(self, stretch: Floats, offset: Floats) -> Floats:
        """Column j holds term j of (stretch * u + offset), written in the terms of u."""
        matrix = np.eye(self.width)
        stretches, offsets = list(stretch), list(offset)
        with np.errstate(over="ignore", invalid="ignore"):
            for factors, j in self.power_columns.items():
                choices = [
                    [
                        ((i,) * k, math.comb(count, k) * stretches[i] ** k * offsets[i] ** (count - k))
                        for k in range(count + 1)
                    ]
                    for i, count in Counter(factors).items()
                ]
                for parts in product(*choices):
                    row = self.power_columns[sum((part for part, _ in parts), ())]
                    matrix[row, j] = math.prod(weight for _, weight in parts)
        return matrix

    def about(self, origins: Floats) -> Floats:
        """Turns working coefficients into those of powers of (x - origin)."""
        return self.substitute(1 / self.scales, (origins - self.centres) / self.scales)

    @lazy
    def to_user(self) -> Floats:
        matrix = self.about(np.zeros(len(self.inputs)))
        if not np.isfinite(matrix).all() or not matrix.diagonal().all():
            raise InputError(
                "These powers are too extreme for a computer. Lower the degree or use other units."
            )
        return matrix

    def in_user_units(self, working: Floats) -> Floats:
        return self.to_user @ working

    @lazy
    def raw(self) -> Floats:
        """The terms of the unscaled inputs, written in the working basis."""
        return self.substitute(self.scales, self.centres)

    @lazy
    def noise(self) -> Floats:
        """The share of each column that may be rounding error, from the factor or the data itself."""
        blur = (4 * EPSILON * np.abs(self.centres) / self.scales).tolist()
        return 1e-13 + np.array([0, *(sum(blur[i] for i in term.factors) for term in self.terms)])


def count_terms(numbers: int, degree: int, interactions: bool) -> int:
    """How many powers and products `numbers` numeric features make."""
    return math.comb(numbers + degree, degree) - 1 if interactions else numbers * degree


def check_size(count: int, recipe: Recipe) -> None:
    if count > MAX_TERMS:
        raise InputError(
            f"Degree {recipe.degree} on {counted(len(recipe.features), 'feature')} makes {count:,} terms or "
            f"more, and the limit is {MAX_TERMS}. Lower the degree "
            "or the harmonics, switch interactions off, "
            "or use fewer features."
        )


def build_terms(recipe: Recipe, inputs: Sequence[Input], rows: Rows) -> Terms:
    numbers = {i: source for i, source in enumerate(inputs) if isinstance(source, Number)}
    terms: list[Term] = []
    # With no intercept the first category needs all its levels, or its baseline would be pinned to zero.
    first_level = int(recipe.intercept)
    for i, source in enumerate(inputs):
        if isinstance(source, Category):
            terms += [Indicator((i,), k, source.levels[k]) for k in range(first_level, len(source.levels))]
            first_level = 1
        else:
            terms.append(Power((i,)))
    for degree in range(2, recipe.degree + 1):
        if recipe.interactions:
            terms += map(Power, combinations_with_replacement(numbers, degree))
        else:
            terms += [Power((i,) * degree) for i in numbers]
    if recipe.harmonics:
        terms += _waves(recipe, numbers, rows)
    check_size(len(terms), recipe)

    centres, scales = np.zeros(len(inputs)), np.ones(len(inputs))
    for i, source in numbers.items():
        centre = centres[i] = source.mean if recipe.intercept else 0.0
        reach = (
            0.0 if source.constant and recipe.intercept else max(source.high - centre, centre - source.low)
        )
        # A power of two, so that dividing by it adds no rounding error.
        scales[i] = 2.0 ** math.frexp(reach or centre)[1]
    return Terms(tuple(inputs), tuple(terms), centres, scales, recipe.intercept)


def _waves(recipe: Recipe, numbers: dict[int, Number], rows: Rows) -> Iterator[Wave]:
    if recipe.period and any(source.clock for source in numbers.values()):
        # The period is then in days, which means nothing for the other features.
        numbers = {i: source for i, source in numbers.items() if source.clock}
    for i, source in numbers.items():
        if recipe.period:
            period = recipe.period * (DAY / source.clock.seconds if source.clock else 1)
            frequency, origin = 2 * math.pi / period, 0.0
            divisor = "" if period == 1 else f"/{number(period, 12, grouped=False)}"
        else:
            deviation = standard_deviation(source, rows.columns[i], rows)
            frequency, origin = 0.0 if source.constant else 1 / deviation, source.mean
        for k, function in product(range(1, recipe.harmonics + 1), ("sin", "cos")):
            angle = f"{2 * k}π·{source.label}{divisor}" if recipe.period else f"{k}·z({source.label})"
            yield Wave((i,), function, k * frequency, origin, angle)
