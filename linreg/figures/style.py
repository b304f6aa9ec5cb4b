"""What every picture shares: colours, axes and the escaping of users' text."""

import math
import re
from typing import Any

import numpy as np

from linreg.arrays import AnyArray, Floats
from linreg.design.inputs import Input
from linreg.wording import number, round_step, shortened

Json = dict[str, Any]

# Each colour means one thing everywhere, and has a contrast of 3 or more on both backgrounds.
RUN, BEST, POINTS, UNSEEN, MUTED = "#E8590C", "#0C9A73", "#5B84B1", "#C2409A", "#868B94"
SERIES = ["#1C7ED6", RUN, UNSEEN, "#A88400", "#845EF7", "#0B8FA5"]
ZONES = {"slow": MUTED, "good": BEST, "nearest": BEST, "overshooting": "#B98300", "diverging": "#E03131"}
LEVELS = ["#1C7ED6", "#A88400", "#845EF7", "#0B8FA5", "#A8553A", "#6B8E23"]
HEIGHTS = [[0, "#3F5F8A"], [0.5, "#8FA9C9"], [1, "#DCE6F2"]]
_MARKUP = re.compile(r"(?<=<)(?=\S)|(?<=&)(?=#?\w+;)|(?<=%)(?=\{)")


def series(place: int) -> str:
    """Past the palette its colours repeat, and a racer's number tells it apart."""
    return SERIES[place % len(SERIES)]


def plain(text: object, most: int = 48) -> str:
    """Text for a Plotly label, which would otherwise read it as HTML or a template.

    A space of no width breaks the markup. Entities would too, but 3D labels show them as they are.
    """
    return _MARKUP.sub("\u200b", shortened(str(text), most))


def titled(text: str, **axis: Any) -> Json:
    return {"title": {"text": plain(text), "standoff": 10}, "automargin": True, "zeroline": False, **axis}


def figure(traces: list[Json], across: Json, up: Json, height: int = 360, **layout: Any) -> Json:
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    margin = {"l": 10, "r": 10, "t": 30, "b": 10}
    return {
        "data": traces,
        "layout": {
            "xaxis": across,
            "yaxis": up,
            "height": height,
            "legend": legend,
            "margin": margin,
            **layout,
        },
    }


def dots(x: AnyArray, y: AnyArray, **marker: Any) -> Json:
    marker = {"color": POINTS, "size": 7 if len(x) < 500 else 4, "opacity": 0.6, **marker}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "marker": marker,
        "showlegend": False,
        "hoverinfo": "x+y",
    }


def key_entry(label: str, colour: str, style: str = "solid") -> Json:
    """One entry in a player panel's key: a "solid" or "dashed" line, a "dot" or a "diamond"."""
    return {"label": label, "colour": colour, "style": style}


def padded(low: float, high: float, share: float = 0.05) -> tuple[float, float]:
    room = share * (high - low) or 0.1 * abs(high) or 1.0
    return float(low - room), float(high + room)


def on_axis(source: Input, values: Floats) -> AnyArray:
    """Encoded values as Plotly wants them. It would read a date as a number in the viewer's time zone."""
    return np.datetime_as_string(source.cells(values), "ms") if source.clock else source.decode(values)


def axis_of(source: Input, span: tuple[float, float] | None = None, title: str | None = None) -> Json:
    """An axis in the user's units on which the encoded values are evenly spaced."""
    axis = titled(title or str(source.name), exponentformat="e", separatethousands=False)
    if source.levels:
        labels = [plain(level, 18) for level in source.levels]
        axis |= {"tickvals": list(range(len(labels))), "ticktext": labels, "showgrid": False}
    elif source.clock:
        axis["type"] = "date"
    elif source.logged:
        low, high = span or (source.low, source.high)
        axis |= {"type": "log"} | _log_ticks(low, high)
        return axis | ({"range": [low / math.log(10), high / math.log(10)]} if span else {})
    elif max(abs(source.low), abs(source.high)) >= 1e4:
        axis["tickformat"] = "~s" if 1e6 <= max(abs(source.low), abs(source.high)) < 1e9 else ",~g"
    return axis | ({"range": on_axis(source, np.array(span)).tolist()} if span else {})


def drawn_axis(source: Input, span: tuple[float, float], drawn: tuple[float, float]) -> Json:
    """An axis that the player draws itself, on which `span` runs over `drawn`."""
    ticks = round_ticks(*span, drawn, 4)
    if source.logged or source.clock:
        values = np.array([source.nearest_shown(value) for value in np.linspace(*span, 7)[1::2]])
        ticks |= {
            "tickvals": np.interp(values, span, drawn).tolist(),
            "ticktext": [*map(source.text, values)],
        }
    return ticks | {"title": {"text": plain(source.name, 28)}}


def _log_ticks(low: float, high: float) -> Json:
    decades = (high - low) / math.log(10)
    if not 1 <= decades <= 8:
        return {}
    powers = range(math.floor(low / math.log(10)), math.ceil(high / math.log(10)) + 1)
    ticks = [lead * 10.0**power for power in powers for lead in ((1, 3) if decades < 3.5 else (1,))]
    return {"tickvals": ticks, "ticktext": [number(tick) for tick in ticks]}


def _short(tick: float, digits: int, step: float) -> str:
    for size, suffix in ((1e9, "bn"), (1e6, "M"), (1e3, "k")):
        if size <= step < 1e12 and tick:
            return number(tick / size, digits) + suffix
    return number(tick, digits)


def round_ticks(low: float, high: float, span: tuple[float, float], most: int = 5) -> Json:
    """Round values from `low` to `high`, for an axis that really runs over `span`."""
    rough = (high - low) / most
    if not rough > 0:
        return {"range": list(span), "tickvals": []}
    step = round_step(rough)
    ticks = np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step
    digits = min(15, 2 + math.ceil(math.log10(max(abs(low), abs(high)) / step)))
    places = span[0] + (ticks - low) / (high - low) * (span[1] - span[0])
    return {
        "range": list(span),
        "tickvals": places.tolist(),
        "ticktext": [_short(tick, digits, step) for tick in ticks],
    }
