"""The terms that a search may add, as columns over a sample of rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.design.chosen import Chosen, Material
from linreg.design.inputs import Input, describe_feature
from linreg.design.kinds import Term
from linreg.design.rows import Rows
from linreg.design.terms import Terms
from linreg.lazy import lazy

_KNOTS = 3, 5, 9, 17
_ROWS_A_TERM = 12
_MOST_PRODUCT_TERMS = 45
# A logarithm of values that lie closer together than this is the values over again.
LOGGABLE = 1.5
_LEAST_DIVISOR = 0.3
# The product of features that go this closely together is little more than a square.
_TWINS = 0.9


@dataclass(frozen=True)
class Candidate:
    """A feature by itself, or a `chosen` term of the features at `places`. Those of a `family` compete."""

    family: str
    places: tuple[int, ...]
    chosen: Chosen | None = None
    products: tuple["Candidate", ...] = ()

    @property
    def parents(self) -> list["Candidate"]:
        """A feature's other scale can stand alone; any other term brings its features with it."""
        if self.family in ("feature", "scale"):
            return []
        return [*(Candidate("feature", (i,)) for i in dict.fromkeys(self.places)), *self.products]

    @property
    def is_spline(self) -> bool:
        return self.family == "curve" and len(self.places) == 1


@dataclass(frozen=True, eq=False)
class Pool:
    """`matrix` has centred columns of unit length, and `columns` says which are each candidate's own."""

    matrix: Floats
    columns: dict[Candidate, Indices]

    def of(self, candidates: Sequence[Candidate]) -> Indices:
        return np.concatenate([np.empty(0, np.intp), *(self.columns[one] for one in candidates)])


def _correlation(a: Floats, b: Floats) -> float:
    a, b = a - a.mean(), b - b.mean()
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1.0))


class Stock:
    """The features of some rows, those at the places `logged` as logarithms. `time` is a series' place."""

    def __init__(
        self, rows: Rows, logged: frozenset[int], time: int | None, limits: Mapping[int, tuple[float, float]]
    ) -> None:
        self.rows, self.time, self.limits = rows, time, limits
        self.inputs = [
            describe_feature(column, rows, i in logged, limits.get(i))
            for i, column in enumerate(rows.columns[:-1])
        ]
        every = rows.all_positions
        self.values = [
            source.read(column, every) for source, column in zip(self.inputs, rows.columns, strict=False)
        ]

    @lazy
    def _distinct(self) -> list[int]:
        return [len(np.unique(values)) for values in self.values]

    def _rarest(self, place: int) -> float:
        """The rows of a category's rarest level, which must be enough to have slopes of their own."""
        return np.bincount(self.values[place].astype(np.intp)).min() if self.inputs[place].levels else np.inf

    def _term(self, family: str, kind: str, places: tuple[int, ...], *numbers: float) -> Candidate:
        return Candidate(family, places, (kind, *(self.inputs[i].name for i in places), *numbers))

    def is_loggable(self, place: int) -> bool:
        source = self.inputs[place]
        spread = source.logged or (
            self.rows.columns[place].is_positive and source.high > LOGGABLE * source.low
        )
        return spread and self._distinct[place] > 2 and place != self.time

    def _can_divide(self, place: int) -> bool:
        """A divisor that comes near zero would let a new row's ratio be anything."""
        if not self.is_loggable(place):
            return False
        values = self.inputs[place].decode(self.values[place])
        return bool(values.min() > _LEAST_DIVISOR * np.median(values))

    def plain(self) -> Iterator[Candidate]:
        """Each feature, and on its other scale: the logarithm, or the plain value if it is logged."""
        for i, source in enumerate(self.inputs):
            if not source.constant:
                yield Candidate("feature", (i,))
                if self.is_loggable(i):
                    yield (
                        self._term("scale", "power", (i,), 1.0)
                        if source.logged
                        else self._term("scale", "log", (i,))
                    )

    def curves(self, places: Sequence[int], seasons: Sequence[tuple[float, int]]) -> Iterator[Candidate]:
        for i in (i for i in places if not self.inputs[i].levels and self._distinct[i] > 2):
            yield self._term("curve", "product", (i, i))
            # A curve that follows the ups and downs of the past says nothing of the future.
            for count in _KNOTS if i != self.time else ():
                if count <= min(self._distinct[i], len(self.rows) / _ROWS_A_TERM):
                    yield self._term("curve", "spline", (i,), count)
        if self.time is not None:
            yield from (self._term("season", "waves", (self.time,), *season) for season in seasons)

    def pairs(self, places: Sequence[int]) -> Iterator[Candidate]:
        def width(source: Input) -> int:
            return max(len(source.levels) - 1, 1)

        for pair in combinations(sorted(i for i in places if self._rarest(i) >= _ROWS_A_TERM), 2):
            first, second = (self.inputs[i] for i in pair)
            twins = (
                not (first.levels or second.levels)
                and abs(_correlation(*(self.values[i] for i in pair))) > _TWINS
            )
            if not twins and width(first) * width(second) <= min(
                _MOST_PRODUCT_TERMS, len(self.rows) / _ROWS_A_TERM
            ):
                yield self._term("product", "product", pair)
            for above, below in (pair, pair[::-1]):
                sizes = (
                    self.inputs[above].kind == "number"
                    and self.inputs[above].decode(self.values[above]).min() >= 0
                )
                if sizes and self._distinct[above] > 2 and above != self.time and self._can_divide(below):
                    yield self._term("ratio", "ratio", (above, below))

    def triples(self, places: Sequence[int], others: Sequence[Candidate]) -> Iterator[Candidate]:
        """Products of three, where all their products of two are among the `others`."""
        pairs = {one.places: one for one in others if one.chosen and one.chosen[0] == "product"}
        for triple in combinations_with_replacement(sorted(places), 3):
            below = tuple(dict.fromkeys(pairs.get(pair) for pair in combinations(triple, 2)))
            if (
                all(below)
                and len(set(triple)) > 1
                and self.time not in triple
                and sum(bool(self.inputs[i].levels) for i in triple) < 2
            ):
                yield replace(self._term("triple", "triple", triple), products=tuple(filter(None, below)))

    def pool(self, candidates: Sequence[Candidate]) -> Pool:
        material = Material(self.inputs, self.rows)
        made: dict[Candidate, list[Term]] = {
            one: material.terms(one.chosen) if one.chosen else material.plain(one.places[0])
            for one in candidates
        }
        terms = Terms.of(self.inputs, (term for own in made.values() for term in own), True)
        matrix = terms.expand(self.values)
        matrix -= matrix.mean(axis=0)
        lengths = np.sqrt(np.einsum("ij,ij->j", matrix, matrix))
        matrix *= np.divide(1, lengths, out=np.zeros(len(lengths)), where=lengths > 1e-12)
        return Pool(
            matrix, {one: np.array([terms.columns[t] for t in own]) for one, own in made.items() if own}
        )
