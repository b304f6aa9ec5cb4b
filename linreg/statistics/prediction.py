"""Predictions for new rows, their 95% ranges, and the reason when a row has none."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy.linalg import blas

from linreg.arrays import Floats, Indices
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.design import Design
from linreg.design.factor import BLOCK_ROWS
from linreg.design.inputs import Input
from linreg.design.rows import Column, as_frame, take_columns
from linreg.errors import InputError
from linreg.statistics import inference
from linreg.statistics.validation import validate


def _encoded(design: Design, frame: pd.DataFrame) -> list[tuple[Column, Floats]]:
    """Each feature's column and its encoded values, which are not finite where they cannot be used."""
    pairs = []
    for source, column in zip(design.terms.inputs, take_columns(frame, design.recipe.features), strict=True):
        column = source.new_column(column)
        pairs.append((column, source.read(column, slice(None))))
    return pairs


def encoded_row(design: Design, frame: pd.DataFrame) -> list[float]:
    return [float(values[0]) for _, values in _encoded(design, frame)]


def _expanded(design: Design, values: Sequence[Floats]) -> Iterator[Floats]:
    """Blocks of working columns. Gaps spread through powers by themselves, but not through indicators."""
    labelled = [i for i, source in enumerate(design.terms.inputs) if source.levels]
    buffer = np.empty((min(len(values[0]), BLOCK_ROWS), design.terms.width), order="F")
    for start in range(0, max(len(values[0]), 1), BLOCK_ROWS):
        block = [column[start : start + BLOCK_ROWS] for column in values]
        matrix = design.terms.expand(block, buffer[: len(block[0])])
        for i in labelled:
            matrix[np.isnan(block[i])] = np.nan
        yield matrix


def fitted(design: Design, working: Floats, values: Sequence[Floats]) -> Floats:
    """Predictions on the model's own scale, for encoded values."""
    with np.errstate(over="ignore", invalid="ignore"):
        if len(values[0]) > BLOCK_ROWS and design.terms.are_plain:
            found = _weighted_sum(design.terms.in_user_units(working), values)
        else:
            found = np.concatenate([matrix @ working for matrix in _expanded(design, values)])
    found[np.isinf(found)] = np.nan
    return found


def _weighted_sum(coefficients: Floats, values: Sequence[Floats]) -> Floats:
    """Reads each column once, where it lies."""
    total = np.full(len(values[0]), coefficients[0])
    for coefficient, column in zip(coefficients[1:], values, strict=True):
        # BLAS skips a zero, and with it the column's gaps.
        total = blas.daxpy(column, total, a=coefficient) if coefficient else total + 0 * column
    return total


def predict(design: Design, working: Floats, frame: pd.DataFrame) -> Floats:
    return design.target.decode(fitted(design, working, [values for _, values in _encoded(design, frame)]))


def half_ranges(
    problem: Problem, settings: CostSettings, values: Sequence[Floats], of: str = "case"
) -> Floats:
    """Half the width of each row's 95% range, on the model's own scale; NaN if the rows cannot say."""
    design = problem.design
    if of not in ("case", "mean") or (of == "mean" and problem.penalised):
        raise InputError('A range is of a new "case" or, for a fit with no penalty, of the "mean".')
    if problem.penalised:
        return np.full(len(values[0]), validated_half_range(design, settings))
    whiten = inference.whitener(design)
    with np.errstate(over="ignore", invalid="ignore"):
        leverage = np.concatenate(
            [np.square(matrix @ whiten).sum(axis=1) for matrix in _expanded(design, values)]
        )
    return (
        inference.t_multiple(design)
        * inference.residual_deviation(design)
        * np.sqrt(leverage + (of == "case"))
    )


def validated_half_range(design: Design, settings: CostSettings) -> float:
    """The miss that 95% of unseen rows stayed within, ranked as conformal prediction does."""
    if design.count < 3:
        return np.nan
    misses = np.abs(validate(design, settings).residuals)
    rank = min(math.ceil(0.95 * (len(misses) + 1)), len(misses)) - 1
    return float(np.partition(misses, rank)[rank])


def predict_range(
    problem: Problem, settings: CostSettings, frame: pd.DataFrame, of: str = "case"
) -> pd.DataFrame:
    frame = as_frame(frame, problem.design.recipe.features)
    design, pairs = problem.design, _encoded(problem.design, frame)
    values, decode = [values for _, values in pairs], design.target.decode
    middle, half = fitted(design, problem.best_working, values), half_ranges(problem, settings, values, of)
    notes = np.full(len(frame), "", dtype=object)
    for remarks in (_obstacles, _cautions):
        for source, (column, encoded) in zip(design.terms.inputs, pairs, strict=True):
            for rows, note in remarks(source, column, encoded):
                notes[rows] = np.where(notes[rows] == "", note, notes[rows] + "; " + note)
    columns = {
        "prediction": decode(middle),
        "low": decode(middle - half),
        "high": decode(middle + half),
        "note": notes,
    }
    return pd.DataFrame(columns, index=frame.index)


def _obstacles(source: Input, column: Column, values: Floats) -> Iterator[tuple[Indices, str]]:
    unusable = np.flatnonzero(~np.isfinite(values))
    if len(unusable):
        missing = np.zeros(len(unusable), bool) if column.gaps is None else column.gaps[unusable]
        yield unusable[missing], f"{source.name} is missing or unreadable"
        yield unusable[~missing], f"{source.name} {source.unusable}"


def _cautions(source: Input, column: Column, values: Floats) -> Iterator[tuple[Indices, str]]:
    if not source.levels:
        outside = np.flatnonzero((values < source.low) | (values > source.high))
        span = f"{source.text(source.low)} to {source.text(source.high)}"
        yield (
            outside[np.isfinite(values[outside])],
            f"{source.name} is outside the range of the data ({span})",
        )
