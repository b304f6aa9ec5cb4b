"""The shape of a range, learned from misses on unseen rows.

It starts as the classical range, and each departure counts only as far as it stands out from chance.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from linreg.arrays import AnyArray, Floats
from linreg.statistics.covariance import t_multiple
from linreg.statistics.scores import root_mean_square
from linreg.statistics.spread import Shape

_KNOTS = 17
_ROWS_A_KNOT = 25
# What a knot must add to twice the log-likelihood to be worth having.
_PRICE = 4.0
_TAILS = np.array([0.025, 0.975])
_FEWEST_FOR_TAILS, _ROWS_FOR_LOCAL_TAILS = 40, 400


@dataclass(frozen=True, eq=False)
class Trial:
    """Rows predicted unseen, with their working columns, and which targets are the lowest possible."""

    predictions: Floats
    misses: Floats
    stretches: Floats
    matrix: Floats
    on_floor: AnyArray


def shape_of(trial: Trial, usual: float, freedom: int) -> Shape:
    """`usual` is the deviation to expect of `misses / stretches`, with this many degrees of `freedom`."""
    predictions, misses, stretches, matrix = trial.predictions, trial.misses, trial.stretches, trial.matrix
    unit = root_mean_square(misses / stretches)
    if not unit:
        return Shape.even(0.0)
    count, misses = len(misses), misses / unit
    knots = np.unique(np.quantile(predictions, np.linspace(0.01, 0.99, _KNOTS)))
    tents = _tents(predictions, knots)

    shifts, sizes = np.zeros(len(knots)), np.ones(len(knots))
    for _ in range(2):
        spreads = tents @ sizes * stretches
        shifts = _curve(tents / spreads[:, None], knots, misses / spreads)
        relative = np.abs(misses - tents @ shifts) / stretches
        sizes = _sizes(tents, knots, relative)
    scaled = (misses - tents @ shifts) / (tents @ sizes * stretches)
    tilt, bounds = _tilt(matrix, np.abs(scaled))
    if len(tilt):
        scaled /= np.clip(matrix @ tilt, *bounds)

    excess = float(_beyond_chance(np.log(unit / (usual or unit)), 1 / count))
    deviation = root_mean_square(scaled) * (usual or unit) / unit * np.exp(excess)
    tails = np.array([-1, 1]) * t_multiple(freedom) * deviation
    # A range always holds its prediction and reaches up to the floor, so these rows cannot be missed.
    scaled[(scaled * misses < 0) | (trial.on_floor & (scaled > 0))] = 0
    if count >= _FEWEST_FOR_TAILS:
        ranked = np.quantile(scaled, _TAILS, method="weibull")
        tails += _beyond_chance(ranked - tails, (2.3 * deviation) ** 2 / count)
    local = _local_tails(predictions, knots, scaled, tails)
    return Shape(knots, unit * shifts, -unit * sizes * local[0], unit * sizes * local[1], tilt, bounds)


def _beyond_chance(difference: Floats, variance: float) -> Floats:
    """The difference, shrunk to nothing where chance would explain it."""
    return difference * np.clip(1 - 2 * variance / np.maximum(np.square(difference), 1e-300), 0, 1)


def _tents(values: Floats, knots: Floats) -> Floats:
    """A column for each knot, which rises from 0 at its neighbours to 1 at it."""
    places = np.interp(values, knots, np.arange(len(knots)))
    return np.maximum(1 - np.abs(places - np.arange(len(knots))[:, None]), 0).T


def _curve(tents: Floats, knots: Floats, heights: Floats) -> Floats:
    """A broken line through the heights: zero and ever finer lines, averaged by their merit.

    A row is weighted by scaling both its `tents` and its height.
    """
    gram, pull, total = tents.T @ tents, heights @ tents, float(heights @ heights)
    curves, merits = [np.zeros(len(knots))], [0.0]
    for count in (2, 3, 5, 9, _KNOTS):
        if count <= len(knots) and count * _ROWS_A_KNOT <= max(len(heights), 2 * _ROWS_A_KNOT) and total:
            coarse = _tents(knots, knots[np.linspace(0, len(knots) - 1, count).round().astype(np.intp)])
            curves.append(coarse @ np.linalg.lstsq(coarse.T @ gram @ coarse, pull @ coarse)[0])
            left = max(1 - float(pull @ curves[-1]) / total, 1e-12)
            merits.append(-len(heights) * math.log(left) - _PRICE * max(count - 1, 1.5))
    shares = special.softmax(np.array(merits) / 2)
    return shares @ np.array(curves)


def _sizes(tents: Floats, knots: Floats, sizes: Floats) -> Floats:
    """The typical size at each knot, by scoring steps on the log scale."""
    logs, relative = np.zeros(len(knots)), sizes / (sizes.mean() or 1.0)
    for _ in range(4):
        now = tents @ logs
        working = now + np.minimum(relative / np.exp(now), 8) - 1
        logs = (working.mean() + _curve(tents, knots, working - working.mean())).clip(-3, 3)
    return np.exp(logs)


def _tilt(matrix: Floats, sizes: Floats) -> tuple[Floats, tuple[float, float]]:
    """What the terms say of a miss's size beyond the prediction, if clearly anything."""
    count, width = matrix.shape
    if count < _ROWS_A_KNOT * width or not sizes.any():
        return np.zeros(0), (1.0, 1.0)
    relative = np.minimum(sizes / sizes.mean(), 5)
    relative = relative / relative.mean() - 1
    tilt = np.linalg.lstsq(matrix.T @ matrix, relative @ matrix, rcond=1e-10)[0]
    found = matrix @ tilt
    chance = (width + 3 * np.sqrt(2 * width)) * relative.var()
    if found @ found <= chance:
        return np.zeros(0), (1.0, 1.0)
    tilt *= 1 - chance / (found @ found)
    tilt[0] += 1
    low, high = np.quantile(matrix @ tilt, [0.02, 0.99])
    return tilt, (max(float(low), 0.3), float(high))


def _local_tails(predictions: Floats, knots: Floats, scaled: Floats, tails: Floats) -> Floats:
    """The tails at each knot: among many rows, misses may lean one way here and another way there."""
    count = min(len(scaled) // _ROWS_FOR_LOCAL_TAILS, len(knots))
    if count < 2:
        return np.tile(tails[:, None], len(knots))
    coarse = knots[np.linspace(0, len(knots) - 1, count).round().astype(np.intp)]
    order = np.argsort(scaled)
    shares = _tents(predictions[order], coarse).cumsum(axis=0)
    local = np.array([scaled[order][np.searchsorted(share, _TAILS * share[-1])] for share in shares.T]).T
    trust = shares[-1] / (shares[-1] + _ROWS_FOR_LOCAL_TAILS)
    return np.array(
        [np.interp(knots, coarse, end) for end in tails[:, None] + trust * (local - tails[:, None])]
    )
