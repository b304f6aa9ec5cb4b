"""Predictions for new rows, their 95% ranges, and the reason when a row has none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import blas

from linreg.arrays import Floats, Indices
from linreg.design.factor import BLOCK_ROWS
from linreg.design.inputs import Input, Number
from linreg.design.rows import Column, as_frame, take_columns
from linreg.design.terms import Terms
from linreg.statistics.spread import Spread


@dataclass(frozen=True, eq=False)
class Predictor:
    """All that predicting needs, with none of the rows that it came from."""

    terms: Terms
    target: Number
    working: Floats

    @property
    def features(self) -> list[str]:
        return [source.name for source in self.terms.inputs]

    def _columns(self, frame: Any) -> list[Column]:
        pairs = zip(self.terms.inputs, take_columns(frame, self.features), strict=True)
        return [source.new_column(column) for source, column in pairs]

    def _read(self, columns: Sequence[Column]) -> list[Floats]:
        return [
            source.read(column, slice(None))
            for source, column in zip(self.terms.inputs, columns, strict=True)
        ]

    def encoded(self, frame: Any) -> list[Floats]:
        """Each feature's values as the terms take them, not finite where they cannot be used."""
        return self._read(self._columns(frame))

    def _blocks(self, values: Sequence[Floats]) -> Iterator[tuple[list[Floats], Floats]]:
        """Values with their working columns. Gaps spread through powers by themselves, but not indicators."""
        labelled = [i for i, source in enumerate(self.terms.inputs) if source.levels]
        buffer = np.empty((min(len(values[0]), BLOCK_ROWS), self.terms.width), order="F")
        for start in range(0, max(len(values[0]), 1), BLOCK_ROWS):
            block = [column[start : start + BLOCK_ROWS] for column in values]
            matrix = self.terms.expand(block, buffer[: len(block[0])])
            for i in labelled:
                matrix[np.isnan(block[i])] = np.nan
            yield block, matrix

    def fitted(self, values: Sequence[Floats]) -> Floats:
        """Predictions on the model's own scale, for encoded values."""
        with np.errstate(all="ignore"):
            if len(values[0]) > BLOCK_ROWS and self.terms.are_plain:
                found = _weighted_sum(self.terms.in_user_units(self.working), values)
            else:
                found = np.concatenate([matrix @ self.working for _, matrix in self._blocks(values)])
        found[np.isinf(found)] = np.nan
        return found

    def predict(self, frame: Any) -> Floats:
        return self.target.decode(self.fitted(self.encoded(frame)))

    def bounded(self, values: Sequence[Floats], spread: Spread) -> Floats:
        """Three rows on the model's own scale: the predictions, the low ends and the high ends."""
        middle = self.fitted(values)
        with np.errstate(all="ignore"):
            ends = [spread.ends(matrix, self.terms.inputs, block) for block, matrix in self._blocks(values)]
            low, high = np.concatenate(ends, axis=1)
            low, high = np.minimum(low, middle), np.maximum(high, middle)
            if spread.floor is not None:
                # A range that lies wholly below the floor keeps its reach, from the floor up.
                high = np.where(high > spread.floor, high, spread.floor + (high - low) / 2)
                low = np.maximum(low, spread.floor)
        found = np.array([middle, low, high])
        return np.where(np.isfinite(found), found, np.nan)

    def ranges(self, table: Any, spread: Spread) -> pd.DataFrame:
        frame = as_frame(table, self.features)
        columns = self._columns(frame)
        values = self._read(columns)
        middle, low, high = self.bounded(values, spread)
        inputs = list(zip(self.terms.inputs, columns, values, strict=True))
        remarks = [remark for find in (_obstacles, _cautions) for one in inputs for remark in find(*one)]
        remarks += [(np.flatnonzero(rows), reason) for rows, reason in self.terms.undefined(values)]
        if spread.floor is not None:
            below = np.flatnonzero(middle < spread.floor - 1e-9 * self.target.high)
            remarks.append(
                (below, f"the prediction is below zero, which {self.target.name} never is in the data")
            )
        notes = np.full(len(frame), "", dtype=object)
        for rows, note in remarks:
            notes[rows] = np.where(notes[rows] == "", note, notes[rows] + "; " + note)
        decode = self.target.decode
        found = {"prediction": decode(middle), "low": decode(low), "high": decode(high), "note": notes}
        return pd.DataFrame(found, index=frame.index)


def _weighted_sum(coefficients: Floats, values: Sequence[Floats]) -> Floats:
    """Reads each column once, where it lies."""
    total = np.full(len(values[0]), coefficients[0])
    for coefficient, column in zip(coefficients[1:], values, strict=True):
        # BLAS skips a zero, and with it the column's gaps.
        total = blas.daxpy(column, total, a=coefficient) if coefficient else total + 0 * column
    return total


def _obstacles(source: Input, column: Column, values: Floats) -> Iterator[tuple[Indices, str]]:
    unusable = np.flatnonzero(~np.isfinite(values))
    if len(unusable):
        missing = np.zeros(len(unusable), bool) if column.gaps is None else column.gaps[unusable]
        yield unusable[missing], f"{source.name} is missing or unreadable"
        yield unusable[~missing], f"{source.name} {source.unusable}"


def _cautions(source: Input, column: Column, values: Floats) -> Iterator[tuple[Indices, str]]:
    if not source.levels:
        if source.limits:
            values = source.encode(column.floats(slice(None)))
        outside = np.flatnonzero((values < source.low) | (values > source.high))
        span = f"{source.text(source.low)} to {source.text(source.high)}"
        yield (
            outside[np.isfinite(values[outside])],
            f"{source.name} is outside the range of the data ({span})",
        )
