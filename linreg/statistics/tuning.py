"""Choosing the degree and the strength by the error on unseen rows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.cost.basis import basis_of
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.design import Design, design_of
from linreg.design.recipe import MAX_TERMS, count_powers
from linreg.errors import InputError
from linreg.lazy import kept
from linreg.statistics.profiles import swinging
from linreg.statistics.validation import Fold, Holdout, folds_of
from linreg.wording import rounded

_HIGHEST_DEGREE = 12
# Higher degrees are tried while the terms stay this few and rows * terms² this small.
_MOST_TERMS, _MOST_WORK = 130, 4e9


@dataclass(frozen=True)
class Choice:
    degree: int
    strength: float


@dataclass(frozen=True, eq=False)
class StrengthPath:
    """Both frames are indexed by falling strength. `weights` belong to the scaled terms."""

    errors: pd.DataFrame
    weights: pd.DataFrame


def strength_range(design: Design, settings: CostSettings) -> tuple[float, float]:
    """From a strength that barely matters to one that flattens the fit."""
    basis, first = basis_of(design, settings.scaling, True), int(design.terms.intercept)
    matrix, target = basis.matrix[first:, first:], basis.target[first:]
    if settings.l1_share:
        top = float(np.abs(target @ matrix).max(initial=0)) / settings.l1_share or 1.0
        return top * 1e-4, top
    top = float(np.square(matrix).sum(axis=0).max(initial=0)) or 1.0
    return top * 1e-6, top * 100


def default_strength(design: Design, settings: CostSettings) -> float:
    """One whose effect can be seen, and that leaves most of the fit."""
    return rounded(strength_range(design, settings)[1] * (0.1 if settings.l1_share else 0.001), 1)


def _strengths(design: Design, settings: CostSettings, count: int) -> Floats:
    low, high = strength_range(design, settings)
    return np.array([rounded(strength, 2) for strength in np.geomspace(1.05 * high, low, count)])


def _fits(design: Design, settings: CostSettings, strengths: Floats | None) -> Floats:
    """Working coefficients, a row for each strength, or one row for the settings as they are."""
    problem = Problem(design, settings)
    return (
        problem.best_working[None]
        if strengths is None
        else problem.path(strengths) @ problem.basis.to_working.T
    )


def _unseen_errors(
    folds: list[Fold], settings: CostSettings, strengths: Floats | None = None
) -> tuple[Floats, Floats]:
    """The mean squared error on unseen rows, and its standard error over the folds."""
    sizes = np.array([len(fold.chosen) for fold in folds])
    sums = np.array(
        [
            fold.training.squared_error(_fits(fold.training, settings, strengths), fold.unseen)
            for fold in folds
        ]
    )
    means = sums / sizes[:, None]
    size = np.maximum(means.max(axis=0), 1e-300)
    spread = size * (means / size).std(axis=0) / max(len(folds) - 1, 1) ** 0.5
    return sums.sum(axis=0) / sizes.sum(), spread


def _error_table(training: Floats, unseen: Floats, spread: Floats, index: pd.Index) -> pd.DataFrame:
    """RMSE on training and unseen rows, and on unseen rows one standard error higher."""
    table = np.sqrt([training, unseen, unseen + spread]).T
    return pd.DataFrame(table, index=index, columns=["training", "validation", "one_error_above"])


def by_strength(
    design: Design, settings: CostSettings, holdout: Holdout, strengths: Iterable[float] | None = None
) -> StrengthPath:
    if settings.penalty == "none":
        raise InputError(
            "There is no strength to vary without a penalty. Choose ridge, lasso or elastic net."
        )
    settings = replace(settings, strength=1.0)
    grid = (
        _strengths(design, settings, 100)
        if strengths is None
        else np.sort(np.fromiter(strengths, float))[::-1]
    )
    if not len(grid) or not (np.isfinite(grid) & (grid > 0)).all():
        raise InputError("strengths must be one or more numbers above 0.")
    problem, index = Problem(design, settings), pd.Index(grid, name="strength")
    weights, first = problem.path(grid), int(design.terms.intercept)
    training = design.squared_error(weights @ problem.basis.to_working.T) / design.count
    errors = _error_table(
        training, *_unseen_errors(folds_of(design, settings, holdout), settings, grid), index
    )
    return StrengthPath(errors, pd.DataFrame(weights[:, first:], index=index, columns=problem.names[first:]))


@kept
def _widest(design: Design) -> Design | None:
    """The design at a higher degree, the highest worth trying. Every lower degree is part of its factor."""
    recipe, numbers = design.recipe, sum(not source.levels for source in design.terms.inputs)
    others = len(design.terms.terms) - count_powers(numbers, recipe.degree, recipe.interactions)
    most = min(_MOST_TERMS + others, (_MOST_WORK / design.count) ** 0.5, 0.8 * design.count - 2, MAX_TERMS)
    degrees = range(recipe.degree + 1, _HIGHEST_DEGREE + 1) if numbers else ()
    higher = [d for d in degrees if others + count_powers(numbers, d, recipe.interactions) <= most]
    return design_of(design.rows, replace(recipe, degree=higher[-1])) if higher else None


def _degrees(
    design: Design, settings: CostSettings, holdout: Holdout
) -> dict[int, tuple[Design, list[Fold]]]:
    widest = _widest(design) or design
    folds = folds_of(widest, settings, holdout)
    return {
        degree: (widest.lowered(degree)[0], [fold.lowered(degree) for fold in folds])
        for degree in range(1, widest.recipe.degree + 1)
    }


def by_degree(design: Design, settings: CostSettings, holdout: Holdout) -> pd.DataFrame:
    degrees, rows = _degrees(design, settings, holdout), []
    for lowered, folds in degrees.values():
        training = lowered.squared_error(_fits(lowered, settings, None)) / design.count
        rows.append([training, *_unseen_errors(folds, settings)])
    training, unseen, spread = np.array(rows)[:, :, 0].T
    return _error_table(training, unseen, spread, pd.Index(degrees, name="degree"))


def simplest(design: Design, settings: CostSettings, holdout: Holdout) -> Choice:
    """The lowest degree, then the highest strength, whose error is within one standard error of the best.

    Curves that swing wildly between the rows count only if all do.
    """
    penalised = settings.penalty != "none"
    settings = replace(settings, strength=float(penalised))
    tried: list[tuple[float, float, Choice]] = []
    wild: list[bool] = []
    for degree, (lowered, folds) in _degrees(design, settings, holdout).items():
        grid = _strengths(lowered, settings, 30) if penalised else None
        errors, spreads = _unseen_errors(folds, settings, grid)
        strengths = [0.0] if grid is None else grid.tolist()
        tried += zip(errors, spreads, (Choice(degree, strength) for strength in strengths), strict=True)
        wild += (swinging(lowered, _fits(lowered, settings, grid)) >= 0).tolist()
    candidates = [candidate for candidate, swings in zip(tried, wild, strict=True) if not swings] or tried
    lowest, spread, _ = min(candidates, key=lambda candidate: candidate[0])
    # Perfect fits differ only by rounding error.
    enough = lowest + spread + Problem(design, settings).tolerance
    return next(choice for error, _, choice in candidates if error <= enough)
