"""How much a fit depends on the particular rows that happened to be collected."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.design import Design, design_of
from linreg.design.factor import repeating
from linreg.design.rows import Narrowing, Rows
from linreg.errors import InputError
from linreg.statistics.covariance import has_scatter, residual_deviation, whitener
from linreg.stopping import checkpoint

# Larger data is resampled in random groups of rows, each standing in as its factor.
_ROW_BY_ROW, _GROUPS = 3000, 60
_RESAMPLES, _FEWEST_RESAMPLES, _MOST_WORK = 200, 40, 2e10
_ALMOST_ONE = 1 - 1e-6


@dataclass(frozen=True, eq=False)
class Stability:
    """`table` has each coefficient, the middle 95% of its resampled values and how often it kept its sign."""

    table: pd.DataFrame
    working: Floats
    groups: int | None


def resample(design: Design, settings: CostSettings, seed: int) -> Stability:
    """Refit on bootstrap resamples, with the penalty if there is one."""
    generator, expansion = np.random.default_rng(seed), design.expansion
    grouped = design.count > max(_ROW_BY_ROW, _GROUPS * design.terms.width)
    if grouped:
        groups = np.array_split(generator.permutation(design.count), _GROUPS)
        pieces = np.array([expansion.factor(design.rows.subset(np.sort(group))) for group in groups])
    else:
        pieces = expansion.matrix(design.rows, design.rows.all_positions)[:, None]

    working, user, merged = [], [], repeating(pieces)
    for _ in range(
        int(np.clip(_MOST_WORK / (pieces.size * design.terms.width), _FEWEST_RESAMPLES, _RESAMPLES))
    ):
        checkpoint()
        times = np.bincount(generator.integers(len(pieces), size=len(pieces)), minlength=len(pieces))
        problem = Problem(replace(design, factor=merged(times)), settings)
        working.append(problem.best_working)
        user.append(problem.best_in_user_units)

    coefficients, first = Problem(design, settings).best_in_user_units, int(not design.terms.intercept)
    low, high = np.quantile(user, [0.025, 0.975], axis=0)
    same_sign = (np.sign(user) == np.sign(coefficients)).mean(axis=0)
    table = pd.DataFrame(
        {"coefficient": coefficients, "low": low, "high": high, "same_sign": same_sign},
        index=design.terms.names,
    )
    return Stability(table.iloc[first:], np.array(working), _GROUPS if grouped else None)


def without(design: Design, positions: Iterable[int]) -> Design:
    used = design.rows.all_positions
    leaving = np.isin(used, list(positions))
    if design.count - leaving.sum() < 2:
        raise InputError("Fewer than 2 rows would remain. Leave fewer rows out.")
    before = design.rows.narrowing or Narrowing(np.ones(design.rows.in_frame, bool), [], 0)
    wanted = before.wanted.copy()
    wanted[used[leaving]] = False
    rows = Rows(
        design.rows.columns,
        used[~leaving],
        Narrowing(wanted, before.conditions, before.left_out + int(leaving.sum())),
    )
    return design_of(
        rows, replace(design.recipe, leave_out=(*design.recipe.leave_out, *used[leaving].tolist()))
    )


def cooks_distance(design: Design) -> "pd.Series[float]":
    """NaN for a row that alone settles a coefficient, and for every row of a perfect fit."""
    weights, whiten = design.residual_weights(design.least_squares), whitener(design)
    misses, leverages = [], []
    for block in design.expansion.blocks(design.rows):
        white = block[:, :-1] @ whiten
        misses.append(block @ weights)
        leverages.append(np.einsum("ij,ij->i", white, white))
    leverage = np.concatenate(leverages)
    left_out = np.concatenate(misses) / np.where(leverage < _ALMOST_ONE, 1 - leverage, np.nan)
    if has_scatter(design):
        for row in np.flatnonzero(leverage >= _ALMOST_ONE).tolist():
            left_out[row] = _miss_when_left_out(design, row)
    with np.errstate(over="ignore"):
        distances = (left_out / (residual_deviation(design) if has_scatter(design) else np.nan)) ** 2
    return pd.Series(distances * leverage / whiten.shape[1], index=design.rows.index, name="Cook's distance")


def _miss_when_left_out(design: Design, row: int) -> float:
    """By refitting, since for a far-out row the usual formula divides one rounding error by another."""
    alone = design.rows.subset(np.array([row]))
    values = design.expansion.values(design.rows, design.rows.positions(np.array([row])))
    pairs = zip(design.terms.inputs, values, strict=False)
    if not any(not source.levels and value[0] in (source.low, source.high) for source, value in pairs):
        return np.nan
    rest = without(design, design.rows.positions(np.array([row])))
    settled = len(rest.independence.kept) >= len(design.independence.kept)
    return float(rest.residuals(rest.least_squares, alone)[0]) if settled else np.nan
