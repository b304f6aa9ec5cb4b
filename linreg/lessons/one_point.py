"""How far one point can pull a fit.

Every fit here is linear in a point's height. So two fits for each place that a point can have
across the chart are all that the player needs to follow a drag.
"""

from dataclasses import dataclass
from uuid import uuid4

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.design import Design, prepare
from linreg.design.recipe import Recipe
from linreg.explain import lessons
from linreg.figures.diagram import CIRCLE, Chart, diagram
from linreg.figures.fit_panel import sample_note
from linreg.figures.packing import pack
from linreg.figures.show import Show
from linreg.figures.style import BEST, HEIGHTS, MUTED, POINTS, RUN, Json, axis_of, key_entry, padded
from linreg.lessons.data import line_of
from linreg.statistics.profiles import sample_of

ROWS, DEGREE, STRENGTH = 20, 7, 0.05
_PLACES, _CURVE = 45, 90
# Room to the right of the data, as a share of its width, for a point with leverage.
_FAR_OUT = 0.45


@dataclass(frozen=True, eq=False)
class Cloud:
    """A copy of a few rows, in shares of the chart."""

    x: Floats
    y: Floats

    def curves(self, grid: Floats) -> Floats:
        """The straight line, the wiggly curve, and that curve under a ridge penalty, a column each."""
        wiggly = prepare(pd.DataFrame({"x": self.x, "y": self.y}), Recipe("y", ("x",), degree=DEGREE))
        steadied = Problem(wiggly, CostSettings(penalty="ridge", strength=STRENGTH)).best_working
        straight = np.pad(wiggly.lowered(1)[0].least_squares, (0, DEGREE - 1))
        return wiggly.terms.expand([grid]) @ np.column_stack([straight, wiggly.least_squares, steadied])

    def with_point(self, row: int, x: float, y: float) -> "Cloud":
        """With this row moved, or added if there is no such row yet."""
        others = np.arange(len(self.x)) != row
        return Cloud(np.append(self.x[others], x), np.append(self.y[others], y))


def one_point(design: Design | None, with_points: bool = True) -> Show:
    line, example = line_of(design)
    sample = sample_of(line, ROWS)
    x, y = sample.values[0], sample.target
    if not np.ptp(x) or not np.ptp(y):
        return one_point(None, with_points)
    chart = Chart(padded(x.min(), x.max() + _FAR_OUT * np.ptp(x), 0.03), padded(y.min(), y.max(), 0.45))
    cloud, grid = Cloud(*chart.shares(x, y).T), np.linspace(0, 1, _CURVE)
    before, within = cloud.curves(grid), (cloud.x.min() <= grid) & (grid <= cloud.x.max())
    middle, spread = cloud.x.mean(), cloud.x.std()

    def weights(curves: Floats) -> Floats:
        """The straight line's tilt and height, on the scale of the original points, whose bowl is round."""
        tilt = curves[-1, 0] - curves[0, 0]
        return np.array([tilt * spread, curves[0, 0] + tilt * middle])

    places = [(len(x), place) for place in np.linspace(0.02, 0.98, _PLACES)]
    places += [*enumerate(cloud.x)] if with_points else []
    fits = np.array(
        [[cloud.with_point(*place, height).curves(grid) for height in (0, 1)] for place in places]
    )
    optima = np.array([[weights(curves) for curves in pair] for pair in fits])
    half = 1.25 * np.abs(optima - weights(before)).max()
    floor = Chart(*((weight - half, weight + half) for weight in weights(before)))

    def rim(row: int, place: float) -> Floats:
        """A contour of the cost about its optimum. Its shape depends on where the points are across."""
        across = (cloud.with_point(row, place, 0).x - middle) / spread
        terms = np.column_stack([across, np.ones(len(across))])
        return 0.6 * CIRCLE @ np.linalg.inv(np.linalg.cholesky(terms.T @ terms / len(terms)))

    handles = [
        {
            "x": float(place),
            "row": row,
            # At height 0, and then the gain for each unit of height.
            "curves": pack(np.hstack([low, high - low])),
            "optimum": floor.shares(*optimum.T).tolist(),
            "rim": pack(rim(row, place)),
        }
        for (row, place), (low, high), optimum in zip(places, fits, optima, strict=True)
    ]
    # It opens with a point added low down, where the wiggly curve has least to hold it.
    inside = [i for i, (_, place) in enumerate(places[:_PLACES]) if cloud.x.min() < place < cloud.x.max()]
    first = max(inside, key=lambda i: np.abs(fits[i, 1] - fits[i, 0])[within, 1].max())
    height = 0.08 if np.interp(places[first][1], grid, before[:, 0]) > 0.5 else 0.92

    axes = [axis_of(line.terms.inputs[0], chart.across), axis_of(line.target, chart.up)]
    unit, was = Chart((0, 1), (0, 1)), key_entry("before", MUTED, "dashed")
    ghosts = [unit.mark("line", grid, curve, MUTED, dashed=True) for curve in before.T[:2]]
    pulled = [{"kind": "pulled", "curve": i, "colour": colour} for i, colour in enumerate((RUN, RUN, BEST))]
    held = {"kind": "held", "colour": POINTS}
    bare: list[Json] = [axis | {"tickvals": []} for axis in floor.axes("line's tilt", "line's height")]
    return Show(
        id=uuid4().hex,
        layout="row",
        introduction=lessons.of_one_point(example or sample_note(line.count, len(x)), with_points),
        panels=[
            diagram("Straight line", "The line, with one point to drag.", axes, ghosts[0], pulled[0], held)
            | {"key": [was]},
            diagram(
                "Its bowl, from above", "The cost's contours.", bare, {"kind": "bowl", "colours": HEIGHTS}
            )
            | {"square": True},
            diagram(
                "Wiggly curve",
                "A flexible curve, with one point to drag.",
                axes,
                ghosts[1],
                *pulled[1:],
                held,
            )
            | {"key": [was, key_entry("with a penalty", BEST)]},
        ],
        tracks=[],
        shown=[],
        pull={
            "points": pack(np.column_stack([cloud.x, cloud.y])) if with_points else None,
            "before": pack(np.column_stack([grid, within, before])),
            "handles": handles,
            "places": _PLACES,
            "first": [first, height],
            "text": lessons.PULLED,
        },
    )
