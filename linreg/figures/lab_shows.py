"""The three lessons on the learning rate, each with sentences made from the runs themselves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

import numpy as np
import pandas as pd

from linreg.cost.problem import Problem
from linreg.descent.dial import Dial, watch_one, watchable
from linreg.descent.race import Entrant
from linreg.descent.runs import Run
from linreg.descent.settings import RATES, SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.explain import races
from linreg.explain.runs import result
from linreg.figures.descent_show import Stage, View
from linreg.figures.packing import pack
from linreg.figures.show import Panel, Show, Track
from linreg.figures.style import Json, padded, series, titled
from linreg.figures.surface_panel import surface_panel
from linreg.figures.tracks import LossView, tracks
from linreg.options import OneOf, Options, Several, option
from linreg.wording import number

MAX_RACERS = 5


@dataclass(frozen=True)
class LabView(Options):
    """Which lesson is shown, and what races in it. With no `rates`, the dial's presets do."""

    lesson: str = option("race", OneOf({"race": "Race", "sweep": "Sweep", "scale": "Why scale?"}))
    racers: str = option("rates", OneOf({"rates": "Rates", "solvers": "Solvers"}))
    rates: tuple[float, ...] = option((), Several(RATES))


@dataclass(frozen=True, eq=False)
class Lesson:
    show: Show
    table: pd.DataFrame | None = None


class SweepPanel(Panel):
    stops: list[list[float]]
    cliff: float | None


def _rule(problem: Problem, settings: SolverSettings, run: Run) -> Json:
    """The update rule, and its numbers at each frame for the first feature's weight."""
    solver, j = SOLVERS[settings.solver], min(1, problem.size - 1)
    assert run.moves is not None
    columns = (run.weights, run.moves.slopes, run.moves.rates, run.moves.directions, run.moves.after)
    pulled = bool(problem.l1[j])
    return {
        "formula": "new weight = weight − rate × direction"
        + (", then pulled towards 0 by the penalty" if pulled else "")
        + f", where {solver.formula}.",
        "weight": problem.names[j],
        "pulled": pulled,
        "numbers": pack(np.column_stack([column[:, j] for column in columns])),
    }


def _labelled(track: Track, entrant: Entrant, place: int) -> Track:
    rule = _rule(entrant.problem, entrant.settings, entrant.run)
    return track | {
        "label": entrant.label,
        "result": result(entrant.run),
        "colour": series(place),
        "rule": rule,
    }


def race_rates(stage: Stage, rates: Sequence[float]) -> Lesson:
    dial = stage.dial
    entrants = [
        Entrant(f"Rate {number(rate, 6)}", stage.problem, dial.settings, dial.run_at(rate))
        for rate in sorted(rates)[:MAX_RACERS]
    ]
    return _race(stage, entrants, races.of_rates(entrants, dial.limit))


def race_solvers(stage: Stage) -> Lesson:
    problem, entrants = stage.problem, []
    steps = watchable(problem, replace(stage.settings, solver="mini_batch")).steps
    for name, solver in SOLVERS.items():
        if solver.rule:
            settings = replace(stage.settings, solver=name, steps=steps)
            entrants.append(
                Entrant(solver.short or solver.title, problem, settings, watch_one(problem, settings))
            )
    return _race(stage, entrants, races.of_solvers(entrants))


def _race(stage: Stage, entrants: Sequence[Entrant], caption: str) -> Lesson:
    runs = [entrant.run for entrant in entrants]
    loss = LossView.of(stage.problem, runs[0], max(run.length for run in runs), logarithmic=True)
    found = tracks(runs, stage.surface, stage.fit, loss)
    show = Show(
        id=uuid4().hex,
        layout="main",
        caption=caption,
        panels=[surface_panel(stage.surface), stage.fit.panel("Fitted lines"), loss.panel()],
        tracks=[_labelled(found[i], entrant, i) for i, entrant in enumerate(entrants)],
        shown=list(range(len(entrants))),
        droppable=True,
        dropped=bool(stage.view.drop),
    )
    return Lesson(show, races.table(entrants))


def sweep(stage: Stage, rate: float | None) -> Lesson:
    dial, show = stage.dial, stage.show(rate)
    rules = [_rule(stage.problem, dial.settings, run) for run in [*dial.runs, dial.run_at(rate)]]
    return Lesson(
        show
        | {
            "id": f"sweep {stage.id}",
            "layout": "row",
            "caption": races.of_sweep(dial),
            "equation": None,
            "score": None,
            "panels": [_sweep_panel(dial), show["panels"][0]],
            "tracks": [track | {"rule": rule} for track, rule in zip(show["tracks"], rules, strict=False)],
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
    """The chosen solver at its default rate on raw and on scaled terms."""
    design, solver = stage.problem.design, SOLVERS[stage.settings.solver]
    scalings = {"Raw": "none", "Scaled": "range" if stage.problem.scaling == "range" else "standard"}
    sides = [
        Stage(
            design,
            replace(stage.problem.settings, scaling=scaling),
            replace(stage.settings, start=None),
            View(),
        )
        for scaling in scalings.values()
    ]
    steps = watchable(sides[0].problem, sides[0].settings).steps
    entrants, found = [], []
    panels: list[Panel] = []
    for place, (name, side) in enumerate(zip(scalings, sides, strict=True)):
        settings = replace(side.settings, steps=steps)
        run = watch_one(side.problem, settings)
        limit = f": rate limit {number(solver.limit(side.problem, settings))}" if solver.limit else ""
        entrants.append(Entrant(name, side.problem, settings, run))
        panels.append(surface_panel(side.surface, name + limit))
        track = tracks([run], side.surface, side.fit, LossView.of(side.problem, run, run.length))[0]
        found.append(_labelled(track, entrants[-1], place) | {"surface": place})

    caption = races.of_scalings(*entrants)
    show = Show(id=uuid4().hex, layout="row", caption=caption, panels=panels, tracks=found, shown=[0, 1])
    return Lesson(show, races.table(entrants))
