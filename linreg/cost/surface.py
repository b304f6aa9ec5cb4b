"""The cost as a surface over two directions.

Points on it are in box coordinates: -1 to 1 on both axes, with the optimum at the origin.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.lazy import lazy

GRID = 41
_MARGIN = 1.15
# A ravine is drawn up to this much wider than its cost alone would ask, so that it looks like one.
_RAVINE = 1.5


@dataclass(frozen=True, eq=False)
class Surface:
    """weights = optimum + (point * half) @ axes. `pair` is set when the axes are two of the weights.

    `start` is the point that the box was built to hold.
    """

    problem: Problem
    kind: Literal["whole", "slice", "plane"]
    pair: tuple[int, ...]
    axes: Floats
    projector: Floats
    half: Floats
    start: Floats

    def weights(self, points: Floats) -> Floats:
        return self.problem.best_scaled + (points * self.half) @ self.axes

    def project(self, weights: Floats) -> Floats:
        return (weights - self.problem.best_scaled) @ self.projector / self.half

    @property
    def centre(self) -> Floats:
        """The optimum in the axes' own units."""
        return self.axes @ self.problem.best_scaled if self.pair else np.zeros(2)

    @lazy
    def creases(self) -> list[float | None]:
        """For each axis, where an l1 penalty folds the surface: the line on which that weight is zero."""
        places = -self.centre / self.half
        folded = self.axes @ self.problem.l1 > 0 if self.pair else [False, False]
        return [
            float(place) if fold and abs(place) < 1 else None
            for place, fold in zip(places, folded, strict=True)
        ]

    @lazy
    def lines(self) -> Floats:
        """The grid's positions on each axis, one of them on the crease so that it stays sharp."""
        lines = np.tile(np.linspace(-1, 1, GRID), (2, 1))
        for line, crease in zip(lines, self.creases, strict=True):
            if crease is not None:
                line[np.abs(line - crease).argmin()] = crease
        return lines

    @lazy
    def gaps(self) -> Floats:
        """The true cost above the lowest, indexed [second axis, first axis]."""
        return self.problem.gap(self.weights(np.stack(np.meshgrid(*self.lines), axis=-1)))


def surface_of(problem: Problem, start: Floats | None = None, pair: tuple[int, int] | None = None) -> Surface:
    """The surface that holds `start` (all zeros by default), or the slice along a `pair` of weights."""
    away = (0 if start is None else start) - problem.best_scaled
    kind: Literal["whole", "slice", "plane"]
    chosen: tuple[int, ...]
    if problem.size <= 2 or pair:
        kind, chosen = "slice" if problem.size > 2 else "whole", pair or tuple(range(problem.size))
        axes = np.zeros((2, problem.size))
        axes[range(len(chosen)), chosen] = 1
        projector = axes.T
    else:
        kind, chosen, axes = "plane", (), _plane(problem, away)
        # The axes are orthogonal in the Hessian's metric, which keeps a projected point's height near
        # its cost.
        pulled = problem.hessian @ axes.T
        projector = np.column_stack([axes[0], pulled[:, 1] / max(axes[1] @ pulled[:, 1], problem.flattest)])

    reach = away @ projector
    curvature = np.maximum(np.einsum("ij,jk,ik->i", axes, problem.hessian, axes), problem.flattest)
    height = float(problem.gap(problem.best_scaled + reach @ axes))
    if height <= 1e4 * problem.tolerance:
        height = problem.best_cost if problem.best_cost > problem.tolerance else 1.0
    # The box also holds the far wall, where a step at the rate limit would land.
    steepest = problem.curvatures[1][:, -1]
    mirrored = (away - 2 * (away @ steepest) * steepest) @ projector
    half = _MARGIN * np.max([np.abs(reach), np.abs(mirrored), np.sqrt(2 * height / curvature)], axis=0)
    if kind == "plane":
        half[0] = np.clip(half[1], half[0], _RAVINE * half[0])
    return Surface(problem, kind, chosen, axes, projector, half, reach / half)


def _plane(problem: Problem, away: Floats) -> Floats:
    """The steepest direction, where divergence shows, and the rest of the way to the start."""
    vectors = problem.curvatures[1]
    steepest = vectors[:, -1] * (-1 if vectors[:, -1] @ away > 0 else 1)
    rest = away - (away @ steepest) * steepest
    length = np.linalg.norm(rest)
    return np.array([steepest, rest / length if length > 1e-9 * np.linalg.norm(away) else vectors[:, -2]])
