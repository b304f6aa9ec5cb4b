"""The used columns of a frame and its usable rows, visited in blocks and never copied whole."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from linreg.arrays import AnyArray, Floats, Indices
from linreg.errors import InputError
from linreg.lazy import lazy
from linreg.wording import listed

Block = slice | Indices
MEASURED_ROWS = 65_536  # Few enough to stay in the processor's cache between one statistic and the next.


class Extent(NamedTuple):
    low: float
    high: float
    total: float


def extent_of(blocks: Iterable[Floats]) -> Extent:
    low, high, total = math.inf, -math.inf, 0.0
    with np.errstate(over="ignore", invalid="ignore"):
        for values in blocks:
            low, high = min(low, float(values.min())), max(high, float(values.max()))
            total += float(values.sum())
    return Extent(low, high, total)


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers, datetime64 values, or codes into `labels` with -1 for a gap."""

    name: str
    values: AnyArray
    labels: tuple[str, ...] | None = None
    # While this reference lives, pandas copies before an edit, so a model never sees later changes.
    source: "pd.Series | None" = None

    @property
    def is_date(self) -> bool:
        return self.values.dtype.kind == "M"

    def floats(self, block: Block) -> Floats:
        """Numbers as they are, dates as seconds since 1970."""
        values = self.values[block] if isinstance(block, slice) else self.values.take(block)  # the quicker
        if self.is_date:
            return (values - np.datetime64(0, "s")) / np.timedelta64(1, "s")
        return values.astype(np.float64, copy=False)

    @lazy
    def is_positive(self) -> bool:
        """Whether it holds numbers, none at or below zero in any row of the frame."""
        return self.labels is None and not self.is_date and not (self.values <= 0).any()

    @lazy
    def extent(self) -> Extent:
        """Of all the frame's rows."""
        return extent_of(map(self.floats, Rows([self]).blocks(MEASURED_ROWS)))

    @lazy
    def gaps(self) -> AnyArray | None:
        """Which cells are missing or infinite; None when none is."""
        if self.labels is not None:
            missing = self.values < 0
        elif math.isfinite(self.extent.total):  # which a fit needs anyway
            return None
        else:
            missing = np.isfinite(self.values)
            np.logical_not(missing, out=missing)
        return missing if missing.any() else None


def as_frame(table: Any, names: Sequence[str] | None = None) -> pd.DataFrame:
    """A pandas frame as it is, and a polars or Arrow one, or its named columns, as a pandas frame."""
    if isinstance(table, pd.DataFrame):
        return table
    import narwhals  # here, so that users of pandas do not wait for it

    other = narwhals.from_native(table, eager_only=True, pass_through=True)
    if not isinstance(other, narwhals.DataFrame):
        raise InputError(
            "The data must be a pandas, polars or Arrow table with named columns, "
            f"such as read_table(...).frame, and not a {type(table).__name__}."
        )
    if names is not None:
        other = other.select(names) if set(names) <= set(other.columns) else other.head(0)
    return other.to_pandas()


def take_columns(table: Any, names: Sequence[str]) -> list[Column]:
    frame = as_frame(table, names)
    if absent := [name for name in names if name not in frame.columns]:
        raise InputError(f"There is no column named {listed(absent)}. The columns are {listed(frame, 12)}.")
    return [_column(name, frame[name]) for name in names]


def _column(name: str, series: "pd.Series") -> Column:
    if series.ndim > 1:
        raise InputError(f"Several columns are named {name}. Give each its own name.")
    if isinstance(series.dtype, pd.PeriodDtype):
        series = series.dt.to_timestamp()
    if series.dtype.kind == "O" and pd.api.types.infer_dtype(series) not in ("string", "categorical"):
        kinds = set(map(type, series.dropna().astype(object)))
        if all(issubclass(kind, Real | Decimal | np.bool_) for kind in kinds):
            series = pd.Series(series.to_numpy(object, na_value=np.nan).astype(np.float64))
        elif all(issubclass(kind, date) for kind in kinds):
            series = pd.to_datetime(series, utc=True)
    dtype = series.dtype
    if dtype.kind in "fiub":
        plain = isinstance(dtype, np.dtype)
        values = series.to_numpy() if plain else series.to_numpy(np.float64, na_value=np.nan)
        return Column(name, values, source=series)
    if dtype.kind == "M":
        naive = (
            series if isinstance(dtype, np.dtype) else pd.to_datetime(series, utc=True).dt.tz_localize(None)
        )
        return Column(name, naive.to_numpy(), source=naive)
    if dtype.kind in "mc":
        raise InputError(f"{name} holds {dtype} values. Convert it to plain numbers.")
    categories = pd.Categorical(series)
    return Column(name, categories.codes, tuple(map(str, categories.categories)))


@dataclass(frozen=True, eq=False)
class Narrowing:
    """The rows that the user `wanted`: those that meet the `conditions`, less some `left_out`."""

    wanted: AnyArray
    conditions: list[str]
    left_out: int


@dataclass(frozen=True, eq=False)
class Rows:
    """A selection of rows. `index` holds their positions in the frame; None means all of them."""

    columns: Sequence[Column]
    index: Indices | None = None
    narrowing: Narrowing | None = None

    @classmethod
    def complete(cls, columns: Sequence[Column], narrowing: Narrowing | None = None) -> "Rows":
        """The wanted rows with no gap in any of the columns."""
        usable = narrowing.wanted if narrowing else None
        for column in columns:
            if column.gaps is not None:
                usable = ~column.gaps if usable is None else usable & ~column.gaps
        return cls(columns, None if usable is None else np.flatnonzero(usable), narrowing)

    def __len__(self) -> int:
        return self.in_frame if self.index is None else len(self.index)

    @property
    def in_frame(self) -> int:
        """How many rows there were to select from."""
        return len(self.columns[0].values)

    @property
    def all_positions(self) -> Indices:
        return self.positions(np.arange(len(self)))

    def blocks(self, size: int) -> Iterator[Block]:
        for start in range(0, len(self), size):
            span = slice(start, start + size)
            yield span if self.index is None else self.index[span]

    def positions(self, chosen: Indices) -> Indices:
        """Where the `chosen` of these rows are in the frame."""
        return chosen if self.index is None else self.index[chosen]

    def subset(self, chosen: Indices) -> "Rows":
        return Rows(self.columns, self.positions(chosen), self.narrowing)

    def sample(self, most: int) -> Indices:
        """A fixed random choice among these rows, in order."""
        if len(self) <= most:
            return np.arange(len(self))
        return np.sort(np.random.default_rng(0).choice(len(self), most, replace=False))
