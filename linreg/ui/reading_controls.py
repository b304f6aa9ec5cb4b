"""The Data page's overrides of how a file is read."""

import re
from itertools import groupby
from typing import Any

import streamlit as st

from linreg import advice
from linreg.reading import KINDS, LEGACY_ENCODINGS, Reading, Table
from linreg.ui.controls import bound
from linreg.ui.sources import Source
from linreg.ui.state import read_again, session

_ENCODINGS = {"utf-8": "utf-8", "utf-16": "utf-16"} | {
    codec: f"{name} ({codec})" for codec, name in LEGACY_ENCODINGS.items()
}
_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe", " ": "Spaces"}
_DECIMALS = {".": "Point (1.5)", ",": "Comma (1,5)"}
_DATE_ORDERS = {True: "Day first", False: "Month first"}
_WIDTH = 235
_MOST_LISTED = 100_000


def overrides(source: Source) -> None:
    """Shown for a file that could not be read too, since one of these may be what it needs."""
    table = source.reading if isinstance(source.reading, Table) else None
    used = table.reading if table else Reading()
    with st.container(horizontal=True):
        if source.sheets:
            _select(source, "Sheet", "sheet", {name: name for name in source.sheets}, used.sheet)
        else:
            _select(source, "Encoding", "encoding", _ENCODINGS, used.encoding)
            _select(source, "Separator", "separator", _SEPARATORS, used.separator)
        _select(source, "Decimal mark", "decimal", _DECIMALS, used.decimal)
        _select(source, "Date order", "day_first", _DATE_ORDERS, used.day_first)
    first, last = table.row_numbers[[0, -1]].tolist() if table else (None, None)
    with st.container(horizontal=True):
        _number(source, "Header row", "header_row", 0, used.header_row, "Type 0 if there is no header.")
        _number(source, "Rows in the header", "header_rows", 1, None, "Their cells are joined into names.")
        _number(source, "First data row", "first_row", 1, first)
        _number(source, "Last data row", "last_row", 1, last)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _row_list(source, "Leave out rows", "leave_out")
        _row_list(source, "Put back rows", "put_back")
        if table:
            _column_type(source)
        if source.overrides:
            st.button(
                "Undo all overrides", on_click=lambda: read_again(source, **dict.fromkeys(source.overrides))
            )


def _binding(source: Source, option: str, shown: Any) -> dict[str, Any]:
    return bound(f"read {option}", shown, lambda value: read_again(source, **{option: value}))


def _automatic(found: object) -> str:
    return "Automatic" if found is None else f"Automatic: {found}"


def _select(source: Source, label: str, option: str, names: dict[Any, str], found: Any) -> None:
    given = source.overrides.get(option)
    by_column = isinstance(given, dict)
    placeholder = (
        "Set by column"
        if by_column
        else _automatic(found if option == "encoding" else names.get(found, found))
    )
    binding = _binding(source, option, None if by_column else given)
    st.selectbox(
        label, list(names), None, names.__getitem__, placeholder=placeholder, width=_WIDTH, **binding
    )


def _number(
    source: Source, label: str, option: str, least: int, found: int | None, help: str | None = None
) -> None:
    binding = _binding(source, option, source.overrides.get(option))
    st.number_input(
        label, least, 10**9, None, placeholder=_automatic(found), help=help, width=_WIDTH, **binding
    )


def _row_list(source: Source, label: str, option: str) -> None:
    def change(text: str) -> None:
        if (rows := _parsed_rows(text)) is None:
            session().notices = [f"{label}: give up to {_MOST_LISTED:,} row numbers, such as 5, 9-12."]
        else:
            read_again(source, **{option: rows})

    shown = _written_rows(source.overrides.get(option, []))
    st.text_input(
        label, placeholder="Such as 5, 9-12", width=_WIDTH, **bound(f"read {option}", shown, change)
    )


def _parsed_rows(text: str) -> list[int] | None:
    rows: list[int] = []
    for part in re.sub(r"\s*[-–]\s*", "-", re.sub("[,;]", " ", text)).split():
        if not (ends := re.fullmatch("([0-9]{1,9})(?:-([0-9]{1,9}))?", part)):
            return None
        first, last = sorted((int(ends[1]), int(ends[2] or ends[1])))
        if not first or len(rows) + last - first >= _MOST_LISTED:
            return None
        rows += range(first, last + 1)
    return sorted(set(rows))


def _written_rows(rows: list[int]) -> str:
    runs = (
        [row for _, row in run] for _, run in groupby(enumerate(sorted(rows)), lambda pair: pair[1] - pair[0])
    )
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _column_type(source: Source) -> None:
    name = st.selectbox("Column", list(source.frame.columns), width=_WIDTH, key="column to retype")
    types = source.overrides.get("types", {})

    def retype(kind: str | None) -> None:
        read_again(source, types={column: each for column, each in (types | {name: kind}).items() if each})

    st.selectbox(
        "Type",
        KINDS,
        None,
        placeholder=_automatic(advice.kind_of(source.frame[name])),
        help="A category chosen here keeps its labels exactly as they are typed.",
        width=_WIDTH,
        **bound("read type", types.get(name), retype),
    )
