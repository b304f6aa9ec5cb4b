"""The pictures of what a model found. The story and the printed report draw the same ones."""

from dataclasses import dataclass

import numpy as np

from linreg.analysis import Analysis
from linreg.arrays import Floats
from linreg.design.design import Design
from linreg.explain.findings import Findings
from linreg.figures.diagram import Chart, DiagramPanel, diagram
from linreg.figures.fit_panel import jittered
from linreg.figures.style import BEST, MUTED, POINTS, UNSEEN, Json, key_entry, padded
from linreg.figures.worded_axes import ticked, worded_axis
from linreg.statistics import occurring, patterns, profiles
from linreg.statistics.support import sample_within

STORY_POINTS = 600
MOST_LEVELS, _MOST_BARS = 8, 9


def findings_of(model: Analysis) -> Findings:
    return Findings(model.problem, model.holdout, model.cross_validate(), model.words)


def cloud(chart: Chart, x: Floats, y: Floats, colour: str) -> Json:
    size = float(np.clip(1.05 / max(len(x), 1) ** 0.3, 0.11, 0.32))
    return chart.mark("dots", x, y, colour, size=size, alpha=0.7)


def sampled(found: Findings, drawn: int, count: int) -> str:
    return f"{drawn:,} of {found.words.rows(count)}" if drawn < count else found.words.rows(count)


@dataclass(frozen=True, eq=False)
class Across:
    """One feature laid across a chart: a number's `values`, or some of a category's levels side by side."""

    design: Design
    place: int
    values: Floats

    @property
    def levels(self) -> tuple[str, ...]:
        return self.design.terms.inputs[self.place].levels

    @property
    def span(self) -> tuple[float, float]:
        return (
            (-0.5, len(self.values) - 0.5) if self.levels else padded(self.values[0], self.values[-1], 0.03)
        )

    def at(self, values: Floats) -> Floats:
        return np.searchsorted(self.values, values).astype(float) if self.levels else values

    def axis(self, found: Findings) -> Json:
        source = self.design.terms.inputs[self.place]
        if not self.levels:
            whole = occurring.is_whole(self.design, self.place)
            return worded_axis(source, self.span, found.words, whole=whole)
        some = f" ({len(self.values)} of {len(self.levels)})" * (len(self.values) < len(self.levels))
        names = {float(i): source.text(value) for i, value in enumerate(self.values)}
        return ticked(found.label(self.place) + some, self.span, names, grid=False)

    def pieces(self, heights: Floats) -> list[tuple[Floats, Floats]]:
        """A curve through these heights, or a short level line for each."""
        if not self.levels:
            return [(self.values, heights)]
        return [(i + np.array([-0.36, 0.36]), np.full(2, height)) for i, height in enumerate(heights)]

    def curve(self, chart: Chart, heights: Floats) -> list[Json]:
        width = 1.5 if len(heights) > 200 else 4
        return [chart.mark("line", x, y, BEST, width=width) for x, y in self.pieces(heights)]


def spread_of_target(found: Findings) -> DiagramPanel:
    design = found.problem.design
    counts, edges = np.histogram(design.heights(), int(np.clip(design.count**0.5, 3, 24)))
    chart = Chart(padded(edges[0], edges[-1], 0.03), (0, 1.05 * counts.max()))
    bars = [
        chart.mark("area", edges[[i, i, i + 1, i + 1]], [0, count, count, 0], POINTS)
        for i, count in enumerate(counts)
    ]
    ticks = {float(count): f"{count:,}" for count in (0, counts.max())}
    axes = [
        worded_axis(design.target, chart.across, found.words),
        ticked(found.words.plural, chart.up, ticks),
    ]
    return diagram("", f"How {found.target} is spread over the {found.words.plural}.", axes, *bars)


def _bars(title: str, summary: str, bars: list[tuple[str, float, str, str]]) -> DiagramPanel:
    """Each bar has a name, a length, a colour and a remark at its end."""
    longest = max(length for _, length, _, _ in bars) or 1.0
    room = max(0.5, (5 - len(bars)) / 2)
    chart, marks = Chart((0, 1.35 * longest), (1 - len(bars) - room, room)), []
    for i, (_, length, colour, remark) in enumerate(bars):
        heights = np.array([-0.3, -0.3, 0.3, 0.3]) - i
        marks.append(chart.mark("area", [0, length, length, 0], heights, colour, solid=True))
        marks.append(chart.mark("text", [length + 0.015 * longest], [-i], None, text=remark, align=-1))
    names = {-float(i): name for i, (name, *_) in enumerate(bars)}
    up = ticked("", chart.up, names, grid=False) | {"ticklabelstandoff": 8}
    return diagram("", summary, [ticked(title, chart.across, {}), up], *marks)


def importance(found: Findings) -> DiagramPanel:
    bars = [
        (found.label(effect.place), effect.importance, BEST, "")
        if effect in found.telling
        else (found.label(effect.place), effect.importance, MUTED, "no clear effect")
        for effect in found.effects[:_MOST_BARS]
    ]
    more = f"the first {_MOST_BARS} of {len(found.effects)}" * (len(found.effects) > _MOST_BARS)
    return _bars("how far the predictions move without it", found.ranking, bars) | {"note": more}


def effect(found: Findings, place: int, with_points: bool) -> DiagramPanel:
    design, working = found.problem.design, found.problem.best_working
    span, sample = occurring.populated(design, place), profiles.sample_of(design, STORY_POINTS)
    values = occurring.traced(design, place, span, place == found.time)
    heights = profiles.along(design, {place: values}) @ working
    if design.terms.inputs[place].levels:
        # The baseline and the largest differences from it, which the sentence names.
        furthest = np.argsort(-np.abs(heights[1:] - heights[0]), kind="stable")[: MOST_LEVELS - 1] + 1
        shown = np.sort([0, *furthest])
        values, heights = values[shown], heights[shown]
        sample = profiles.sample_at(design, sample.chosen[np.isin(sample.values[place], values)])
    else:
        sample = sample_within(design, sample, place, span)
    across, y = Across(design, place, values), profiles.adjusted(design, working, [place], sample)
    seen = np.concatenate([heights, y])
    chart = Chart(across.span, padded(seen.min(), seen.max()))
    x = jittered(design, place, across.at(sample.values[place]))
    several = len(found.effects) > 1
    key = [key_entry("the model" + ", with the other columns typical" * several, BEST)]
    dots = key_entry(sampled(found, len(y), design.count) + ", adjusted to match" * several, POINTS, "dot")
    return diagram(
        "",
        f"{found.target} against {found.label(place)}.",
        [across.axis(found), worded_axis(design.target, chart.up, found.words)],
        *[cloud(chart, x, y, POINTS)] * with_points,
        *across.curve(chart, heights),
    ) | {"key": key + [dots] * with_points}


def accuracy(found: Findings, with_points: bool) -> list[DiagramPanel]:
    """Predicted against actual for the model and for guessing; without points, their typical misses."""
    validation, words = found.validation, found.words
    design, errors = validation.design, (validation.rmse, validation.baseline_rmse)
    contenders = [*zip(("The model", "Guessing"), errors, (UNSEEN, MUTED), strict=True)]
    if not with_points:
        bars = [(name, error, colour, found.miss(error)) for name, error, colour in contenders]
        return [_bars(f"typical miss on unseen {words.plural}", found.accuracy, bars)]
    drawn = np.sort(np.random.default_rng(0).permutation(validation.rows)[:STORY_POINTS])
    actual = design.heights()[validation.chosen[drawn]]
    guesses = actual - validation.residuals[drawn], patterns.guesses(validation)[drawn]
    # One wild prediction must not flatten the rest, so it is drawn at the edge.
    low, high = padded(actual.min(), actual.max(), 0.5)
    guesses = guesses[0].clip(low, high), guesses[1].clip(low, high)
    span = padded(np.min([actual, *guesses]), np.max([actual, *guesses]), 0.03)
    chart = Chart(span, span)
    axes = [worded_axis(design.target, span, words, lead) for lead in ("actual ", "predicted ")]
    dots = sampled(found, len(drawn), validation.rows) + ", unseen"
    return [
        diagram(
            f"{name}: typically off by {found.miss(error)}",
            f"{name}: predicted against actual {found.target}.",
            axes,
            chart.mark("line", span, span, None, width=1.5, dashed=True),
            cloud(chart, actual, predicted, colour),
        )
        | {"key": [key_entry(dots, colour, "dot"), key_entry("a perfect prediction", "inherit", "dashed")]}
        for (name, error, colour), predicted in zip(contenders, guesses, strict=True)
    ]
