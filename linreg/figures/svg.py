"""A diagram's still marks as SVG, which prints sharply and needs no script."""

from html import escape
from textwrap import wrap

import numpy as np

from linreg.arrays import Floats
from linreg.figures.diagram import DiagramPanel
from linreg.figures.packing import unpack
from linreg.figures.style import Json

_EM, _LETTER, _INK, _GRID = 11, 6.6, "#22252b", "#e3e5e8"


def _text(x: float, y: float, text: str, anchor: str = "middle", turn: int = 0) -> str:
    place = f"translate({x:.1f} {y:.1f}) rotate({turn})"
    return f'<text transform="{place}" dy="0.35em" text-anchor="{anchor}">{escape(text)}</text>'


def _mark(mark: Json, places: Floats) -> str:
    colour, points = mark["colour"] or _INK, " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    if mark["kind"] == "line":
        style = f'stroke-width="{0.6 * mark["width"]}"' + ' stroke-dasharray="4 3"' * mark.get(
            "dashed", False
        )
        return f'<polyline points="{points}" fill="none" stroke="{colour}" {style}/>'
    if mark["kind"] == "area":
        return f'<polygon points="{points}" fill="{colour}" opacity="{1 if mark.get("solid") else 0.2}"/>'
    if mark["kind"] == "text":
        return _text(places[0, 0], places[0, 1], mark["text"], "start")
    circles = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{8 * mark["size"]:.1f}"/>' for x, y in places)
    return f'<g fill="{colour}" fill-opacity="{mark["alpha"]}">{circles}</g>'


def _ticks(axis: Json) -> list[tuple[float, str]]:
    low, high = axis["range"]
    return [
        ((at - low) / (high - low), text) for at, text in zip(axis["tickvals"], axis["ticktext"], strict=True)
    ]


def _lines(text: str, room: float) -> list[str]:
    return wrap(text, max(4, int(room / _LETTER)), max_lines=2, placeholder="…")


def svg(panel: DiagramPanel, width: int, height: int) -> str:
    """Its axes must spell out their ticks, as `worded_axes` does."""
    across, up = panel["axes"]
    side = _lines(up["title"]["text"], height - 10)
    left = 8 + 1.2 * _EM * len(side) + _LETTER * max(map(len, up["ticktext"]), default=0)
    wide = width - left - 16
    foot, longest = _lines(across["title"]["text"], wide), max(map(len, across["ticktext"]), default=0)
    # Crowded numbers are thinned out, and crowded names stand on a slant.
    crowding = int(np.ceil((longest + 1) * _LETTER * len(across["ticktext"]) / wide)) or 1
    slanted = crowding > 1 and not across["showgrid"]
    below = 8 + (0.55 * _LETTER * longest + _EM if slanted else _EM * bool(longest))
    tall = height - 6 - 1.2 * _EM * len(foot) - (8 + _EM if slanted else below)
    bottom, parts = 4 + tall, []
    for share, text in _ticks(across)[:: 1 if slanted else crowding]:
        x = left + share * wide
        parts += [f'<path d="M{x:.1f} 4V{bottom:.1f}" stroke="{_GRID}"/>'] * across["showgrid"]
        parts.append(_text(x, bottom + 9, text, *(("end", -30) if slanted else ("middle", 0))))
    for share, text in _ticks(up):
        y = bottom - share * tall
        parts += [f'<path d="M{left:.1f} {y:.1f}h{wide:.1f}" stroke="{_GRID}"/>'] * up["showgrid"]
        parts.append(_text(left - 4, y, text, "end"))
    parts += [
        _text(left + wide / 2, bottom + below + (1.2 * i + 0.6) * _EM, text) for i, text in enumerate(foot)
    ]
    parts += [_text((1.2 * i + 0.6) * _EM, height / 2, text, turn=-90) for i, text in enumerate(side)]
    parts += [_mark(mark, unpack(mark["points"]) * [wide, -tall] + [left, bottom]) for mark in panel["marks"]]
    box = f"0 0 {width} {bottom + below + 1.2 * _EM * len(foot) + 2:.0f}"
    label = escape(panel["summary"])
    return f'<svg viewBox="{box}" role="img" aria-label="{label}" font-size="{_EM}">{"".join(parts)}</svg>'
