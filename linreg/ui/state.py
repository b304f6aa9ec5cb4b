"""One visitor's data and choices. All of it lives in their session, and is freed with it."""

import os
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import streamlit as st

from linreg.cli import FILE_VARIABLE
from linreg.errors import InputError
from linreg.examples import EXAMPLES
from linreg.reading import MAX_BYTES
from linreg.ui.choices import Choices
from linreg.ui.links import Link, from_link, to_link
from linreg.ui.sources import UPLOAD, Source, example_source

T = TypeVar("T")
_FIRST_EXAMPLE = next(iter(EXAMPLES))
_REMEMBERED = 4


@dataclass
class Session:
    source: Source
    choices: Choices
    # The data sets that were left for another, each with its choices, by key.
    shelf: dict[str, tuple[Source, Choices]] = field(default_factory=dict)
    # A file or a new reading that waits to be read, and the last one that could not be.
    waiting: Source | None = None
    refused: Source | None = None
    # Choices that an override left without their columns. They return when the columns do.
    displaced: Choices | None = None
    # The flags that the visitor has seen and waved away.
    accepted: set[str] = field(default_factory=set)
    notices: list[str] = field(default_factory=list)
    # The file on the Predict page: its name and content.
    new_rows: tuple[str, bytes] | None = None
    # Whether a search was asked for and has neither finished nor been cancelled.
    searching: bool = False
    memory: defaultdict[str, OrderedDict[Hashable, Any]] = field(
        default_factory=lambda: defaultdict(OrderedDict)
    )

    def open(self, source: Source, choices: Choices) -> None:
        if source.content is not self.source.content:
            self.accepted, self.new_rows = set(), None
        self.shelf[self.source.key] = self.source, self.choices
        self.shelf.pop(source.key, None)
        self.source, self.choices, self.refused, self.notices = source, choices, None, []
        self.memory.clear()


def session() -> Session:
    """Ask again after slow work: if the visitor has moved on, Streamlit stops the old run here."""
    if "session" not in st.session_state:
        st.session_state["session"] = _arrive()
    return st.session_state["session"]


def _address() -> Link:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _arrive() -> Session:
    link = _address()
    asked = st.query_params.get("data")
    source = example_source(asked if asked in EXAMPLES else _FIRST_EXAMPLE)
    choices, notices = from_link(link, source.starting, source.frame)
    arrived = Session(source, choices, notices=notices)
    if asked not in EXAMPLES and (path := os.environ.get(FILE_VARIABLE)) and Path(path).is_file():
        with Path(path).open("rb") as file:
            arrived.waiting = Source(UPLOAD, Path(path).name, file.read(MAX_BYTES + 1))
    elif asked == UPLOAD:
        notices.append("Uploaded files are kept only while the page is open. Upload yours again to carry on.")
    elif asked and asked not in EXAMPLES:
        notices.insert(0, "This link names an example that does not exist, so the first one is shown.")
    return arrived


def choose(**changes: Any) -> None:
    current = session()
    current.choices = current.choices.changed(current.source.frame, **changes)
    current.notices, current.displaced = [], None


def switch_to(key: str) -> None:
    current = session()
    if key != current.source.key:
        current.open(*current.shelf.get(key) or (example_source(key), example_source(key).starting))


def receive(name: str, content: bytes) -> None:
    """A file that was uploaded before, or a new version of it, is read in the way that was chosen then."""
    current, earlier = session(), _last_upload()
    if earlier and content == earlier.content:
        current.waiting = replace(earlier, name=name)
    elif earlier and name == earlier.name:
        current.waiting = earlier.edited(content)
    else:
        current.waiting = Source(UPLOAD, name, content)


def _last_upload() -> Source | None:
    current = session()
    return current.source if current.source.key == UPLOAD else current.shelf.get(UPLOAD, [None])[0]


def read_again(source: Source, **changes: Any) -> None:
    session().waiting = source.read_with(**changes)


def read_waiting() -> None:
    """Read the file that waits. If that fails, the previous data and choices stay."""
    source, last = session().waiting, _last_upload()
    if source is None:
        return
    is_edit = last and source.name == last.name and source.content is not last.content
    with st.spinner("Reading the file…", show_time=True):
        if not _is_readable(source) and is_edit and source.overrides:
            session().waiting = source = replace(source, overrides={})
        if readable := _is_readable(source):
            same_file = source.content is session().source.content
            earlier = [session().displaced, session().choices] if same_file else _before_the_edit(source)
            fitting = [choices for choices in earlier if choices and choices.fits(source.frame)]
            choices = _on_same_rows(fitting[0], source).changed(source.frame) if fitting else source.starting
    current = session()
    current.waiting, current.refused = None, source
    if readable:
        current.displaced = None if fitting else next(filter(None, earlier), None)
        current.open(source, choices)
        if last and is_edit and last.overrides.keys() - source.overrides.keys():
            lost = "the rows that you picked" if source.overrides else "your overrides"
            current.notices.append(
                f"{source.name} has changed, so {lost} no longer apply. See the Data page."
            )


def _on_same_rows(choices: Choices, source: Source) -> Choices:
    """Rows left out by their position, as they lie in another reading of the open file."""
    before = session().source
    numbers = before.table.row_numbers[[row for row in choices.leave_out if row < len(before.frame)]]
    return replace(
        choices, leave_out=tuple(np.flatnonzero(np.isin(source.table.row_numbers, numbers)).tolist())
    )


def _is_readable(source: Source) -> bool:
    with source.being_read:
        return not isinstance(source.reading, InputError)


def _before_the_edit(source: Source) -> list[Choices | None]:
    """The model that was built on an earlier version of this file, less what suited only those rows."""
    previous, choices = session().shelf.get(UPLOAD) or (session().source, session().choices)
    same_columns = previous.frame.dtypes.map(str).equals(source.frame.dtypes.map(str))
    if previous.key == UPLOAD and previous.name == source.name and same_columns:
        return [replace(choices, learning_rate=None, rates=(), drop=(), leave_out=())]
    return []


def write_link() -> None:
    source, choices = session().source, session().choices
    link = {} if source.key == UPLOAD else to_link(choices, source.starting)
    if link or source.key != _FIRST_EXAMPLE:
        link = {"data": [source.key], **link}
    if link != _address():
        st.query_params.from_dict(link)


def remember(kind: str, key: Hashable, compute: Callable[[], T]) -> T:
    """The last few results of each kind, for the current data."""
    recent, key = session().memory[kind], (session().source.id, key)
    found = recent.pop(key) if key in recent else compute()
    recent[key] = found
    while len(recent) > _REMEMBERED:
        recent.popitem(last=False)
    return found


def recalled(kind: str, key: Hashable) -> Any:
    """What `remember` holds, or None."""
    return session().memory[kind].get((session().source.id, key))
