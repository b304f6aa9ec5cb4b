"""The cost as a bowl over two directions, cut off at one height.

A point on its floor has the optimum at the origin and the same scale on both axes, so that a
ravine looks like one. The rim reaches about 1 along the bowl's length.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg.arrays import EPSILON, Floats
from linreg.cost.problem import Problem
from linreg.lazy import kept, lazy

RINGS, SPOKES = 16, 96
_HEADROOM = 1.5
# A bowl up to this many times as long as it is wide is drawn as it is.
_LONGEST = 6.0


def drawn_length(ratio: float) -> float:
    """Length over width as drawn, for this ratio of curvatures. It never stops growing."""
    length = math.sqrt(ratio)
    return length if length <= _LONGEST else _LONGEST + 1.7 * math.log(length / _LONGEST)


@kept
def _root(problem: Problem) -> Floats:
    """weights @ root has the Hessian's lengths and angles, without squaring its rounding errors."""
    return np.vstack([problem.basis.matrix, np.diag(np.sqrt(problem.l2))[problem.l2 > 0]]).T


@dataclass(frozen=True, eq=False)
class Surface:
    """weights = optimum + point @ axes. The rim is `top` above the lowest cost.

    `pair` is set when the axes are two of the weights. Otherwise the first runs along the bowl and the
    second across it. `ratio` is the steepest curvature over the flattest, and `home` the start's weights.
    """

    problem: Problem
    kind: Literal["whole", "slice", "plane"]
    pair: tuple[int, ...]
    axes: Floats
    projector: Floats
    top: float
    ratio: float
    home: Floats

    @property
    def widened(self) -> float:
        """How many times too wide the ravine is drawn."""
        return math.sqrt(self.ratio) / drawn_length(self.ratio)

    def weights(self, points: Floats) -> Floats:
        return self.problem.best_scaled + points @ self.axes

    def project(self, weights: Floats) -> Floats:
        away = weights - self.problem.best_scaled
        points = away @ self.projector
        if self.kind == "plane":
            # The length stands for every direction but the steepest, at equal cost, which keeps
            # the ball on the surface and away from the middle until it really is there.
            root = _root(self.problem)
            rest = np.linalg.norm((away - points[..., 1:] * self.axes[1]) @ root, axis=-1)
            points[..., 0] = np.copysign(rest / np.linalg.norm(self.axes[0] @ root), points[..., 0])
        return points

    def gaps(self, points: Floats) -> Floats:
        """The true cost above the lowest."""
        return self.problem.gap(self.weights(points))

    def within_rim(self, point: Floats) -> Floats:
        """The point, drawn in towards the optimum as far as it takes."""
        for _ in range(30):
            point = point / math.sqrt(max(float(self.gaps(point)) / self.top, 1))
        return point

    @lazy
    def rings(self) -> Floats:
        """Contours as (ring, spoke, point), evenly spaced from the optimum out to the rim."""
        turns, sizes, _ = np.linalg.svd(self.axes @ _root(self.problem))
        angles = np.linspace(0, 2 * np.pi, SPOKES, endpoint=False)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        if self.problem.size > 1:
            return self._within((circle * math.sqrt(2 * self.top) / sizes.clip(sizes[0] * EPSILON)) @ turns.T)
        # With one weight it is a trough, whose contours are straight.
        square = circle / np.abs(circle).max(axis=1, keepdims=True)
        return self._within(square * [1, 0]) + square * [0, 0.5]

    def _within(self, rim: Floats) -> Floats:
        """The contours, given the rim that the cost would have with no l1 penalty."""
        shares = np.linspace(0, 1, RINGS + 1)
        if not self.problem.l1.any():
            return shares[:, None, None] * rim
        # An l1 penalty only adds cost, so each contour lies somewhere inside the smooth one.
        tried = np.geomspace(1e-5, 1, 60)
        levels = np.log(np.maximum(self.gaps(tried[:, None, None] * rim) / self.top, 1e-300))
        found = [np.interp(2 * np.log(shares[1:]), spoke, np.log(tried)) for spoke in levels.T]
        return np.vstack([np.zeros(SPOKES), np.exp(found).T])[..., None] * rim

    @lazy
    def creases(self) -> list[Floats]:
        """Where an l1 penalty folds the surface: the points at which one of its two weights is zero."""
        found = []
        for j in np.flatnonzero((self.problem.l1 > 0) & self.axes.any(axis=0) & (self.kind != "plane")):
            normal = self.axes[:, j] / np.linalg.norm(self.axes[:, j])
            nearest = -self.problem.best_scaled[j] / np.linalg.norm(self.axes[:, j]) * normal
            points = nearest + np.linspace(-1, 1, 201)[:, None] * [-normal[1], normal[0]]
            if (inside := self.gaps(points) <= self.top).any():
                found.append(points[inside])
        return found


def surface_of(problem: Problem, start: Floats | None = None, pair: tuple[int, int] | None = None) -> Surface:
    """The surface that holds `start` (all zeros by default), or the slice along a `pair` of weights."""
    home = np.zeros(problem.size) if start is None else start
    away, root, top = home - problem.best_scaled, _root(problem), float(problem.gap(home))
    if problem.size > 2 and not pair:
        top, ratio = _rim(problem, top), problem.curvature_ratio
        axes = _along_and_across(_plane(problem, away), root, top, ratio)
        images = axes @ root
        projector = root @ images.T / np.square(images).sum(axis=1)
        return Surface(problem, "plane", (), axes, projector, top, ratio, home)

    chosen = pair or tuple(range(problem.size))
    units = np.zeros((2, problem.size))
    units[range(len(chosen)), chosen] = 1
    top = _rim(problem, max(top, float(problem.gap(problem.best_scaled + away @ units.T @ units))))
    turns, sizes, _ = np.linalg.svd(units @ root)
    flattest = max(float(sizes[: len(chosen)][-1]), sizes[0] * EPSILON**0.5)
    ratio = float(sizes[0] / flattest) ** 2
    if ratio <= _LONGEST**2:
        axes = units * math.sqrt(2 * top) / flattest
    else:
        chosen, axes = (), _along_and_across(turns.T[::-1] @ units, root, top, ratio)
    # The axes are at right angles among the weights.
    lengths = np.square(axes).sum(axis=1)
    projector = axes.T / np.where(lengths > 0, lengths, 1)
    return Surface(
        problem, "slice" if problem.size > 2 else "whole", chosen, axes, projector, top, ratio, home
    )


def _rim(problem: Problem, start_gap: float) -> float:
    if start_gap > 1e4 * problem.tolerance:
        return _HEADROOM * start_gap
    return problem.best_cost if problem.best_cost > problem.tolerance else 1.0


def _along_and_across(directions: Floats, root: Floats, top: float, ratio: float) -> Floats:
    """These two directions, at the lengths that draw the rim 1 long and as narrow as `ratio` asks."""
    sizes = np.linalg.norm(directions @ root, axis=1)
    reaches = math.sqrt(2 * top) / np.maximum(sizes, sizes[1] * EPSILON**2)
    return directions * (reaches * [1, drawn_length(ratio)])[:, None]


def _plane(problem: Problem, away: Floats) -> Floats:
    """The way to the start apart from the steepest direction, and the steepest, where divergence shows."""
    vectors, root = problem.curvatures[1], _root(problem)
    steepest = vectors[:, -1]
    image = steepest @ root
    rest = away - (away @ root @ image) / (image @ image) * steepest
    matters = np.linalg.norm(rest @ root) > 1e-9 * np.linalg.norm(away @ root)
    return np.array([rest if matters else vectors[:, -2], steepest])
