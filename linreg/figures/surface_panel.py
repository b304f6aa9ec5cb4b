"""The player's cost surface. Heights run from 0 at the optimum to 1 at the rim; the ticks are real."""

import numpy as np

from linreg.arrays import Floats
from linreg.cost.surface import SPOKES, Surface
from linreg.explain import landscape
from linreg.figures.packing import Packed, pack
from linreg.figures.show import Panel
from linreg.figures.style import HEIGHTS, Json, plain, round_ticks
from linreg.wording import number

# The floor lies this far below the bowl, so that its contours show.
_FLOOR = -0.35


class SurfacePanel(Panel):
    # Signs for each axis that put the start on the far wall, which faces the viewer.
    mirror: list[int]
    colours: object
    # (x, y, height), ring after ring.
    rings: Packed
    spokes: int
    creases: list[Packed]


def placed(surface: Surface, weights: Floats, gaps: Floats) -> Floats:
    """Where the ball is drawn: always at its true cost."""
    return np.column_stack([surface.project(weights), gaps / surface.top])


def _floor_axes(surface: Surface) -> list[Json]:
    problem, rim = surface.problem, surface.rings[-1]
    scaled, axes = "" if problem.scaling == "none" else " (scaled)", []
    for i, span in enumerate(zip(rim.min(axis=0).tolist(), rim.max(axis=0).tolist(), strict=True)):
        if i < len(surface.pair):
            j = surface.pair[i]
            simple = problem.size == 2 and j and problem.design.terms.intercept
            title = (
                f"slope{scaled}"
                if simple
                else plain(problem.names[j], 22) + (": weight" if problem.basis.columns[j] else scaled)
            )
            low, high = problem.best_scaled[j] + surface.axes[i, j] * np.array(span)
            ticks = round_ticks(low, high, span, max(2, round(3.5 * (span[1] - span[0]))))
        else:
            title = "(no second weight)" if surface.pair else ["flattest way", "steepest way"][i]
            ticks = {"range": list(span), "tickvals": []}
        axes.append(ticks | {"title": {"text": title}})
    return axes


def surface_panel(
    surface: Surface, title: str = "Cost surface", plain_axes: list[str] | None = None
) -> SurfacePanel:
    """`plain_axes` replaces the three axes' titles and hides their numbers."""

    def drawn(points: Floats) -> Packed:
        return pack(np.column_stack([points, surface.gaps(points) / surface.top]))

    lowest, start = surface.problem.best_cost, surface.project(surface.home)
    costs = round_ticks(lowest, lowest + surface.top, (0, 1), 5)
    axes = [*_floor_axes(surface), costs | {"range": [_FLOOR, 1], "title": {"text": "cost"}}]
    for axis, text in zip(axes, plain_axes or [], strict=False):
        axis |= {"title": {"text": text}, "tickvals": []}
    return {
        "kind": "surface",
        "title": title,
        "note": "" if plain_axes else landscape.about(surface),
        "summary": f"{title}: {landscape.about(surface)}. Its lowest point has cost {number(lowest, 4)}.",
        "axes": axes,
        "mirror": [-1 if start[0] > 0 else 1, -1 if start[1] < 0 else 1, 1],
        "colours": HEIGHTS,
        "rings": drawn(surface.rings.reshape(-1, 2)),
        "spokes": SPOKES,
        "creases": [drawn(crease) for crease in surface.creases],
    }
