"""The player's cost surface. It is drawn in box coordinates, with real values only on the ticks."""

import numpy as np

from linreg.arrays import Floats
from linreg.cost.surface import Surface
from linreg.figures.packing import Packed, pack
from linreg.figures.show import Panel
from linreg.figures.style import HEIGHTS, plain, round_ticks
from linreg.wording import number


class SurfacePanel(Panel):
    mirror: list[int]
    width: float
    colours: object
    lines: Packed
    heights: Packed
    shades: Packed
    creases: list[Packed]


def heights(surface: Surface, gaps: Floats) -> Floats:
    """0 at the optimum and 1 at the surface's highest point."""
    return gaps / surface.gaps.max()


def axis_titles(surface: Surface) -> list[str]:
    problem = surface.problem
    if not surface.pair:
        return ["steepest direction", "towards the start"]
    scaled = "" if problem.scaling == "none" else " (scaled)"
    names = [
        "slope" if problem.size == 2 and j and problem.names[0] == "intercept" else problem.names[j]
        for j in surface.pair
    ]
    return [
        *((name if len(name) < 19 else name[:17] + "…") + scaled for name in names),
        "(no second weight)",
    ][:2]


def about(surface: Surface) -> str:
    """What kind of view this is."""
    size = surface.problem.size
    if surface.kind == "plane":
        return f"a cut through {size} dimensions; the ball is at its true cost"
    if surface.kind == "slice":
        return f"a slice: the other {size - 2} of {size} weights stay at their best"
    return "dashed: the penalty's crease" if any(crease is not None for crease in surface.creases) else ""


def surface_panel(
    surface: Surface, title: str = "Cost surface", plain_axes: list[str] | None = None
) -> SurfacePanel:
    """`plain_axes` replaces the three axes' titles and hides their numbers."""
    lowest, top = surface.problem.best_cost, float(surface.gaps.max())
    spans = [
        round_ticks(centre - half, centre + half, (-1, 1))
        for centre, half in zip(surface.centre, surface.half, strict=True)
    ] + [round_ticks(lowest, lowest + top, (0, 1), 4)]
    axes = [
        {**span, "title": {"text": plain(text)}} | ({"showticklabels": False} if plain_axes else {})
        for span, text in zip(spans, plain_axes or [*axis_titles(surface), "cost"], strict=True)
    ]
    creases = []
    for axis, crease in enumerate(surface.creases):
        if crease is not None:
            points = np.insert(surface.lines[1 - axis][:, None], axis, crease, axis=1)
            creases.append(
                pack(
                    np.column_stack([points, heights(surface, surface.problem.gap(surface.weights(points)))])
                )
            )
    return {
        "kind": "surface",
        "title": title,
        "note": "" if plain_axes else about(surface),
        "summary": f"{title}: a bowl whose lowest point, the best fit, has cost {number(lowest, 4)}.",
        "axes": axes,
        # The 3D view is mirrored so that the ball starts on the far wall, which faces the viewer.
        "mirror": [-1 if surface.start[0] > 0 else 1, -1 if surface.start[1] < 0 else 1, 1],
        "width": 1.2 if plain_axes else 1,
        "colours": HEIGHTS,
        "lines": pack(surface.lines.T),
        "heights": pack(heights(surface, surface.gaps)),
        # Colours and contours follow the distance from the optimum, so the rings are evenly spaced.
        "shades": pack(np.sqrt(np.maximum(heights(surface, surface.gaps), 0))),
        "creases": creases,
    }
