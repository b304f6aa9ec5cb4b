"""What the misses show, in a line for each plot."""

import math

import numpy as np
from scipy import special

from linreg.arrays import Floats
from linreg.design.design import Design
from linreg.statistics.covariance import lag_correlation, runs_in_streaks
from linreg.wording import number, percent


def read_time(design: Design, residuals: Floats) -> str:
    if len(residuals) < 12:
        return "There are too few rows to see a pattern over time."
    correlation = lag_correlation(design, residuals)
    if runs_in_streaks(design, residuals):
        return (
            f"The misses run in streaks: each has correlation {number(correlation, 2)} with the one before. "
            "The model lacks a season or a bend, or the series wanders."
        )
    if correlation < -3 / math.sqrt(len(residuals)):
        return f"The misses swing from side to side, with a correlation of {number(correlation, 2)}."
    return "One miss says little about the next."


def _explained(z: Floats, residuals: Floats, degree: int) -> float:
    """The share of the residuals' variance that follows a curve of this degree in z."""
    powers, centred = np.vander(z.clip(-3, 3), degree + 1), residuals - residuals.mean()
    centred /= np.abs(centred).max() or 1.0
    pull = centred @ powers
    return float(pull @ np.linalg.lstsq(powers.T @ powers, pull, rcond=1e-10)[0] / (centred @ centred or 1.0))


def read_residuals(fitted: Floats, residuals: Floats) -> str:
    """One line on residuals against fitted values."""
    if len(fitted) < 12 or not np.ptp(fitted):
        return "There are too few different predictions to see a pattern."
    z = (fitted - fitted.mean()) / fitted.std()
    # A pattern must be both large enough to matter and too large to be chance.
    noticeable = max(0.15, 3 / math.sqrt(len(z)))
    if any(_explained(z, residuals, degree) > max(0.15**2, (6 + 3 * degree) / len(z)) for degree in (2, 5)):
        return "The misses follow a curve, so the model lacks a bend: try a higher degree or a logarithm."
    sizes = np.abs(residuals)
    fan = np.corrcoef(z, sizes)[0, 1] if sizes.std() else 0
    if abs(fan) > noticeable:
        return (
            f"The misses {'grow' if fan > 0 else 'shrink'} with the prediction, "
            "so some predictions are surer than others."
        )
    return "The misses show no clear curve or fan."


def normal_quantiles(count: int) -> Floats:
    return special.ndtri((np.arange(count) + 0.5) / count)


def read_tails(residuals: Floats) -> str:
    """One line on the Q-Q plot."""
    if len(residuals) < 12 or not residuals.std():
        return "There are too few misses to judge their shape."
    z = (residuals - residuals.mean()) / residuals.std()
    squares = z * z
    skew, excess, count = float(np.mean(squares * z)), float(np.mean(squares * squares)) - 3, len(z)
    if abs(skew) > max(0.5, 3 * math.sqrt(6 / count)):
        return (
            "The misses are lopsided: the large ones are mostly "
            f"{'above' if skew > 0 else 'below'} the prediction."
        )
    if excess > max(1, 3 * math.sqrt(24 / count)):
        return (
            "Large misses are more common than in a bell curve: "
            f"{percent(float(np.mean(squares > 9)))} lie beyond three standard deviations."
        )
    if excess < -max(0.8, 3 * math.sqrt(24 / count)):
        return "The misses are more evenly spread than a bell curve."
    return "The misses are close to a bell curve."
