"""The kinds of term that bend a feature: logarithms, any powers, ratios and splines."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.arrays import AnyArray, Floats
from linreg.design.inputs import Input
from linreg.design.kinds import Cells, Expanding, Power, Spelling, Term, shifted_cell
from linreg.lazy import lazy
from linreg.wording import listed, number, round_within

_ROWS_BEYOND_KNOTS = 10


@dataclass(frozen=True)
class Logarithm(Term):
    def expand(self, rows: Expanding, out: Floats) -> None:
        np.log(rows.raw(self.factors[0]), out=out)

    def name(self, labels: Spelling) -> str:
        return f"ln({labels.raw[self.factors[0]]})"

    def formula(self, cells: Cells) -> str:
        return f"LN({cells.raw[self.factors[0]]})"

    def undefined(self, inputs: Sequence[Input], values: Sequence[Floats]) -> tuple[AnyArray, str]:
        source = inputs[self.factors[0]]
        return source.decode(
            values[self.factors[0]]
        ) <= 0, f"{source.name} is at or below zero, so it has no logarithm"


@dataclass(frozen=True)
class Raised(Term):
    """An input to any power, measured from zero."""

    exponent: float

    def expand(self, rows: Expanding, out: Floats) -> None:
        np.power(rows.raw(self.factors[0]), self.exponent, out=out)

    def name(self, labels: Spelling) -> str:
        return labels.raw[self.factors[0]] + f"^{number(self.exponent, 12)}" * (self.exponent != 1)

    def formula(self, cells: Cells) -> str:
        return f"POWER({cells.raw[self.factors[0]]},{self.exponent:.15G})"

    def undefined(self, inputs: Sequence[Input], values: Sequence[Floats]) -> tuple[AnyArray, str]:
        source = inputs[self.factors[0]]
        with np.errstate(all="ignore"):
            raw = source.decode(values[self.factors[0]])
            bad = np.isfinite(raw) & ~(np.abs(raw**self.exponent) < 1e100)
        return bad, f"{source.name} has a value that cannot be raised to {number(self.exponent, 12)}"


@dataclass(frozen=True)
class Ratio(Term):
    def expand(self, rows: Expanding, out: Floats) -> None:
        np.divide(rows.raw(self.factors[0]), rows.raw(self.factors[1]), out=out)

    def name(self, labels: Spelling) -> str:
        return "({}/{})".format(*(labels.raw[i] for i in self.factors))

    def formula(self, cells: Cells) -> str:
        return "({}/{})".format(*(cells.raw[i] for i in self.factors))

    def undefined(self, inputs: Sequence[Input], values: Sequence[Floats]) -> tuple[AnyArray, str]:
        above, below = (inputs[i].decode(values[i]) for i in self.factors)
        return np.abs(below) * 1e100 <= np.abs(
            above
        ), f"{inputs[self.factors[1]].name} is zero, so nothing can be divided by it"


@dataclass(frozen=True)
class Bump(Term):
    """The natural cubic spline that is 1 at one inner knot and 0 at the others.

    With the straight term, a feature's bumps make any natural spline on these knots. Unlike the usual
    cubes they hardly overlap, so descent finds them easy, and a coefficient is a height off the line.
    """

    knots: tuple[float, ...]
    peak: int

    @property
    def needs(self) -> tuple[Term, ...]:
        return (Power(self.factors),)

    @property
    def placed(self) -> bool:
        return True

    @lazy
    def _places(self) -> Floats:
        return (np.array(self.knots) - self.knots[0]) / (self.knots[-1] - self.knots[0])

    @lazy
    def _weights(self) -> Floats:
        """On the `_pieces`: they give the heights at the knots, and at the last no bend and no kink."""
        left = 1 - self._places[:-1]
        conditions = np.vstack(
            [_pieces(self._places[1:], self._places).T, [0, 0, *left], [1, -1, *(3 * left**2)]]
        )
        return np.linalg.solve(conditions, np.eye(len(conditions))[self.peak - 1])

    def expand(self, rows: Expanding, out: Floats) -> None:
        key = self.factors, self.knots
        if key not in rows.shared:
            shares = (rows.values[self.factors[0]] - self.knots[0]) / (self.knots[-1] - self.knots[0])
            rows.shared[key] = _pieces(shares, self._places)
        np.matmul(self._weights, rows.shared[key], out=out)

    def name(self, labels: Spelling) -> str:
        return f"bump({labels.plain[self.factors[0]]}, {_knot(self.knots[self.peak])})"

    def where(self, labels: Spelling) -> str:
        knots = listed(map(_knot, self.knots), len(self.knots))
        label = labels.plain[self.factors[0]]
        return f"bump({label}, k) is the natural cubic spline that is 1 at k and 0 at the rest of {knots}"

    def formula(self, cells: Cells) -> str:
        cell, width = cells.plain[self.factors[0]], self.knots[-1] - self.knots[0]
        slope, _, *cubes = self._weights.tolist()
        parts = (
            f"{cube / width**3:+.15G}*MAX(0,{shifted_cell(cell, knot)})^3"
            for cube, knot in zip([*cubes, -sum(cubes)], self.knots, strict=True)
        )
        return f"({slope / width:.15G}*{shifted_cell(cell, self.knots[0])}{''.join(parts)})"


def _knot(value: float) -> str:
    return number(value, 12, grouped=False)


def _pieces(shares: Floats, places: Floats) -> Floats:
    """Rows: the way up to the last knot, the way beyond it, and a cube from each earlier knot."""
    pieces = np.empty((len(places) + 1, len(shares)))
    inside = np.minimum(shares, 1, out=pieces[0])
    np.subtract(shares, inside, out=pieces[1])
    cubes = np.maximum(inside - places[:-1, None], 0)
    np.multiply(cubes * cubes, cubes, out=pieces[2:])
    return pieces


def knots_of(values: Floats, count: int) -> tuple[float, ...]:
    """Round numbers at even ranks. A value that many rows share takes only a little more room than others."""
    distinct, times = np.unique(values, return_counts=True)
    ranks = np.cumsum(np.sqrt(times)) - np.sqrt(times) / 2
    outer = min(_ROWS_BEYOND_KNOTS / len(values), 0.05)
    wanted = np.linspace(outer, 1 - outer, count) * np.sqrt(times).sum()
    found = distinct[np.rint(np.interp(wanted, ranks, np.arange(len(distinct)))).astype(np.intp)]
    return tuple(sorted({round_within(knot, found[-1] - found[0], 4) for knot in found.tolist()}))
