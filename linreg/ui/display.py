"""Putting text, tables and charts on a page, with the user's text kept as text."""

import html
import re
from collections.abc import Iterable

import numpy as np
import pandas as pd
import streamlit as st

from linreg.figures.style import Json
from linreg.wording import number

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Emoji codes, icons, arrows and bare links are found after escapes are undone, so an invisible joiner
# parts them.
_PATTERNS = re.compile(
    r"(?<=:)(?=[\w+-]+[:/]|//)|(?<=[<>~-])(?=[-=>])|(?<=www)(?=\.)|(?<=\w@)", re.IGNORECASE
)


def literal(text: object) -> str:
    """Markdown that shows `text` as it is."""
    return _PUNCTUATION.sub(r"\\\g<0>", _PATTERNS.sub("\u2060", " ".join(str(text).split())))


def say(text: str) -> None:
    st.markdown(literal(text))


def aside(text: str) -> None:
    st.html(f'<p class="lr-aside">{html.escape(text)}</p>')


def bullets(lines: Iterable[str]) -> None:
    if items := "\n".join(f"- {literal(line)}" for line in lines):
        st.markdown(items)


def table(frame: pd.DataFrame, digits: int = 4) -> None:
    """A plain table that a screen reader can follow. Numbers get sensible digits, and gaps a dash."""

    def cell(value: object) -> str:
        if isinstance(value, float):
            return "–" if np.isnan(value) else "∞" if np.isinf(value) else number(value, digits)
        text = str(value)
        return html.escape(text.removesuffix(" 00:00:00") if isinstance(value, pd.Timestamp) else text)

    head = "".join(f'<th scope="col">{cell(name)}</th>' for name in frame.columns)
    body = "".join(
        "<tr>" + "".join(f"<td>{cell(value)}</td>" for value in row) + "</tr>"
        for row in frame.itertuples(index=False)
    )
    st.html(
        f'<div class="lr-table" tabindex="0">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def chart(figure: Json, summary: str) -> None:
    st.plotly_chart(figure, config={"displayModeBar": False}, alt=summary)
