"""The notes and doubts gathered while a file is read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from linreg.arrays import Indices
from linreg.reading.overrides import Overrides
from linreg.reading.spelling import looks_like
from linreg.reading.table import Doubt
from linreg.wording import listed

SHOWN = 4


@dataclass
class Receipt:
    chosen: Overrides
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def note_each(self, lead: str, items: Sequence[str]) -> None:
        """One note for many like findings, and none if there are none."""
        if items:
            self.note(f"{lead}: {listed(items, SHOWN + 1)}.")

    def doubt(self, text: str, label: str, option: str, value: Any, columns: Sequence[str] = ()) -> None:
        """Unless the user has already given that very answer."""
        value, given = self.chosen.extended(option, value), getattr(self.chosen, option)
        if not (isinstance(given, type(value)) and value == given):
            self.note(text)
            self.doubts.append(Doubt(text, label, option, value, tuple(columns)))


def first_of(total: int, examples: Sequence[object]) -> str:
    """Such as "3, 9, 12, 15 and 2 more", from only the first few of many."""
    more = [f"{total - SHOWN:,} more"] if total > SHOWN else []
    return listed([*examples[:SHOWN], *more])


def rows_named(numbers: Indices) -> str:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"rows {numbers[0]} to {numbers[-1]}"
    return ("row " if len(numbers) == 1 else "rows ") + first_of(len(numbers), numbers[:SHOWN].tolist())


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 50 else text[:49] + '…'}”"


def quoted_names(names: Iterable[str]) -> str:
    return listed(map(quoted, names), SHOWN + 1)


def quoted_row(cells: Iterable[str]) -> str:
    """Its first cells that say something."""
    first = [cell for cell in cells if cell][:30]
    return quoted(", ".join([cell for cell in first if looks_like(cell) != "gap"] or first))
