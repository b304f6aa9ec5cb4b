"""A line's cost has one valley. A wave's, when its period is unknown, has many."""

from dataclasses import dataclass, replace
from functools import cache
from uuid import uuid4

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.cost.surface import surface_of
from linreg.descent.runs import Outcome
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS, Step, update
from linreg.descent.watching import frame_steps, watch, wrong_start
from linreg.design.design import Design, prepare
from linreg.design.recipe import Recipe
from linreg.examples import load_example
from linreg.explain import lessons
from linreg.figures.diagram import Chart, diagram, knob, moving
from linreg.figures.fit_panel import FitView
from linreg.figures.packing import pack_frames
from linreg.figures.show import Show, Track
from linreg.figures.style import POINTS, Json, padded, series, titled
from linreg.figures.surface_panel import surface_panel
from linreg.figures.tracks import LossView, tracks
from linreg.lessons.data import line_of
from linreg.wording import number, rounded

# Periods, in months.
STARTS, SPAN, _YEAR = (6.6, 8.9, 14.0, 19.0), (5.0, 32.0), 12.0
# Each rate is this share of its own surface's limit for plain descent.
_SHARES = (0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_STEPS, _BETA = 2000, 0.8
# A ball has settled once it stays within this many months of where it ends.
SETTLED = 0.01


@dataclass(frozen=True, eq=False)
class Wave:
    """height × cos(2π × month / period − phase). Only the period is unknown; `yearly` gave the rest."""

    months: Floats
    values: Floats
    height: float
    phase: float
    yearly: Problem

    def _angles(self, periods: Floats) -> Floats:
        return 2 * np.pi * self.months / periods[..., None] - self.phase

    def cost(self, periods: Floats) -> Floats:
        return np.square(self.height * np.cos(self._angles(periods)) - self.values).mean(axis=-1) / 2

    def slope(self, periods: Floats) -> Floats:
        angles = self._angles(periods)
        rises = self.height * np.sin(angles) * (angles + self.phase) / periods[..., None]
        return ((self.height * np.cos(angles) - self.values) * rises).mean(axis=-1)

    def valley(self, period: float) -> int:
        """How many ridges lie to the left of this period."""
        grid = np.linspace(SPAN[0], period, 400)
        rising = self.slope(grid) > 0
        return int((rising[:-1] & ~rising[1:]).sum())


@cache
def co2_wave() -> Wave:
    """Five years of the CO2 example, every other week, less their straight trend."""
    dates, levels = (column for _, column in load_example("co2").frame.items())
    chosen = dates.between("1990", "1995").to_numpy() & (np.arange(len(dates)) % 2 == 0)
    months = ((dates[chosen] - dates[chosen].mean()) / pd.Timedelta(days=365.25 / 12)).to_numpy()
    values = levels[chosen].to_numpy() - np.polyval(np.polyfit(months, levels[chosen], 1), months)
    angles = 2 * np.pi * months / _YEAR
    frame = pd.DataFrame({"cos": np.cos(angles), "sin": np.sin(angles), "value": values})
    yearly = Problem(prepare(frame, Recipe("value", ("cos", "sin"), intercept=False)), CostSettings())
    _, cos, sin = yearly.best_in_user_units
    return Wave(months, values, float(np.hypot(cos, sin)), float(np.arctan2(sin, cos)), yearly)


@cache
def rolled(solver: str) -> tuple[list[float], Floats]:
    """The rates, and the periods by (step, rate, start), from the same rule that moves the line's balls."""
    wave, rule = co2_wave(), SOLVERS[solver].rule
    assert rule is not None
    curvature = np.diff(wave.slope(_YEAR + np.array([-0.005, 0.005])))[0] / 0.01
    rates = [rounded(2 * share / curvature, 2) for share in _SHARES]
    starts, each = np.meshgrid(STARTS, rates)
    step, trail = Step(wave.yearly, SolverSettings(solver, beta=_BETA), starts, each, starts), [starts]
    for step.number in range(_STEPS):
        step.slope = wave.slope(step.weights)
        step.weights = update(step.weights, step.rate, rule(step)[0])
        trail.append(step.weights)
    return rates, np.array(trail)


def fate(periods: Floats) -> tuple[lessons.Fate, int]:
    """What became of one ball, and at which step."""
    wave, inside = co2_wave(), (SPAN[0] <= periods) & (periods <= SPAN[1])
    if not inside[-1]:
        return "flung", int(np.flatnonzero(inside)[-1]) + 1
    settled = int(np.flatnonzero(np.abs(periods - periods[-1]) > SETTLED).max(initial=0)) + 1
    below, above = wave.slope(periods[-1] + np.array([-SETTLED, SETTLED]))
    if settled > 0.9 * _STEPS or not below < 0 < above:
        return "restless", _STEPS
    return "best" if wave.valley(periods[-1]) == wave.valley(_YEAR) else "stuck", settled


def one_valley(design: Design | None, momentum: bool = False) -> Show:
    solver = "momentum" if momentum else "batch"
    wave, (rates, periods), (line, example) = co2_wave(), rolled(solver), line_of(design)
    problem = Problem(line, CostSettings())
    surface, fit = surface_of(problem, wrong_start(problem)), FitView(line, problem.best_working, 0)
    bowls = []
    for angle in np.arange(len(STARTS)) * 2 * np.pi / len(STARTS):
        start = surface.weights(0.9 * np.array([np.cos(angle), np.sin(angle)]))
        settings = replace(SolverSettings(solver, beta=_BETA, steps=_STEPS), start=tuple(start))
        runs = watch(problem, settings, [2 * share / problem.steepest for share in _SHARES])
        bowls.append(tracks(runs, surface, fit, LossView.of(problem, runs[0], _STEPS)))

    grid, kept = np.geomspace(*SPAN, 400), frame_steps(_STEPS)
    hills = Chart((np.log(SPAN[0]), np.log(SPAN[1])), padded(0, wave.cost(grid).max(), 0.08))
    lane = 2.3 * np.abs(wave.values).max()
    lanes = Chart(padded(wave.months[0], wave.months[-1], 0.02), ((0.5 - len(STARTS)) * lane, lane / 2))

    def wave_track(trail: Floats, ball: int) -> tuple[Track, lessons.Fate]:
        became, last = fate(trail)
        steps = np.append(kept[kept < last], last)
        at = trail[steps].clip(*SPAN)
        # The wave as middle + height × cos(pace × x + shift), in shares of its chart.
        pace = 2 * np.pi / at
        curve = [
            lanes.shares(0, -ball * lane)[0, 1],
            wave.height / lanes.sizes[1],
            pace * lanes.sizes[0],
            pace * lanes.across[0] - wave.phase,
        ]
        parts = {
            "step": steps,
            "hill": hills.shares(np.log(at), wave.cost(at)),
            "wave": np.column_stack(np.broadcast_arrays(*curve)),
        }
        outcome: Outcome = (
            "converged" if became == "best" else "diverged" if became == "flung" else "unfinished"
        )
        track = Track(
            frames=pack_frames(parts, [len(steps)])[0],
            outcome=outcome,
            rate=None,
            colour=series(ball),
            surface=-1,
        )
        return track | {"label": f"Wave {ball + 1}", "result": lessons.became(became, trail[-1])}, became

    found: list[Track] = []
    stops: list[tuple[str, Json]] = []
    for i, rate in enumerate(rates):
        waves, fates = zip(
            *(wave_track(periods[:, i, ball], ball) for ball in range(len(STARTS))), strict=True
        )
        lines = [bowl[i] | {"colour": series(ball)} for ball, bowl in enumerate(bowls)]
        moved = sum(
            became in ("best", "stuck") and wave.valley(start) != wave.valley(end)
            for became, start, end in zip(fates, STARTS, periods[-1, i], strict=True)
        )
        met = all(track["outcome"] == "converged" for track in lines)
        standings = {
            "before": lessons.ROLLING,
            "step": None,
            "after": lessons.valleys(met, fates, moved),
            "sign": "",
        }
        stops.append(
            (
                number(rate),
                {"shown": list(range(len(found), len(found) + 2 * len(STARTS))), "standings": standings},
            )
        )
        found += [*waves, *lines]

    marked = np.array([6, 8, 12, 18, 24])
    months = titled(
        "period (months)",
        range=[0, 1],
        tickvals=hills.shares(np.log(marked), 0)[:, 0].tolist(),
        ticktext=[*map(str, marked)],
    )
    rows = lanes.shares(0, -lane * np.arange(len(STARTS)))[:, 1].tolist()
    balls = titled(
        "wave", range=[0, 1], tickvals=rows, ticktext=[str(ball + 1) for ball in range(len(STARTS))]
    )
    return Show(
        id=uuid4().hex,
        layout="row",
        introduction=lessons.OF_VALLEYS,
        panels=[
            surface_panel(surface, "A line: one valley")
            | {"note": example or f"{line.target.name} from {line.terms.inputs[0].name}"},
            diagram(
                "A wave: many valleys",
                "The wave's cost for each period, with its deepest valley at 12 months.",
                [months, hills.axes("", "cost")[1]],
                hills.mark("line", np.log(grid), wave.cost(grid), POINTS, width=3),
                moving("trail", "hill", numbered=True),
            ),
            diagram(
                "Each ball's wave",
                "The CO2 points four times over, each with one ball's wave.",
                [lanes.axes("months from mid-1992", "")[0], balls],
                *(
                    lanes.mark("dots", wave.months, wave.values - ball * lane, POINTS, size=0.12)
                    for ball in range(len(STARTS))
                ),
                moving("wave", "wave"),
                note="on Mauna Loa CO2, less its trend",
            ),
        ],
        tracks=found,
        shown=[],
        knob=knob("Learning rate", stops, 3),
    )
