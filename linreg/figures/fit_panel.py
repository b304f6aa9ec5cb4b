"""The player's picture of the data and the line. It is drawn in shares of its axes, from 0 to 1."""

from collections.abc import Callable
from typing import Literal, NotRequired

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.design.design import Design
from linreg.explain.words import PLAIN, Words
from linreg.figures.packing import Packed, pack
from linreg.figures.show import Panel
from linreg.figures.style import LEVELS, Json, axis_of, drawn_axis, padded, plain
from linreg.figures.worded_axes import worded_axis
from linreg.lazy import lazy
from linreg.statistics import profiles
from linreg.statistics.occurring import is_whole

# The axis reaches out to the starting line if the data keeps this share of it.
_DATA_SHARE = 0.45
_MOST_BASIS_CELLS = 75_000
_PLANE_LINES = 13
# From positions in the frame to what a person would call those rows.
RowNames = Callable[[Indices], list[str]]


class FitPanel(Panel):
    form: Literal["curve", "levels", "points"]
    # (across, up), then the level or the depth for a second feature.
    points: Packed | None
    # The best fit, and the shapes that a frame's amounts add to it.
    curve: Packed
    shapes: Packed
    ghost: bool
    # With a second feature the curve is several strands of equal length, one after another.
    strands: int
    levels: NotRequired[list[Json]]
    names: NotRequired[list[str]]
    # Curves that stand still, and the points to mark as unseen.
    lines: NotRequired[list[Json]]
    unseen: NotRequired[list[int]]


def sample_note(count: int, drawn: int, words: Words = PLAIN) -> str:
    return f"a sample of {drawn:,} of {words.rows(count)}" if drawn < count else ""


def jittered(design: Design, place: int, values: Floats) -> Floats:
    """A category's rows spread sideways, so that they do not hide each other."""
    if not design.terms.inputs[place].levels:
        return values
    return values + np.random.default_rng(0).uniform(-0.28, 0.28, len(values))


class FitView:
    """The curve along the input at `place`, or predicted against actual when that is None.

    A second input `beside` it gives a curve for each level of a category, or a sheet over a number.
    """

    def __init__(
        self,
        design: Design,
        best: Floats,
        place: int | None,
        start: Floats | None = None,
        most: int = profiles.PLOTTED_ROWS,
        beside: int | None = None,
        names: RowNames | None = None,
    ) -> None:
        self.design, self.best, self.place, self.beside, self.names = design, best, place, beside, names
        self.varied: dict[int, Floats] = {}
        if place is None:
            self.sample = profiles.sample_of(design, min(most, _MOST_BASIS_CELLS // design.terms.width))
            self.matrix, self.y = self.sample.matrix, self.sample.target
        else:
            self.sample, self.grid = profiles.sample_of(design, most), profiles.grid(design, place)
            self.varied = {place: self.grid}
            if beside is not None:
                lines = [self.grid, profiles.grid(design, beside)]
                if not design.terms.inputs[beside].levels:
                    lines = [np.linspace(line[0], line[-1], _PLANE_LINES) for line in lines]
                self.grid = lines[0]
                self.varied = dict(zip((place, beside), map(np.ravel, np.meshgrid(*lines)), strict=True))
            self.matrix = profiles.along(design, self.varied)
            self.y = profiles.adjusted(design, best, [*self.varied], self.sample)
        low, high = float(self.y.min()), float(self.y.max())
        # A wild stretch of curve between the points must not flatten them.
        curve = np.clip(self.matrix @ best, low - (high - low) / 4, high + (high - low) / 4)
        low, high = min(low, curve.min()), max(high, curve.max())
        if start is not None and place is not None:
            wide = np.concatenate([self.matrix @ start, [low, high]])
            if high - low >= _DATA_SHARE * np.ptp(wide):
                low, high = wide.min(), wide.max()
        self.y_span = self.x_span = padded(float(low), float(high))
        if place is not None:
            self.source = design.terms.inputs[place]
            flat = self.source.levels
            self.x_span = (-0.5, len(self.grid) - 0.5) if flat else padded(self.grid[0], self.grid[-1], 0.03)

    def across(self, values: Floats) -> Floats:
        return (values - self.x_span[0]) / (self.x_span[1] - self.x_span[0])

    def up(self, values: Floats) -> Floats:
        return (values - self.y_span[0]) / (self.y_span[1] - self.y_span[0])

    @lazy
    def _shapes(self) -> tuple[Floats, Floats]:
        """The few shapes that every curve here is a sum of, and what turns coefficients into them."""
        left, sizes, right = np.linalg.svd(
            self.matrix / (self.y_span[1] - self.y_span[0]), full_matrices=False
        )
        rank = max(1, int((sizes > 1e-13 * sizes[0]).sum()))
        return left[:, :rank], right[:rank].T * sizes[:rank]

    def amounts(self, working: Floats) -> Floats:
        """How much of each shape to add to the best curve to get these models' curves."""
        return (working - self.best) @ self._shapes[1]

    def worded_panel(self, words: Words, with_points: bool) -> FitPanel:
        """For a room. The design has one feature."""
        design, panel = self.design, self.panel("", with_points)
        across = worded_axis(self.source, self.x_span, words, whole=is_whole(design, 0))
        note = sample_note(design.count, len(self.y), words) if with_points else panel["note"]
        return panel | {"axes": [across, worded_axis(design.target, self.y_span, words)], "note": note}

    def panel(self, title: str = "Fitted line", with_points: bool = True) -> FitPanel:
        target, notes = self.design.target, [sample_note(self.design.count, len(self.y))]
        if self.place is None:
            title, what, x = "Predicted against actual", f"predicted {target.name}", self.matrix @ self.best
            x_axis, curve = axis_of(target, self.x_span, what), x
        else:
            what, x = self.source.name, jittered(self.design, self.place, self.sample.values[self.place])
            x_axis, curve = axis_of(self.source, self.x_span), self.varied[self.place]
            if len(self.design.terms.inputs) > len(self.varied):
                notes.insert(0, "points adjusted for the other features")
        notes = notes if with_points else ["the data points are left out of this copy"]
        panel: FitPanel = {
            "kind": "fit",
            "title": title,
            "note": "; ".join(filter(None, notes)),
            "summary": f"{title}: {target.name} against {what}, for {len(self.y):,} rows.",
            "axes": [x_axis, axis_of(target, self.y_span)],
            "form": "points" if self.place is None else "levels" if self.source.levels else "curve",
            "points": None,
            "curve": pack(np.column_stack([self.across(curve), self.up(self.matrix @ self.best)])),
            "shapes": pack(self._shapes[0]),
            "ghost": True,
            "strands": 1,
        }
        points = [self.across(x), self.up(self.y)]
        if self.beside is not None:
            second, values = self.design.terms.inputs[self.beside], self.sample.values[self.beside]
            panel["strands"] = len(curve) // len(self.grid)
            if second.levels:
                panel["levels"] = [
                    {"name": plain(name, 18), "colour": LEVELS[i]} for i, name in enumerate(second.levels)
                ]
                panel["note"] = "; ".join(filter(None, [f"coloured by {second.name}", panel["note"]]))
                points.append(values)
            else:
                depth = self.varied[self.beside][0], self.varied[self.beside][-1]
                panel["kind"], panel["title"] = "plane", "Fit in 3D"
                spans = (self.source, self.x_span), (second, depth), (target, self.y_span)
                panel["axes"] = [drawn_axis(source, span, (0, 1)) for source, span in spans]
                points.append((values - depth[0]) / (depth[1] - depth[0]))
        if with_points:
            panel["points"] = pack(np.column_stack(points))
            if self.names:
                panel["names"] = self.names(self.design.rows.positions(self.sample.chosen))
        return panel
