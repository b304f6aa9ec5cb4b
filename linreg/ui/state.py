"""One visitor's data and choices. All of it lives in their session, and is freed with it."""

import os
import secrets
import threading
import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

import streamlit as st

from linreg.cli import FILE_VARIABLE
from linreg.examples import EXAMPLES
from linreg.keeping.saved import Saved
from linreg.reading import MAX_BYTES
from linreg.ui.choices import Choices
from linreg.ui.links import Link, from_link
from linreg.ui.serving import COOKIE
from linreg.ui.sources import SAVED, UPLOAD, Source, example_source

T = TypeVar("T")
FIRST_EXAMPLE = next(iter(EXAMPLES))
_REMEMBERED = 4


@dataclass(eq=False)
class Session:
    source: Source
    choices: Choices
    # A reload finds this session by both: the first is in a cookie, and the second in the address.
    browser: str | None = None
    tab: str = field(default_factory=lambda: secrets.token_hex(4))
    touched: float = 0.0
    forgotten: bool = False
    # The data sets that were left for another, each with its choices, by key.
    shelf: dict[str, tuple[Source, Choices]] = field(default_factory=dict)
    # A file or a new reading that waits to be read, and the last one that could not be.
    waiting: Source | None = None
    refused: Source | None = None
    # Choices that an override left without their columns. They return when the columns do.
    displaced: Choices | None = None
    # A model file's name and content, and whether it is shown in the place of the data.
    saved: tuple[str, Saved] | None = None
    shows_saved: bool = False
    # The flags that the visitor has seen and waved away.
    accepted: set[str] = field(default_factory=set)
    notices: list[str] = field(default_factory=list)
    # The file on the Predict page.
    new_rows: Source | None = None
    # Whether a search was asked for and has neither finished nor been cancelled.
    searching: bool = False
    # The recent choices on the upload, by the number that the address gives them.
    steps: dict[int, Choices] = field(default_factory=dict)
    memory: defaultdict[str, OrderedDict[Hashable, Any]] = field(
        default_factory=lambda: defaultdict(OrderedDict)
    )

    def open(self, source: Source, choices: Choices) -> None:
        if source.content is not self.source.content:
            self.accepted, self.new_rows = set(), None
        self.shelf[self.source.key] = self.source, self.choices
        self.shelf.pop(source.key, None)
        self.source, self.choices, self.refused, self.notices = source, choices, None, []
        self.shows_saved, self.steps = False, dict(list(self.steps.items())[-1:])
        self.memory.clear()

    @property
    def upload(self) -> tuple[Source, Choices] | None:
        return (self.source, self.choices) if self.source.key == UPLOAD else self.shelf.get(UPLOAD)

    @property
    def sizes(self) -> dict[str, int]:
        """About how many bytes each of the visitor's own files holds on to."""
        own = self.upload and self.upload[0], self.waiting, self.refused, self.new_rows
        return {source.id: source.size for source in own if source}

    @property
    def has_own_work(self) -> bool:
        return bool(self.upload or self.saved or self.new_rows)


_SESSIONS: WeakSet[Session] = WeakSet()
_SESSIONS_LOCK = threading.Lock()


def _of_this_browser() -> list[Session]:
    browser = st.context.cookies.get(COOKIE)
    with _SESSIONS_LOCK:
        return [one for one in _SESSIONS if browser and one.browser == browser and not one.forgotten]


def session() -> Session:
    """Ask again after slow work: if the visitor has moved on, Streamlit stops the old run here."""
    if "session" not in st.session_state or st.session_state["session"].forgotten:
        st.session_state["session"] = arrived = _resume() or _arrive("session" in st.session_state)
        with _SESSIONS_LOCK:
            _SESSIONS.add(arrived)
    st.session_state["session"].touched = time.monotonic()
    return st.session_state["session"]


def address() -> Link:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _resume() -> Session | None:
    """A copy of what this tab held before it was reloaded."""
    same = [one for one in _of_this_browser() if one.tab == st.query_params.get("tab")]
    if not (last := max(same, key=lambda one: one.touched, default=None)):
        return None
    memory = defaultdict(OrderedDict, {kind: recent.copy() for kind, recent in last.memory.copy().items()})
    return replace(
        last,
        shelf=dict(last.shelf),
        accepted=set(last.accepted),
        steps=dict(last.steps),
        notices=[],
        searching=False,
        memory=memory,
    )


def _arrive(afresh: bool) -> Session:
    link, asked = ({}, None) if afresh else (address(), st.query_params.get("data"))
    source = example_source(asked if asked in EXAMPLES else FIRST_EXAMPLE)
    choices, notices = from_link(link, source.starting, source.frame)
    arrived = Session(source, choices, st.context.cookies.get(COOKIE), notices=notices)
    if afresh:
        notices.append("Your files and models have been forgotten.")
    elif asked not in EXAMPLES and (path := os.environ.get(FILE_VARIABLE)) and Path(path).is_file():
        with Path(path).open("rb") as file:
            arrived.waiting = Source(UPLOAD, Path(path).name, file.read(MAX_BYTES + 1))
    elif asked in (UPLOAD, SAVED):
        notices.append(
            f"A file is kept for {kept_for()}, for the browser that sent it. Upload yours again to carry on."
        )
    elif asked and asked not in EXAMPLES:
        notices.insert(0, "This link names an example that does not exist, so the first one is shown.")
    return arrived


def kept_for() -> str:
    seconds = st.get_option("server.disconnectedSessionTTL")
    return f"{seconds // 60} minutes" if seconds >= 120 else f"{seconds} seconds"


def forget() -> None:
    """Everything that any tab of this browser has uploaded or chosen."""
    blank = example_source(FIRST_EXAMPLE)
    for one in {session(), *_of_this_browser()}:
        vars(one).update(vars(Session(blank, blank.starting, forgotten=True)))
    for key in [key for key in st.session_state if str(key).startswith("what if")]:
        del st.session_state[key]


def choose(**changes: Any) -> None:
    current = session()
    current.choices = current.choices.changed(current.source.frame, **changes)
    current.notices, current.displaced = [], None


def switch_to(key: str) -> None:
    current = session()
    current.shows_saved = key == SAVED
    if key not in (current.source.key, SAVED):
        current.open(*current.shelf.get(key) or (example_source(key), example_source(key).starting))


def read_again(source: Source, **changes: Any) -> None:
    session().waiting = source.read_with(**changes)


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
