"""What reading a file gives."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from linreg.arrays import Indices


@dataclass(frozen=True)
class Reading:
    """The settings that were used, named as `read_table` names them. None where one did not apply."""

    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    decimal: str | None = None
    sheet: str | None = None
    day_first: bool | None = None
    first_year: int | None = None


@dataclass(frozen=True)
class Doubt:
    """A choice that the file cannot settle. `read_table(source, **{option: value})` takes the other.

    A question with several answers is several doubts with one `text`.
    """

    text: str
    label: str
    option: str
    value: Any
    columns: tuple[str, ...]  # Those that it affects; none if it is about the whole table.

    def affects(self, names: Collection[str]) -> bool:
        return not self.columns or any(name in names for name in self.columns)


@dataclass(frozen=True)
class Table:
    """Columns of float64, naive datetime64 or category, with the receipt of how they were read."""

    frame: pd.DataFrame
    notes: list[str]
    reading: Reading
    doubts: list[Doubt]
    row_numbers: Indices  # Where each row is in the file, as a spreadsheet counts.
    units: Mapping[str, str]  # For the columns written with a unit or a sign such as %, and for durations.

    @property
    def percents(self) -> tuple[str, ...]:
        """The columns written with percent signs."""
        return tuple(name for name, unit in self.units.items() if unit == "%")
