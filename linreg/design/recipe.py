"""The choices that pick a model's rows and generate its terms. Changing one needs a new pass."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

from pandas.api.types import is_hashable

from linreg.design.chosen import Chosen, ChosenTerms, Material, columns_in, waves
from linreg.design.filters import Filter, Filters
from linreg.design.inputs import Input, standard_deviation
from linreg.design.kinds import Power, Term, Wave
from linreg.design.rows import Rows
from linreg.design.terms import Terms
from linreg.errors import InputError
from linreg.options import Between, Names, Options, Several, option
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
    terms: tuple[Chosen, ...] = option((), ChosenTerms())
    keep: tuple[Filter, ...] = option((), Filters())
    leave_out: tuple[int, ...] = option((), Several(Between(0)))

    def __post_init__(self) -> None:
        super().__post_init__()
        if not is_hashable(self.target):
            raise InputError("target must be the name of one column, such as 'price', and not its values.")
        if not self.features:
            raise InputError("No feature is chosen. Choose at least one column to predict from.")
        if self.target in self.features:
            raise InputError(f"{self.target} is both the target and a feature. Remove it from the features.")
        for name in (name for chosen in self.terms for name in columns_in(chosen)):
            if name not in self.features:
                raise InputError(f"A term uses {name}, which is not a feature. Add it to the features.")
        for name in self.log:
            if name != self.target and name not in self.features:
                raise InputError(f"log names {name}, which is neither a feature nor the target. Remove it.")

    def listed(self, inputs: Sequence[Input], rows: Rows) -> Terms:
        """The list that these choices stand for. Nothing after this looks at the choices themselves."""
        numbers = [i for i, source in enumerate(inputs) if not source.levels]
        self._check_size(count_powers(len(numbers), self.degree, self.interactions))
        material = Material(inputs, rows)
        wanted = [*self._plain(material), *self._powers(numbers), *self._waves(material, numbers)]
        for chosen in self.terms:
            wanted += material.terms(chosen)
        self._check_size(len(set(wanted)))
        return Terms.of(inputs, wanted, self.intercept)

    def _check_size(self, count: int) -> None:
        if count > MAX_TERMS:
            raise InputError(
                f"Degree {self.degree} on {counted(len(self.features), 'feature')} makes {count:,} terms or "
                f"more, and the limit is {MAX_TERMS}. Lower the degree or the harmonics, "
                "switch interactions off, or use fewer features or products."
            )

    def _plain(self, material: Material) -> Iterator[Term]:
        """Each feature by itself, unless a power of it takes its place."""
        raised = {chosen[1] for chosen in self.terms if chosen[0] == "power"}
        # With no intercept the first category needs all its levels, or its baseline would be pinned to zero.
        first_level = int(self.intercept)
        for i, source in enumerate(material.inputs):
            if source.name not in raised or source.logged:
                yield from material.plain(i, first_level)
            first_level |= bool(source.levels)

    def _powers(self, numbers: list[int]) -> Iterator[Term]:
        for degree in range(2, self.degree + 1):
            if self.interactions:
                yield from map(Power, combinations_with_replacement(numbers, degree))
            else:
                yield from (Power((i,) * degree) for i in numbers)

    def _waves(self, material: Material, numbers: list[int]) -> Iterator[Term]:
        inputs, rows = material.inputs, material.rows
        if self.harmonics and self.period:
            # With a date, a period is in days, which means nothing for the other features.
            for i in [i for i in numbers if inputs[i].clock] or numbers:
                yield from waves(material, i, self.period, self.harmonics)
        elif self.harmonics:
            for i in numbers:
                deviation = (
                    0.0 if inputs[i].constant else standard_deviation(inputs[i], rows.columns[i], rows)
                )
                for k, function in product(range(1, self.harmonics + 1), ("sin", "cos")):
                    yield Wave((i,), function, k, None, inputs[i].typical, deviation)


def count_powers(numbers: int, degree: int, interactions: bool) -> int:
    """How many powers and products `numbers` numeric features make."""
    return math.comb(numbers + degree, degree) - 1 if interactions else numbers * degree
