"""The Data page's overrides of how a file is read."""

from typing import Any

import streamlit as st

from linreg import advice
from linreg.reading import Reading, Table
from linreg.ui.controls import bound
from linreg.ui.sources import Source
from linreg.ui.state import read_again

_ENCODINGS = [
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "mac-roman",
    "shift_jis",
    "gb18030",
    "big5",
    "euc-kr",
]
_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe", " ": "Spaces"}
_DECIMALS = {".": "Point (1.5)", ",": "Comma (1,5)"}
_DATE_ORDERS = {True: "Day first", False: "Month first"}
_KINDS = ["number", "date", "category"]


def overrides(source: Source) -> None:
    """Shown for a file that could not be read too, since one of these may be what it needs."""
    used = source.reading.reading if isinstance(source.reading, Table) else Reading()

    def binding(option: str) -> dict[str, Any]:
        return bound(
            f"read {option}",
            source.overrides.get(option),
            lambda value: read_again(source, **{option: value}),
        )

    def select(label: str, option: str, names: dict[Any, str]) -> None:
        found = getattr(used, option)
        automatic = "Automatic" + (f": {names.get(found, found)}" if found is not None else "")
        st.selectbox(
            label, list(names), None, names.__getitem__, placeholder=automatic, width=190, **binding(option)
        )

    with st.container(horizontal=True):
        if source.sheets:
            select("Sheet", "sheet", {name: name for name in source.sheets})
        else:
            select("Encoding", "encoding", {name: name for name in _ENCODINGS})
            select("Separator", "separator", _SEPARATORS)
        automatic = "Automatic" + ("" if used.header_row is None else f": {used.header_row}")
        st.number_input(
            "Header row",
            0,
            10**7,
            None,
            placeholder=automatic,
            help="Counted from 1. Type 0 if there is no header.",
            width=190,
            **binding("header_row"),
        )
        select("Decimal mark", "decimal", _DECIMALS)
        select("Date order", "day_first", _DATE_ORDERS)
    if isinstance(source.reading, Table):
        _column_type(source)
    if source.overrides:
        st.button(
            "Undo all overrides", on_click=lambda: read_again(source, **dict.fromkeys(source.overrides))
        )


def _column_type(source: Source) -> None:
    with st.container(horizontal=True):
        name = st.selectbox("Column", list(source.frame.columns), width=300, key="column to retype")

        def retype(kind: str) -> None:
            read_again(source, types=source.overrides.get("types", {}) | {name: kind})

        st.selectbox(
            "Type", _KINDS, width=190, **bound("read type", advice.kind_of(source.frame[name]), retype)
        )
