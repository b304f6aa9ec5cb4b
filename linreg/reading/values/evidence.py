"""What reading a column gives, besides its values."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from linreg.reading.cells import Mask
from linreg.reading.table import Doubt


@dataclass
class Evidence:
    """On the decimal mark, or on whether the day comes first."""

    shown: Counter[Any] = field(default_factory=Counter)  # How many cells can be read in only this way.
    open: int = 0  # How many can be read either way,
    example: str = ""  # one of those,
    taken: Any = None  # and how they were read.


@dataclass
class Findings:
    changes: dict[str, None] = field(default_factory=dict)  # An ordered set. Each follows "Read ".
    doubts: list[Doubt] = field(default_factory=list)  # Each text follows "In “name”, ".
    evidence: Evidence = field(default_factory=Evidence)
    contrary: Mask | None = None  # Cells whose decimal mark or date order is not their column's.
    unit: str | None = None
    first_year: int | None = None

    def change(self, text: str) -> None:
        self.changes[text] = None

    def ask(self, text: str, label: str, option: str, value: Any) -> None:
        self.doubts.append(Doubt(text, label, option, value, ()))
