"""Statistics of the least-squares fit: standard errors, tests, R² and collinearity."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special
from scipy.linalg import null_space

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.design.design import Design
from linreg.design.factor import column_norms
from linreg.statistics.covariance import Covariance, residual_freedom, whitener
from linreg.statistics.scores import explained

_SUMMARY_COLUMNS = pd.Index(["coefficient", "std_error", "t", "p", "low", "high"])


@dataclass(frozen=True)
class FTest:
    """Whether the terms together explain more than chance would."""

    statistic: float
    p: float
    model_freedom: float
    residual_freedom: int


def _row_lengths(matrix: Floats) -> Floats:
    # Coefficients of high powers can be too small to square.
    largest = np.abs(matrix).max(axis=1, keepdims=True)
    return largest[:, 0] * column_norms((matrix / np.where(largest > 0, largest, 1)).T)


def summary(problem: Problem, covariance: Covariance) -> pd.DataFrame:
    design, coefficients = problem.design, problem.best_in_user_units
    table = np.full((len(coefficients), 6), np.nan)
    table[:, 0] = coefficients
    if not problem.penalised and residual_freedom(design) > 0:
        kept = design.independence.kept
        errors = _row_lengths(design.terms.to_user[kept] @ whitener(design) @ covariance.root)
        values, half = coefficients[kept], covariance.multiple * errors
        with np.errstate(divide="ignore", invalid="ignore"):
            t = values / errors
        p = 2 * special.stdtr(covariance.freedom, -np.abs(t))
        table[kept, 1:] = np.array([errors, t, p, values - half, values + half]).T
    first = int(not design.terms.intercept)
    return pd.DataFrame(table[first:], index=design.terms.names[first:], columns=_SUMMARY_COLUMNS)


def _total_squares(design: Design) -> float:
    if design.has_constant:
        return design.target_deviation**2 * design.count
    return float(np.square(design.factor[:, -1]).sum())


def r_squared(design: Design, working: Floats) -> float:
    size = design.target.mean * design.count**0.5
    return explained(float(design.squared_error(working)), _total_squares(design), size)


def adjusted_r_squared(problem: Problem, r2: float) -> float:
    """A penalised fit is charged for its non-zero weights."""
    design = problem.design
    freedom = residual_freedom(design)
    if problem.penalised:
        freedom = design.count - int(
            np.count_nonzero((problem.best_scaled != 0) | (problem.basis.columns == 0))
        )
    return 1 - (1 - r2) * (design.count - design.has_constant) / freedom if freedom > 0 else np.nan


def f_test(problem: Problem, covariance: Covariance) -> FTest | None:
    """None for a penalised fit."""
    return None if problem.penalised else test_of_all(problem.design, covariance)


def test_of_all(design: Design, covariance: Covariance) -> FTest | None:
    """Against the constant alone, or against zero if the terms make none."""
    constant = design.factor[:-1, 0] @ design.factor[:-1, :-1] @ whitener(design)
    directions = null_space(constant[None]) if design.has_constant else np.eye(len(constant))
    return _test(design, covariance, directions) if _total_squares(design) else None


def test_of_columns(design: Design, covariance: Covariance, columns: Sequence[int]) -> FTest | None:
    """Against the model without these working columns."""
    rows = whitener(design)[np.intersect1d(columns, design.independence.kept).astype(np.intp)]
    return _test(design, covariance, np.linalg.qr(rows.T)[0])


def _test(design: Design, covariance: Covariance, directions: Floats) -> FTest | None:
    """Whether the fit is zero along some orthonormal, whitened directions. None if the rows cannot say."""
    count: float = directions.shape[1]
    if not count or covariance.freedom <= 0:
        return None
    fit, root = design.reduced[:-1, -1] @ directions, directions.T @ covariance.root
    size = float(np.abs(root).max())
    if not size:
        return FTest(np.inf if fit.any() else 0.0, float(not fit.any()), count, covariance.freedom)
    fit, variance = fit / size, (root / size) @ (root / size).T
    if covariance.method == "serial":
        # There may be fewer cosines than terms, so Satterthwaite's form takes the place of Wald's.
        statistic, count = fit @ fit / variance.trace(), variance.trace() ** 2 / np.square(variance).sum()
    else:
        statistic = fit @ np.linalg.lstsq(variance, fit)[0] / count
    return FTest(
        float(statistic),
        float(special.fdtrc(count, covariance.freedom, statistic)),
        count,
        covariance.freedom,
    )


def vif(design: Design) -> "pd.Series[float]":
    """How many times each coefficient's variance is inflated by the other terms; infinite if collinear."""
    terms, kept = design.terms, design.independence.kept
    columns = design.factor[int(terms.intercept) : -1, :-1] @ terms.raw[:, kept]
    inflation = np.full(terms.width, np.inf)
    inflation[kept] = (_row_lengths(terms.to_user[kept] @ whitener(design)) * _row_lengths(columns.T)) ** 2
    return pd.Series(inflation[1:], index=terms.names[1:], name="VIF")
