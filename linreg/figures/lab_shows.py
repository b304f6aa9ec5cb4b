"""The three lessons on the learning rate, each with sentences made from the runs themselves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

import numpy as np
import pandas as pd

from linreg.cost.problem import Problem
from linreg.descent.batches import batch_size
from linreg.descent.dial import Dial, watch_one, watchable
from linreg.descent.rates import NOISY_SHARE
from linreg.descent.runs import Run
from linreg.descent.settings import RATES, SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.figures.descent_show import Stage, View
from linreg.figures.packing import pack
from linreg.figures.style import SERIES, Json, padded, titled
from linreg.figures.surface_panel import surface_panel
from linreg.figures.tracks import LossView, tracks
from linreg.options import OneOf, Options, Several, option
from linreg.wording import counted, listed, number, percent, rounded

MAX_RACERS = 5
_OUTCOMES = {"converged": "arrived", "unfinished": "not there yet", "diverged": "diverged"}


@dataclass(frozen=True)
class LabView(Options):
    """Which lesson is shown, and what races in it. With no `rates`, the dial's presets do."""

    lesson: str = option("race", OneOf({"race": "Race", "sweep": "Sweep", "scale": "Why scale?"}))
    racers: str = option("rates", OneOf({"rates": "Rates", "solvers": "Solvers"}))
    rates: tuple[float, ...] = option((), Several(RATES))


@dataclass(frozen=True, eq=False)
class Entrant:
    label: str
    problem: Problem
    settings: SolverSettings
    run: Run

    @property
    def passes(self) -> float:
        """How many times over the textbook form of the solver would have read the data."""
        if size := batch_size(self.problem, self.settings):
            return self.run.length * size / self.problem.design.count
        return self.run.length / (1 if SOLVERS[self.settings.solver].default_rate else self.problem.size)

    @property
    def outcome(self) -> str:
        roughly = self.run.outcome == "converged" and self.run.gaps[-1] > self.problem.tolerance
        return f"arrived within {percent(NOISY_SHARE)}" if roughly else _OUTCOMES[self.run.outcome]

    @property
    def result(self) -> str:
        steps = counted(self.run.length, "step")
        return {"converged": f"arrived in {steps}", "unfinished": f"not there after {steps}"}.get(
            self.run.outcome, "diverged"
        )

    def rule(self) -> Json:
        """The update rule, and its numbers at each frame for the first feature's weight."""
        run, solver, j = self.run, SOLVERS[self.settings.solver], min(1, self.problem.size - 1)
        assert run.moves is not None
        columns = (run.weights, run.moves.slopes, run.moves.rates, run.moves.directions, run.moves.after)
        pulled = bool(self.problem.l1[j])
        return {
            "formula": "new weight = weight − rate × direction"
            + (", then pulled towards 0 by the penalty" if pulled else "")
            + f", where {solver.formula}.",
            "weight": self.problem.names[j],
            "pulled": pulled,
            "numbers": pack(np.column_stack([column[:, j] for column in columns])),
        }


@dataclass(frozen=True, eq=False)
class Lesson:
    show: Json
    table: pd.DataFrame | None = None


def _table(entrants: Sequence[Entrant]) -> pd.DataFrame:
    rows = [
        {
            "Run": entrant.label,
            "Rate": number(entrant.run.learning_rate) if entrant.run.learning_rate else "none",
            "Outcome": entrant.outcome,
            "Steps": f"{entrant.run.length:,}",
            "Passes over the data": number(entrant.passes),
            "Gap left (cost above the lowest)": number(entrant.run.gaps[-1], 2),
        }
        for entrant in entrants
    ]
    return pd.DataFrame(rows)


def _labelled(track: Json, entrant: Entrant, place: int) -> Json:
    return track | {
        "label": entrant.label,
        "result": entrant.result,
        "colour": SERIES[place],
        "rule": entrant.rule(),
    }


def race_rates(stage: Stage, rates: Sequence[float]) -> Lesson:
    dial = stage.dial
    runs = [dial.run_at(rate) for rate in sorted(rates)[:MAX_RACERS]]
    entrants = [
        Entrant(f"Rate {number(run.learning_rate or 0, 6)}", stage.problem, dial.settings, run)
        for run in runs
    ]
    limit = f" The limit for this data is {number(dial.limit)}." if dial.limit else ""
    return _race(stage, entrants, limit)


def race_solvers(stage: Stage) -> Lesson:
    problem, entrants = stage.problem, []
    steps = watchable(problem, replace(stage.settings, solver="mini_batch")).steps
    for name, solver in SOLVERS.items():
        if solver.rule:
            settings = replace(stage.settings, solver=name, steps=steps)
            run = watch_one(problem, settings)
            entrants.append(
                Entrant(
                    solver.title.removesuffix(" descent").removesuffix(" gradient"), problem, settings, run
                )
            )
    arrived = [entrant for entrant in entrants if entrant.run.outcome == "converged"]
    thrifty = min(arrived, key=lambda entrant: entrant.passes, default=None)
    reading = (
        f" {thrifty.label} needs the fewest passes over the data: {number(thrifty.passes, 2)}."
        if thrifty
        else ""
    )
    return _race(stage, entrants, reading)


def _race(stage: Stage, entrants: Sequence[Entrant], remark: str) -> Lesson:
    runs = [entrant.run for entrant in entrants]
    loss = LossView.of(stage.problem, runs[0], max(run.length for run in runs), logarithmic=True)
    arrived = [entrant for entrant in entrants if entrant.run.outcome == "converged"]
    winner = min(arrived, key=lambda entrant: entrant.run.length, default=None)
    lost = [entrant.label for entrant in entrants if entrant.run.outcome == "diverged"]
    caption = f"{winner.label} wins in {counted(winner.run.length, 'step')}" if winner else "No run arrives"
    found = tracks(runs, stage.surface, stage.fit, loss)
    show = {
        "id": uuid4().hex,
        "layout": "main",
        "caption": caption + (f"; {listed(lost).lower()} diverged." if lost else ".") + remark,
        "panels": [surface_panel(stage.surface), stage.fit.panel("Fitted lines"), loss.panel()],
        "tracks": [
            _labelled(track, entrant, i)
            for i, (track, entrant) in enumerate(zip(found, entrants, strict=True))
        ],
        "shown": list(range(len(entrants))),
        "droppable": True,
        "dropped": bool(stage.view.drop),
    }
    return Lesson(show, _table(entrants))


def sweep(stage: Stage, rate: float | None) -> Lesson:
    dial, show = stage.dial, stage.show(rate)
    runs = [*dial.runs, dial.run_at(rate)]
    rules = [Entrant("", stage.problem, dial.settings, run).rule() for run in runs]
    return Lesson(
        show
        | {
            "id": f"sweep {stage.id}",
            "layout": "row",
            "caption": _sweep_caption(dial),
            "equation": None,
            "score": None,
            "panels": [_sweep_panel(dial), show["panels"][0]],
            "tracks": [track | {"rule": rule} for track, rule in zip(show["tracks"], rules, strict=False)],
        }
    )


def _sweep_caption(dial: Dial) -> str:
    best, diverged = dial.best, [run.learning_rate or 0 for run in dial.runs if run.outcome == "diverged"]
    if best.outcome == "converged":
        valley = (
            f"The valley is at rate {number(best.learning_rate or 0)}, "
            f"which arrives in {counted(best.length, 'step')}."
        )
    else:
        valley = (
            f"No rate arrives within {dial.settings.steps:,} steps; "
            f"{number(best.learning_rate or 0)} gets closest."
        )
    if dial.quickest and dial.limit:
        return (
            f"{valley} Smaller rates crawl, and past the cliff at "
            f"{number(dial.limit)} every step makes things worse."
        )
    return f"{valley} " + (
        f"The first rate tried that diverged is {number(diverged[0])}."
        if diverged
        else "No rate tried diverged."
    )


def _sweep_panel(dial: Dial) -> Json:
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
        "summary": _sweep_caption(dial),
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
    entrants, panels, found = [], [], []
    for place, (name, side) in enumerate(zip(scalings, sides, strict=True)):
        settings = replace(side.settings, steps=steps)
        run = watch_one(side.problem, settings)
        limit = f": rate limit {number(solver.limit(side.problem, settings))}" if solver.limit else ""
        entrants.append(Entrant(name, side.problem, settings, run))
        panels.append(surface_panel(side.surface, name + limit))
        track = tracks([run], side.surface, side.fit, LossView.of(side.problem, run, run.length))[0]
        found.append(_labelled(track, entrants[-1], place) | {"surface": place})

    raw, scaled = (_steepness(side.problem) for side in sides)
    caption = (
        f"Raw, the surface is {raw}, and the run {_was(entrants[0])}. "
        f"Scaled, it is {scaled}, and the run {_was(entrants[1])}."
    )
    if stage.problem.penalised:
        caption += " The penalty acts on these weights, so the two best fits differ."
    show = {
        "id": uuid4().hex,
        "layout": "row",
        "caption": caption,
        "panels": panels,
        "tracks": found,
        "shown": [0, 1],
    }
    return Lesson(show, _table(entrants))


def _was(entrant: Entrant) -> str:
    return f"is {entrant.result}" if entrant.run.outcome == "unfinished" else entrant.result


def _steepness(problem: Problem) -> str:
    ratio = problem.steepest / problem.flattest
    if ratio < 1.05:
        return "a round bowl"
    times = "over 1e15" if ratio > 1e15 else number(rounded(ratio, 2))
    return f"{'a ravine' if ratio > 10 else 'an oval bowl'}, {times} times as curved one way as another"
