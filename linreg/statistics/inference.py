"""Classical statistics of the least-squares fit: standard errors, tests, collinearity and influence."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special
from scipy.linalg import lapack

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.design.design import Design
from linreg.design.factor import column_norms

_SUMMARY_COLUMNS = pd.Index(["coefficient", "std_error", "t", "p", "low", "high"])


@dataclass(frozen=True)
class FTest:
    """Whether the terms together explain more than chance would."""

    statistic: float
    p: float
    model_freedom: int
    residual_freedom: int


def residual_freedom(design: Design) -> int:
    return design.count - len(design.independence.kept)


def residual_deviation(design: Design) -> float:
    freedom = residual_freedom(design)
    return abs(float(design.reduced[-1, -1])) / freedom**0.5 if freedom > 0 else np.nan


def t_multiple(design: Design) -> float:
    """How many standard errors make half a 95% interval."""
    return float(special.stdtrit(residual_freedom(design), 0.975)) if residual_freedom(design) > 0 else np.nan


def whitener(design: Design) -> Floats:
    """W with W W' = (X'X)⁻¹ in the working basis, and zero rows for the terms left out."""
    kept = design.independence.kept
    matrix = np.zeros((design.terms.width, len(kept)))
    matrix[kept] = lapack.dtrtri(design.reduced[:-1, :-1])[0]
    return matrix


def _row_lengths(matrix: Floats) -> Floats:
    # Coefficients of high powers can be too small to square.
    largest = np.abs(matrix).max(axis=1, keepdims=True)
    return largest[:, 0] * column_norms((matrix / np.where(largest > 0, largest, 1)).T)


def summary(problem: Problem) -> pd.DataFrame:
    design, coefficients = problem.design, problem.best_in_user_units
    table = np.full((len(coefficients), 6), np.nan)
    table[:, 0] = coefficients
    if not problem.penalised and residual_freedom(design) > 0:
        kept = design.independence.kept
        errors = residual_deviation(design) * _row_lengths(design.terms.to_user[kept] @ whitener(design))
        values, half = coefficients[kept], t_multiple(design) * errors
        with np.errstate(divide="ignore", invalid="ignore"):
            t = values / errors
        p = 2 * special.stdtr(residual_freedom(design), -np.abs(t))
        table[kept, 1:] = np.array([errors, t, p, values - half, values + half]).T
    first = int(not design.terms.intercept)
    return pd.DataFrame(table[first:], index=design.terms.names[first:], columns=_SUMMARY_COLUMNS)


def _total_squares(design: Design) -> float:
    if design.terms.intercept:
        return design.target_deviation**2 * design.count
    return float(np.square(design.factor[:, -1]).sum())


def explained(error: float, total: float, size: float) -> float:
    """1 - error / total. With nothing to explain it is 1 if the error is negligible beside `size`, else 0."""
    return 1 - error / total if total else float(error <= (1e-10 * size) ** 2)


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
    return 1 - (1 - r2) * (design.count - design.terms.intercept) / freedom if freedom > 0 else np.nan


def f_test(problem: Problem) -> FTest | None:
    """None for a penalised fit, or when the rows leave nothing to test."""
    design = problem.design
    first = int(design.terms.intercept)
    model, residual = len(design.independence.kept) - first, residual_freedom(design)
    if problem.penalised or not model or residual <= 0 or not _total_squares(design):
        return None
    gained, variance = float(np.square(design.reduced[first:-1, -1]).sum()), residual_deviation(design) ** 2
    statistic = gained / model / variance if variance else np.inf
    return FTest(statistic, float(special.fdtrc(model, residual, statistic)), model, residual)


def vif(design: Design) -> "pd.Series[float]":
    """How many times each coefficient's variance is inflated by the other terms; infinite if collinear."""
    terms, kept = design.terms, design.independence.kept
    columns = design.factor[int(terms.intercept) : -1, :-1] @ terms.raw[:, kept]
    inflation = np.full(terms.width, np.inf)
    inflation[kept] = (_row_lengths(terms.to_user[kept] @ whitener(design)) * _row_lengths(columns.T)) ** 2
    return pd.Series(inflation[1:], index=terms.names[1:], name="VIF")


def cooks_distance(design: Design) -> "pd.Series[float]":
    """NaN for a row that alone settles a coefficient, and for every row of a perfect fit."""
    weights, whiten = design.residual_weights(design.least_squares), whitener(design)
    deviation = residual_deviation(design)
    scale = whiten.shape[1] * deviation**2 if deviation > 1e-12 * design.target_deviation else np.nan
    parts = []
    for block in design.expansion.blocks(design.rows):
        leverage = np.square(block[:, :-1] @ whiten).sum(axis=1)
        leverage[leverage > 1 - 1e-10] = np.nan
        parts.append((block @ weights) ** 2 / scale * leverage / (1 - leverage) ** 2)
    return pd.Series(np.concatenate(parts), index=design.rows.index, name="Cook's distance")
