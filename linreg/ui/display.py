"""Putting text and tables on a page, with the user's text kept as text."""

import html
import re
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
import streamlit as st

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


def code(text: str) -> None:
    """Streamlit's own block loads a 1.5 MB syntax highlighter."""
    st.html(f'<pre class="lr-code" tabindex="0">{html.escape(text)}</pre>')


def scores(values: Mapping[str, str]) -> None:
    pairs = (
        f"<div><dt>{html.escape(name)}</dt><dd>{html.escape(text)}</dd></div>"
        for name, text in values.items()
    )
    st.html(f'<dl class="lr-scores">{"".join(pairs)}</dl>')


def _bars(counts: list[int]) -> str:
    pitch, top = 100 / max(len(counts), 1), max(counts, default=0) or 1
    corners = []
    for place, count in enumerate(counts):
        left, right = place * pitch, (place + 0.85) * pitch
        # However rare, a value leaves a mark.
        height = 100 - max(100 * count / top, 5 * (count > 0))
        corners += [(left, 100.0), (left, height), (right, height), (right, 100.0)]
    outline = ",".join(f"{x:.1f}% {y:.0f}%" for x, y in corners or [(0.0, 0.0)])
    return f'<span class="lr-bars" style="clip-path:polygon({outline})"></span>'


def table(frame: pd.DataFrame, digits: int = 4) -> None:
    """A plain table that a screen reader can follow.

    Numbers get sensible digits, gaps a dash, and a list of counts is drawn as bars.
    """

    def cell(value: object) -> str:
        if isinstance(value, float):
            return "–" if np.isnan(value) else "∞" if np.isinf(value) else number(value, digits)
        if isinstance(value, list):
            return _bars(value)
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
