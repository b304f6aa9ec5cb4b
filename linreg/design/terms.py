"""A model's list of terms, and the bases in which their coefficients can be written.

Column 0 of an expansion is all ones, and term j is column j + 1. Powers are taken of
z = (x - centre) / scale, never of x: this is the working basis, which stays well conditioned
where raw powers do not. Every other basis is a linear map of it (`Terms.substitute`).
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from linreg.arrays import EPSILON, AnyArray, Floats
from linreg.design.inputs import Input
from linreg.design.kinds import ONE, Expanding, Power, Spelling, Term
from linreg.errors import InputError
from linreg.lazy import lazy


@dataclass(frozen=True, eq=False)
class Terms:
    inputs: tuple[Input, ...]
    terms: tuple[Term, ...]
    centres: Floats
    scales: Floats
    intercept: bool

    @classmethod
    def of(cls, inputs: Sequence[Input], wanted: Iterable[Term], intercept: bool) -> "Terms":
        """The `wanted` terms, each after those that it needs."""
        listed: dict[Term, None] = {ONE: None}

        def add(term: Term) -> None:
            if term not in listed:
                for needed in term.needs:
                    add(needed)
                listed[term] = None

        for term in wanted:
            add(term)
        centres, scales = np.array([source.centre_and_scale(intercept) for source in inputs]).T
        return cls(tuple(inputs), tuple(listed)[1:], centres, scales, intercept)

    @property
    def width(self) -> int:
        return len(self.terms) + 1

    @lazy
    def degree(self) -> int:
        """The most factors in any term."""
        return max((len(term.factors) for term in self.terms), default=1)

    @lazy
    def labels(self) -> Spelling:
        labels = [source.label for source in self.inputs]
        return Spelling([f"{source.name}" for source in self.inputs], labels, labels)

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
    def columns(self) -> dict[Term, int]:
        return {term: j for j, term in enumerate((ONE, *self.terms))}

    @lazy
    def straight_columns(self) -> dict[int, int]:
        """For the place of each input that is a term itself, its column."""
        return {i: j for i in range(len(self.inputs)) if (j := self.columns.get(Power((i,))))}

    def undefined(self, values: Sequence[Floats]) -> Iterator[tuple[AnyArray, str]]:
        """Rows at which a term has no value, with the reason."""
        return filter(None, (term.undefined(self.inputs, values) for term in self.terms))

    def columns_of(self, place: int) -> list[int]:
        """The columns that depend on the input at `place`."""
        return [*self._columns_by_input[place]]

    @lazy
    def _columns_by_input(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.inputs]
        for j, term in enumerate(self.terms, 1):
            for place in set(term.factors):
                found[place].append(j)
        return found

    def is_straight(self, place: int) -> bool:
        """Whether that input has one term, itself."""
        return self.columns_of(place) == [self.straight_columns.get(place)]

    @lazy
    def are_plain(self) -> bool:
        """Whether the terms are the inputs themselves, and near enough to zero to need no centring."""
        return self.terms == tuple(Power((i,)) for i in range(len(self.inputs))) and self.noise.max() < 1e-12

    def expand(self, values: Sequence[Floats], out: Floats | None = None) -> Floats:
        """The working columns for one array of encoded values per input, as (rows, width)."""
        if out is None:
            out = np.empty((len(values[0]), self.width), order="F")
        out[:, 0] = 1
        rows = Expanding(self.inputs, values, self.centres, self._stretches, out, self.columns)
        for j, term in enumerate(self.terms, 1):
            term.expand(rows, out[:, j])
        return out

    @lazy
    def _stretches(self) -> list[float]:
        # Zero for a constant input, whose rounding errors would otherwise become a feature.
        return [
            0.0 if self.intercept and source.constant else 1 / scale
            for source, scale in zip(self.inputs, self.scales.tolist(), strict=True)
        ]

    def substitute(self, stretch: Floats, offset: Floats) -> Floats:
        """Column j holds term j of (stretch * u + offset), written in the terms of u."""
        matrix = np.eye(self.width)
        stretches, offsets = list(stretch), list(offset)
        with np.errstate(over="ignore", invalid="ignore"):
            for term, j in self.columns.items():
                for part, weight in term.substituted(stretches, offsets):
                    matrix[self.columns[part], j] = weight
        return matrix

    def about(self, origins: Floats) -> Floats:
        """Turns working coefficients into those of powers of (x - origin)."""
        return self.substitute(1 / self.scales, (origins - self.centres) / self.scales)

    @lazy
    def to_user(self) -> Floats:
        return self.checked(self.about(np.zeros(len(self.inputs))))

    @staticmethod
    def checked(matrix: Floats) -> Floats:
        """A change of basis, unless it has left the range of a float."""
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
