"""Working out the 95% range of a new case or of the mean."""

from dataclasses import replace

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.cost.basis import basis_of
from linreg.cost.problem import Problem
from linreg.design.design import Design
from linreg.errors import InputError
from linreg.options import OneOf
from linreg.statistics.copies import distinct_count
from linreg.statistics.covariance import (
    covariance_of,
    residual_deviation,
    residual_freedom,
    t_multiple,
    whitener,
)
from linreg.statistics.series import timeline_of
from linreg.statistics.shapes import Trial, shape_of
from linreg.statistics.spread import Drift, Shape, Spread, stretch
from linreg.statistics.validation import FEWEST_ROWS, Holdout, later_folds, validate

METHODS = OneOf({"auto": "From unseen rows", "classical": "Classical"})
SUBJECTS = OneOf({"case": "A new case", "mean": "The mean"})
_MOST_MISSES, _MOST_CELLS = 40_000, 4_000_000
_ORIGINS = np.linspace(0.45, 0.97, 16)
_FORECASTS_AN_ORIGIN = 300
# Forecasts from nearby origins miss alike, so all of them are worth about this many.
_FORECAST_FREEDOM = 5


def check_range(of: str, method: str, penalised: bool) -> None:
    METHODS.checked("method", method)
    SUBJECTS.checked("of", of)
    if penalised and (of, method) != ("case", "auto"):
        raise InputError(
            "A fit with a penalty has no classical range and no range of the mean. "
            "Ask for the usual range of a new case, or remove the penalty."
        )


def spread_of(problem: Problem, holdout: Holdout, of: str = "case", method: str = "auto") -> Spread:
    design, centre = problem.design, problem.best_working
    check_range(of, method, problem.penalised)
    floor = 0.0 if method == "auto" and design.target.low >= 0 and not design.target.logged else None
    if of == "mean":
        covariance = covariance_of(design, method, holdout.split)
        return Spread(
            centre, whitener(design) @ covariance.root, Shape.even(covariance.multiple), 0.0, floor=floor
        )
    if method == "classical" or design.count < FEWEST_ROWS:
        half = (
            np.nan if problem.penalised else t_multiple(residual_freedom(design)) * residual_deviation(design)
        )
        return Spread(centre, whitener(design), Shape.even(half))
    spread = _from_misses(problem, holdout.seed, floor)
    return replace(spread, drift=_drift(problem)) if holdout.is_series(design) else spread


def _root(problem: Problem, deviation: float) -> Floats:
    """What makes a range wider away from the data: the doubt about the weights, and a penalty's bias."""
    design = problem.design
    if not problem.penalised:
        return whitener(design)
    # A ridge worth one row keeps this finite with more terms than rows.
    root, unbiased = basis_of(design, "standard", True).with_ridge(1 / design.count)
    return np.column_stack(
        [root / design.count**0.5, (unbiased - problem.best_working) / (deviation or np.inf)]
    )


def _thinned(chosen: Indices, most: int) -> Indices:
    return chosen if len(chosen) <= most else chosen[np.linspace(0, len(chosen) - 1, most).astype(np.intp)]


def _tried(design: Design, training: Design, chosen: Indices) -> tuple[Floats, Floats]:
    """The working columns of some rows as the training design sees them, and their targets."""
    matrix = training.expansion.matrix(design.rows, design.rows.positions(chosen))
    return matrix[:, :-1], matrix[:, -1] + training.expansion.offset


def _from_misses(problem: Problem, seed: int, floor: float | None) -> Spread:
    design = problem.design
    validation = validate(design, problem.settings, Holdout("folds", seed))
    most = min(_MOST_MISSES, _MOST_CELLS // design.terms.width) // len(validation.folds)
    parts, tested = [], []
    for fold, fit in zip(validation.folds, validation.fits, strict=True):
        tested.append(_thinned(fold.chosen, most))
        matrix, actual = _tried(design, fold.training, tested[-1])
        root = _root(Problem(fold.training, problem.settings), validation.rmse)
        parts.append([matrix @ fit, actual - matrix @ fit, stretch(matrix, root)])
    predictions, misses, stretches = np.concatenate(parts, axis=1)
    # The fit's own residuals say more of few rows than the folds' do, unless they cannot be trusted.
    classical = not problem.penalised and residual_freedom(design) > 0
    usual = residual_deviation(design) if classical else 0.0
    freedom = min(residual_freedom(design) if classical else design.count, distinct_count(design) - 1)
    matrix = _tried(design, design, np.concatenate(tested))[0]
    on_floor = design.heights()[np.concatenate(tested)] == floor
    shape = shape_of(Trial(predictions, misses, stretches, matrix, on_floor), usual, freedom)
    return Spread(problem.best_working, _root(problem, validation.rmse), shape, floor=floor)


def _drift(problem: Problem) -> Drift:
    """Refit at many origins, and see how the squared misses grow with the horizon."""
    from scipy.optimize import nnls  # slow to import, and only a series needs it

    design, timeline = problem.design, timeline_of(problem.design)
    assert timeline.place is not None
    first, last, parts = float(timeline.times[0]), float(timeline.times[-1]), []
    deviation = problem.best_squared_error**0.5
    for fold in later_folds(design, problem.settings, _ORIGINS):
        cut = fold.training.count
        later = _thinned(np.arange(cut, design.count), _FORECASTS_AN_ORIGIN)
        matrix, actual = _tried(design, fold.training, timeline.order[later])
        earlier = Problem(fold.training, problem.settings)
        misses = (actual - matrix @ earlier.best_working) / stretch(matrix, _root(earlier, deviation))
        parts.append([(timeline.times[later] - timeline.times[cut - 1]) / (last - first), misses])
    horizons, misses = np.concatenate(parts, axis=1)
    unit = float(np.abs(misses).max()) or 1.0
    powers, squares = np.vander(horizons, 3, increasing=True), np.square(misses / unit)
    fitted = nnls(powers, squares)[0]
    for _ in range(3):
        # A square is about as uncertain as it is large, so the far horizons must not drown the near ones.
        weights = 1 / np.maximum(powers @ fitted, 1e-3 * squares.mean() or 1.0)
        fitted = nnls(powers * weights[:, None], squares * weights)[0]
    return Drift(timeline.place, first, last, fitted * (unit * t_multiple(_FORECAST_FREEDOM)) ** 2)
