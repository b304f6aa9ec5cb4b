"""All that a 95% range needs: a small value that holds no rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from linreg.arrays import Floats
from linreg.design.inputs import Input


@dataclass(frozen=True, eq=False)
class Shape:
    """How far a range reaches below and above each prediction, where leverage adds nothing.

    Both reaches are straight between the `knots`, which are predictions, and level beyond them.
    `tilt` widens or narrows them by the working columns, within the factors `tilt_bounds`.
    """

    knots: Floats
    shifts: Floats
    below: Floats
    above: Floats
    tilt: Floats = field(default_factory=lambda: np.zeros(0))
    tilt_bounds: tuple[float, float] = (1.0, 1.0)

    @classmethod
    def even(cls, half: float) -> "Shape":
        return cls(np.zeros(1), np.zeros(1), np.array([half]), np.array([half]))

    def reaches(self, predictions: Floats, matrix: Floats, stretches: Floats) -> Floats:
        """Two rows: from each prediction to the low end, and to the high end."""
        shift, below, above = (
            np.interp(predictions, self.knots, y) for y in (self.shifts, self.below, self.above)
        )
        factor = stretches * (np.clip(matrix @ self.tilt, *self.tilt_bounds) if len(self.tilt) else 1.0)
        return np.array([shift - factor * below, shift + factor * above])


@dataclass(frozen=True, eq=False)
class Drift:
    """Half a range is sqrt(a + b h + c h²), at h beyond the `first` or `last` time of input `place`."""

    place: int
    first: float
    last: float
    squares: Floats

    def halves(self, inputs: Sequence[Input], values: Sequence[Floats]) -> Floats:
        times = inputs[self.place].decode(values[self.place])
        horizon = np.maximum(times - self.last, self.first - times) / (self.last - self.first)
        return np.where(horizon > 1e-12, np.sqrt(np.polyval(self.squares[::-1], horizon.clip(0))), 0)


@dataclass(frozen=True, eq=False)
class Spread:
    """A range about the model with the working coefficients `centre`.

    The `shape` is stretched by sqrt(own + |x root|²): `own` is 1 for a new case and 0 for the mean.
    No end lies below `floor`.
    """

    centre: Floats
    root: Floats
    shape: Shape
    own: float = 1.0
    drift: Drift | None = None
    floor: float | None = None

    def widened(self, factor: float) -> "Spread":
        return replace(
            self, shape=replace(self.shape, below=factor * self.shape.below, above=factor * self.shape.above)
        )

    def is_ahead(self, inputs: Sequence[Input], values: Sequence[Floats]) -> bool:
        """Whether any of these rows lies outside the time that a series covers."""
        return self.drift is not None and bool(self.drift.halves(inputs, values).any())

    def ends(self, matrix: Floats, inputs: Sequence[Input], values: Sequence[Floats]) -> Floats:
        """The low ends and the high ends, for working columns and the encoded values behind them."""
        middle = matrix @ self.centre
        stretches = stretch(matrix, self.root, self.own)
        reaches = self.shape.reaches(middle, matrix, stretches)
        if self.drift:
            halves = stretches * self.drift.halves(inputs, values)
            grown = np.array([np.minimum(reaches[0], -halves), np.maximum(reaches[1], halves)])
            reaches = np.where(halves > 0, grown, reaches)
        return middle + reaches


def stretch(matrix: Floats, root: Floats, own: float = 1.0) -> Floats:
    """How many times as large a new case's miss is as the scatter alone: more, away from the data."""
    white = matrix @ root
    return np.sqrt(own + np.einsum("ij,ij->i", white, white))
