"""A panel that draws whatever marks it is given, and a knob that swaps them.

Marks are placed in shares of the axes. The kinds of mark are those in the player's `diagram_panel.js`.
"""

from dataclasses import dataclass
from typing import Any, NotRequired

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.figures.packing import pack
from linreg.figures.show import Panel
from linreg.figures.style import Json, round_ticks, titled

CIRCLE = np.array([[np.cos(angle), np.sin(angle)] for angle in np.linspace(0, 2 * np.pi, 73)])


class DiagramPanel(Panel):
    marks: list[Json]
    # Both axes are drawn equally long, so that a circle is round.
    square: NotRequired[bool]


@dataclass(frozen=True)
class Chart:
    """The span of each axis, which turns values into marks."""

    across: tuple[float, float]
    up: tuple[float, float]

    @property
    def sizes(self) -> Floats:
        return np.array([np.ptp(self.across), np.ptp(self.up)])

    def shares(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return (np.column_stack(np.broadcast_arrays(x, y)) - [self.across[0], self.up[0]]) / self.sizes

    def mark(self, kind: str, x: ArrayLike, y: ArrayLike, colour: str | None, **style: Any) -> Json:
        """A "line", "area", "dots", "diamonds" or "text". With no colour, that of the page's text."""
        return {"kind": kind, "points": pack(self.shares(x, y)), "colour": colour, **style}

    def axes(self, across: str, up: str) -> list[Json]:
        return [
            titled(text, **round_ticks(*span, (0, 1)))
            for text, span in ((across, self.across), (up, self.up))
        ]


def diagram(title: str, summary: str, axes: list[Json], *marks: Json, note: str = "") -> DiagramPanel:
    return DiagramPanel(kind="diagram", title=title, note=note, summary=summary, axes=axes, marks=[*marks])


def moving(kind: str, part: str, **style: Any) -> Json:
    """A "trail", "segment", "arrow", "sum" or "wave", drawn from this part of each playing track's frames."""
    return {"kind": kind, "part": part, **style}


def knob(name: str, stops: list[tuple[str, Json]], first: int) -> Json:
    """A slider. Each stop has a text, and the parts of the show that it replaces.

    Its "marks" hold a list for each diagram, drawn on top of that diagram's own.
    """
    return {
        "name": name,
        "stops": [{"text": text, "changes": changes} for text, changes in stops],
        "first": first,
    }
