"""The race, the sweep and the two scalings, each with sentences made from the runs themselves."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from uuid import uuid4

import pandas as pd

from linreg.cost.problem import Problem
from linreg.descent.dial import Dial
from linreg.descent.race import Entrant, tuned_solvers, winners
from linreg.descent.runs import Run
from linreg.descent.settings import RATES
from linreg.design.design import design_of
from linreg.errors import InputError
from linreg.explain import formulas, races
from linreg.explain.landscape import RAVINE
from linreg.explain.runs import result
from linreg.figures.descent_show import Stage, View
from linreg.figures.show import Panel, Show, Track
from linreg.figures.style import Json, padded, series, titled
from linreg.figures.surface_panel import surface_panel
from linreg.figures.tracks import LossView, tracks
from linreg.options import OneOf, Options, Several, option
from linreg.wording import number

MAX_RACERS = 5
_TOPICS = {"weight": "One weight", "penalty": "Ridge or lasso", "point": "One point", "valley": "One valley"}
# In a ravine with this ratio of curvatures, hardly any solver arrives while someone watches.
_HOPELESS = 1e5


@dataclass(frozen=True)
class LabView(Options):
    """Which lesson is shown, and what races in it. With no `rates`, the dial's presets do.

    `topic` is the one on the Lessons page, and `heavy` gives momentum to the balls of its valleys.
    `story` is the one on Present.
    """

    lesson: str = option(
        "race", OneOf({"weight": "One weight", "race": "Race", "sweep": "Sweep", "scale": "Why scale?"})
    )
    racers: str = option("rates", OneOf({"rates": "Rates", "solvers": "Solvers"}))
    rates: tuple[float, ...] = option((), Several(RATES))
    topic: str = option("weight", OneOf(_TOPICS))
    heavy: bool = False
    story: str = option("found", OneOf({"found": "What we found", "learns": "How it learns"}))


@dataclass(frozen=True, eq=False)
class Lesson:
    show: Show
    table: pd.DataFrame | None = None


class SweepPanel(Panel):
    stops: list[list[float]]
    cliff: float | None


def _race_show(
    entrants: Sequence[Entrant], found: Sequence[Track], caption: str, panels: list[Panel]
) -> Show:
    first = winners(entrants)
    decided = first[0].run.length if first else max(entrant.run.length for entrant in entrants)
    return Show(
        id=uuid4().hex,
        layout="row",
        caption=caption,
        standings={
            "before": races.UNDECIDED,
            "step": decided,
            "after": races.standings(entrants),
            "sign": "converged" if first else "unfinished",
        },
        panels=panels,
        tracks=[
            track | {"label": entrant.label, "result": result(entrant.run), "colour": series(i)}
            for i, (track, entrant) in enumerate(zip(found, entrants, strict=True))
        ],
        shown=list(range(len(entrants))),
        formulas=[formulas.update(one.problem, one.settings, one.label, i) for i, one in enumerate(entrants)],
    )


def race_rates(stage: Stage, rates: Sequence[float]) -> Lesson:
    dial = stage.dial
    if not rates:
        panels = [surface_panel(stage.surface), stage.fit_view(detailed=False).panel("Best fit")]
        caption = "Pick or type the rates to race in the box above."
        return Lesson(Show(id=uuid4().hex, layout="row", caption=caption, panels=panels, tracks=[], shown=[]))
    entrants = [
        Entrant(f"Rate {number(rate, 6)}", stage.problem, dial.settings, dial.run_at(rate))
        for rate in sorted(rates)[:MAX_RACERS]
    ]
    return _race(stage, entrants, races.of_rates(dial))


def race_solvers(stage: Stage) -> Lesson:
    entrants = tuned_solvers(stage.problem, stage.settings)
    return _race(stage, entrants, races.of_solvers(entrants))


def _race(stage: Stage, entrants: Sequence[Entrant], caption: str) -> Lesson:
    runs, fit = [entrant.run for entrant in entrants], stage.fit_view(detailed=False)
    loss = LossView.of(stage.problem, runs[0], max(run.length for run in runs), logarithmic=True)
    panels = [surface_panel(stage.surface), fit.panel("Fitted lines"), loss.panel()]
    show = _race_show(entrants, tracks(runs, stage.surface, fit, loss), caption, panels)
    return Lesson(show | {"layout": "main", "start": stage.starting}, races.table(entrants))


def way_to_a_ravine(problem: Problem) -> Json | None:
    """A change of choices that was tried and gives a ravine. None if this is one, or none does."""

    def is_ravine(other: Problem) -> bool:
        return other.curvature_ratio > RAVINE

    design, settings = problem.design, problem.settings
    with suppress(InputError):
        if is_ravine(problem):
            return None
        raw = Problem(design, replace(settings, scaling="none"))
        if is_ravine(raw) and raw.curvature_ratio < _HOPELESS:
            return {"scaling": "none"}
        if is_ravine(Problem(design_of(design.rows, replace(design.recipe, degree=4)), settings)):
            return {"degree": 4}
    return None


def sweep(stage: Stage, rate: float | None) -> Lesson:
    show = stage.show(rate, tested="none")
    return Lesson(
        show
        | {
            "id": f"sweep {stage.id}",
            "layout": "row",
            "introduction": "",
            "caption": races.of_sweep(stage.dial),
            "equation": None,
            "score": None,
            "panels": [_sweep_panel(stage.dial), show["panels"][0]],
        }
    )


def _sweep_panel(dial: Dial) -> SweepPanel:
    most = max(dial.settings.steps or 0, 2)
    x_span, y_span = (
        padded(math.log10(dial.rates[0]), math.log10(dial.rates[-1]), 0.03),
        padded(0, math.log10(most) * 1.15),
    )

    def across(rate: float) -> float:
        return (math.log10(rate) - x_span[0]) / (x_span[1] - x_span[0])

    def up(run: Run) -> float:
        level = math.log10(most) * 1.1 if run.outcome == "diverged" else math.log10(max(run.length, 1))
        return (level - y_span[0]) / (y_span[1] - y_span[0])

    powers = [10**power for power in range(len(str(most)))]
    return {
        "kind": "sweep",
        "title": "Steps to arrive at each rate",
        "note": "pick a point; ○ ran out of steps, × diverged",
        "summary": races.of_sweep(dial),
        "axes": [
            titled("learning rate", type="log", range=list(x_span), dtick=1, exponentformat="e"),
            titled(
                "steps", type="log", range=list(y_span), tickvals=powers, ticktext=[number(p) for p in powers]
            ),
        ],
        "stops": [[across(rate), up(run)] for rate, run in zip(dial.rates, dial.runs, strict=True)],
        "cliff": across(dial.limit) if dial.limit else None,
    }


def why_scale(stage: Stage) -> Lesson:
    """The chosen solver on raw and on scaled terms, each at the rate that is just right for it."""
    design, cost = stage.problem.design, stage.problem.settings
    scalings = {"Raw": "none", "Scaled": "range" if cost.scaling == "range" else "standard"}
    settings, view = stage.settings, View(zeros=stage.view.zeros)
    entrants, found = [], []
    panels: list[Panel] = []
    for place, (name, scaling) in enumerate(scalings.items()):
        side = Stage(design, replace(cost, scaling=scaling), settings, view)
        dial, run = side.dial, side.dial.right
        # Both sides get the steps that the raw one is allowed.
        settings = replace(settings, steps=dial.settings.steps)
        entrants.append(Entrant(name, side.problem, dial.settings, run))
        panels.append(
            surface_panel(side.surface, name + (f": rate limit {number(dial.limit)}" if dial.limit else ""))
        )
        found.append(tracks([run], side.surface, side.fit, side.loss)[0] | {"surface": place})
    return Lesson(_race_show(entrants, found, races.of_scalings(entrants[0]), panels), races.table(entrants))
