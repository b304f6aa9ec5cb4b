"""A data set as the app holds it: its bytes, how they were read, and what was noticed in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from threading import Lock
from typing import Any
from uuid import uuid4

import pandas as pd

from linreg import advice
from linreg.errors import InputError
from linreg.examples import EXAMPLES
from linreg.explain.export import read_call
from linreg.keeping.saved import Origin
from linreg.lazy import lazy
from linreg.reading import Table, read_table, sheet_names
from linreg.ui.choices import Choices

UPLOAD, SAVED = "upload", "saved"
_OF_COLUMNS = {"types", "missing", "merge_labels"}
_OF_LATE_ROWS = {"last_row", "leave_out", "put_back"}
# The overrides that lose their meaning when another one changes.
_OUTDATED_BY = {
    "sheet": _OF_COLUMNS | _OF_LATE_ROWS | {"header_row", "header_rows", "first_row"},
    **dict.fromkeys(("encoding", "separator", "header_row", "header_rows"), _OF_COLUMNS),
}


@dataclass(frozen=True, eq=False)
class Source:
    """`key` is an example's name, or UPLOAD. `overrides` are arguments of `read_table`."""

    key: str
    name: str
    content: bytes
    overrides: dict[str, Any] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid4().hex, init=False)
    # A click during a long read starts another run, which must wait for that read and not repeat it.
    being_read: Lock = field(default_factory=Lock, init=False)

    @lazy
    def reading(self) -> Table | InputError:
        try:
            return read_table(self.content, **self.overrides)
        except InputError as refusal:
            # Its traceback would keep the half-read file alive.
            return InputError(str(refusal))

    @property
    def table(self) -> Table:
        assert isinstance(self.reading, Table), "only a readable source is ever made current"
        return self.reading

    @property
    def frame(self) -> pd.DataFrame:
        return self.table.frame

    @lazy
    def starting(self) -> Choices:
        example = EXAMPLES.get(self.key) if not self.overrides else None
        labels = tuple((name, "", unit) for name, unit in self.table.units.items())
        return replace(Choices.starting(self.frame, example.recipe if example else None), labels=labels)

    @lazy
    def sheets(self) -> list[str]:
        return sheet_names(self.content)

    @lazy
    def missing_codes(self) -> dict[str, list[float]]:
        return advice.missing_codes(self.frame)

    @lazy
    def identifiers(self) -> list[str]:
        return advice.identifiers(self.frame)

    @property
    def loading_code(self) -> str:
        """The Python expression that gives this frame."""
        return (
            read_call(self.name, self.overrides)
            if self.key == UPLOAD
            else f"linreg.load_example({self.key!a}).frame"
        )

    def read_with(self, **changes: Any) -> "Source":
        outdated = set[str]().union(*(_OUTDATED_BY.get(name, ()) for name in changes))
        kept = {
            name: value
            for name, value in self.overrides.items()
            if name not in outdated and not (outdated and isinstance(value, dict))
        }
        given = {name: value for name, value in (kept | changes).items() if value not in (None, {}, [])}
        return replace(self, overrides=given)

    def like(self, overrides: dict[str, Any]) -> Iterator["Source"]:
        """This file under another's overrides, less those that name its rows; and then with none."""
        if kept := {name: value for name, value in overrides.items() if name not in _OF_LATE_ROWS}:
            yield replace(self, overrides=kept)
        yield replace(self, overrides={}) if self.overrides else self

    @property
    def origin(self) -> Origin:
        return Origin(self.table.reading, self.overrides, dict(self.table.units))

    @property
    def size(self) -> int:
        """Its bytes, and the table's if it has been read."""
        table = vars(self).get("reading")
        return len(self.content) + (8 * table.frame.size if isinstance(table, Table) else 0)


@cache
def example_source(key: str) -> Source:
    return Source(key, EXAMPLES[key].title, EXAMPLES[key].content())
