"""A line's cost has one valley. A wave's, when its period is unknown, has many."""

from collections.abc import Iterable
from uuid import uuid4

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.cost.surface import Surface, surface_of
from linreg.descent.rates import batch_limit
from linreg.descent.runs import Outcome
from linreg.descent.settings import SolverSettings
from linreg.descent.watching import frame_steps, watch, wrong_start
from linreg.design.design import Design
from linreg.explain import lessons
from linreg.figures.diagram import Chart, diagram, knob, moving
from linreg.figures.fit_panel import FitView
from linreg.figures.packing import pack_frames
from linreg.figures.show import Panel, Show, Track
from linreg.figures.style import POINTS, Json, padded, series, titled
from linreg.figures.surface_panel import surface_panel
from linreg.figures.tracks import LossView, tracks
from linreg.lessons.data import line_of
from linreg.lessons.wave import BETA, SHARES, SPAN, STARTS, STEPS, Wave, co2_wave, fate, rolled
from linreg.wording import number

_OUTCOMES: dict[lessons.Fate, Outcome] = {"best": "converged", "flung": "diverged"}
_FIRST_RATE = 3


class _WaveCharts:
    """The cost against the period, and a lane for each ball's wave on the points."""

    def __init__(self, wave: Wave) -> None:
        self.wave, self.grid, self.lane = wave, np.geomspace(*SPAN, 400), 2.3 * np.abs(wave.values).max()
        self.hills = Chart((np.log(SPAN[0]), np.log(SPAN[1])), padded(0, wave.cost(self.grid).max(), 0.08))
        self.middles = -self.lane * np.arange(len(STARTS))
        up = self.middles[-1] - self.lane / 2, self.lane / 2
        self.lanes = Chart(padded(wave.months[0], wave.months[-1], 0.02), up)

    def track(self, trail: Floats, ball: int) -> Track:
        wave, lanes, kept, (became, last) = self.wave, self.lanes, frame_steps(STEPS), fate(trail)
        steps = np.append(kept[kept < last], last)
        periods = trail[steps].clip(*SPAN)
        # The wave as middle + height × cos(pace × x + shift), in shares of its chart.
        pace, middle = 2 * np.pi / periods, lanes.shares(0, self.middles[ball])[0, 1]
        curve = (
            middle,
            wave.height / lanes.sizes[1],
            pace * lanes.sizes[0],
            pace * lanes.across[0] - wave.phase,
        )
        parts = {
            "step": steps,
            "hill": self.hills.shares(np.log(periods), wave.cost(periods)),
            "wave": np.column_stack(np.broadcast_arrays(*curve)),
        }
        return Track(
            frames=pack_frames(parts, [len(steps)])[0],
            outcome=_OUTCOMES.get(became, "unfinished"),
            rate=None,
            colour=series(ball),
            surface=-1,
            label=f"Wave {ball + 1}",
            result=lessons.became(became, trail[-1]),
        )

    def panels(self) -> list[Panel]:
        def axis(title: str, shares: Floats, names: Iterable[int]) -> Json:
            return titled(title, range=[0, 1], tickvals=shares.tolist(), ticktext=[*map(str, names)])

        wave, hills, lanes, marked = self.wave, self.hills, self.lanes, [6, 8, 12, 18, 24]
        periods = axis("period (months)", hills.shares(np.log(marked), 0)[:, 0], marked)
        balls = axis("wave", lanes.shares(0, self.middles)[:, 1], range(1, len(STARTS) + 1))
        clouds = [lanes.mark("dots", wave.months, wave.values + up, POINTS, size=0.12) for up in self.middles]
        return [
            diagram(
                "A wave: many valleys",
                "The wave's cost for each period, with its deepest valley at 12 months.",
                [periods, hills.axes("", "cost")[1]],
                hills.mark("line", np.log(self.grid), wave.cost(self.grid), POINTS, width=3),
                moving("trail", "hill", numbered=True),
            ),
            diagram(
                "Each ball's wave",
                "The CO2 points four times over, each with one ball's wave.",
                [lanes.axes("months from mid-1992", "")[0], balls],
                *clouds,
                moving("wave", "wave"),
                note="on Mauna Loa CO2, less its trend",
            ),
        ]


def _bowl_tracks(surface: Surface, solver: str, ball: int) -> list[Track]:
    """One ball from high on the wall, at each rate."""
    problem, angle = surface.problem, 2 * np.pi * ball / len(STARTS)
    start = surface.weights(0.9 * np.array([np.cos(angle), np.sin(angle)]))
    settings = SolverSettings(solver, beta=BETA, steps=STEPS, start=tuple(start))
    runs = watch(problem, settings, [share * batch_limit(problem, settings) for share in SHARES])
    fit, loss = FitView(problem.design, problem.best_working, 0), LossView.of(problem, runs[0], STEPS)
    return [track | {"colour": series(ball)} for track in tracks(runs, surface, fit, loss)]


def one_valley(design: Design | None, momentum: bool = False) -> Show:
    solver = "momentum" if momentum else "batch"
    wave, (rates, periods), (line, example) = co2_wave(), rolled(solver), line_of(design)
    problem, charts = Problem(line, CostSettings()), _WaveCharts(wave)
    surface = surface_of(problem, wrong_start(problem))
    bowls = zip(*(_bowl_tracks(surface, solver, ball) for ball in range(len(STARTS))), strict=True)

    found: list[Track] = []
    stops: list[tuple[str, Json]] = []
    for rate, trails, lines in zip(rates, periods.transpose(1, 2, 0), bowls, strict=True):
        fates = [fate(trail)[0] for trail in trails]
        settled = [trail for trail, became in zip(trails, fates, strict=True) if became in ("best", "stuck")]
        moved = sum(wave.valley(trail[0]) != wave.valley(trail[-1]) for trail in settled)
        after = lessons.valleys(all(track["outcome"] == "converged" for track in lines), fates, moved)
        standings = {"before": lessons.ROLLING, "step": None, "after": after, "sign": ""}
        shown = [*range(len(found), len(found) + 2 * len(STARTS))]
        stops.append((number(rate), {"shown": shown, "standings": standings}))
        found += [*(charts.track(trail, ball) for ball, trail in enumerate(trails)), *lines]

    note = example or f"{line.target.name} from {line.terms.inputs[0].name}"
    return Show(
        id=uuid4().hex,
        layout="row",
        introduction=lessons.OF_VALLEYS,
        panels=[surface_panel(surface, "A line: one valley") | {"note": note}, *charts.panels()],
        tracks=found,
        shown=[],
        knob=knob("Learning rate", stops, _FIRST_RATE),
    )
