"""The notes and doubts gathered while a file is read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from linreg.reading.table import Doubt

SHOWN = 4


@dataclass
class Receipt:
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def note(self, text: str) -> None:
        self.notes.append(text)

    def note_each(self, lead: str, items: Sequence[str]) -> None:
        """One note for many like findings, and none if there are none."""
        if items:
            self.note(f"{lead}: {listed(items)}.")

    def doubt(
        self, text: str, label: str, option: str, value: str | int | bool, columns: Sequence[str] = ()
    ) -> None:
        self.note(text)
        self.doubts.append(Doubt(text, label, option, value, tuple(columns)))


def listed(items: Sequence[str], total: int | None = None) -> str:
    """The first few items, and how many more there are."""
    more = (total or len(items)) - SHOWN
    return ", ".join(items[:SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def rows_named(numbers: NDArray[np.intp]) -> str:
    """Such as "row 3" or "rows 3, 9, 12, 15 and 2 more"."""
    shown = listed([str(number) for number in numbers[:SHOWN]], len(numbers))
    return f"row {shown}" if len(numbers) == 1 else f"rows {shown}"


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 50 else text[:49] + '…'}”"


def quoted_row(cells: Iterable[str]) -> str:
    return quoted(", ".join(cell for cell in cells if cell))
