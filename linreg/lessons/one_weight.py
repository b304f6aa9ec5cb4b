"""The simplest picture of a learning rate: the cost over the line's tilt alone."""

from uuid import uuid4

import numpy as np

from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.descent.settings import SolverSettings
from linreg.descent.watching import motions, watch, wrong_start
from linreg.design.design import Design
from linreg.explain import lessons, runs
from linreg.figures.descent_show import RUN_KEY
from linreg.figures.diagram import Chart, diagram, knob, moving
from linreg.figures.fit_panel import FitView, RowNames
from linreg.figures.packing import pack_frames
from linreg.figures.show import Show, Track
from linreg.figures.style import BEST, POINTS, RUN, key_entry
from linreg.lessons.data import line_of
from linreg.wording import number

# A scaled feature's curvature is 1, so rate 1 lands in one step and 2 is the limit.
RATES = [step / 20 for step in range(1, 45)]
_FIRST_RATE, _STEPS = 0.3, 150


def one_weight(design: Design | None, with_points: bool = True, names: RowNames | None = None) -> Show:
    line, example = line_of(design)
    problem = Problem(line, CostSettings())
    # The best height does not depend on the tilt, so from here only the tilt moves.
    (height, best), tilt = problem.best_scaled, wrong_start(problem)[1]
    settings = SolverSettings("batch", start=(height, tilt), steps=_STEPS)
    found = watch(problem, settings, RATES)
    fit = FitView(line, problem.best_working, 0, names=None if example else names)

    reach, lowest = 1.5 * abs(tilt - best), problem.best_cost
    chart = Chart((best - reach, best + reach), (lowest - 0.1 * reach**2, lowest + reach**2 / 2))
    weights = np.concatenate([run.weights for run in found])
    after = np.concatenate([run.moves.after for run in found if run.moves])
    rates = np.concatenate([np.full(len(run.steps), run.learning_rate) for run in found])
    tilts, slopes, costs = weights[:, 1], problem.slope(weights)[:, 1], lowest + problem.gap(weights)
    ball, half = chart.shares(tilts, costs), 0.3 * reach
    parts = {
        "step": np.concatenate([run.steps for run in found]),
        "score": costs,
        "motion": motions(problem, weights, after),
        "amounts": fit.amounts(weights @ problem.basis.to_working.T),
        "ball": ball,
        "tangent": np.hstack([chart.shares(tilts + way, costs + way * slopes) for way in (-half, half)]),
        "move": np.hstack([ball, chart.shares(after[:, 1], costs)]),
        "sum": np.column_stack([rates, slopes, after[:, 1] - tilts]),
    }
    tracks = [
        Track(frames=frames, outcome=run.outcome, rate=run.learning_rate, colour=RUN, surface=0)
        | {"verdict": runs.verdict(problem, settings, run)}
        for run, frames in zip(found, pack_frames(parts, [len(run.steps) for run in found]), strict=True)
    ]

    grid = np.linspace(*chart.across, 81)
    parabola = diagram(
        "Cost of each tilt",
        f"A parabola whose lowest point is at a tilt of {number(best)}.",
        chart.axes("the line's tilt (its one weight, scaled)", "cost"),
        chart.mark(
            "line", grid, lowest + problem.gap(np.column_stack([0 * grid + height, grid])), POINTS, width=3
        ),
        chart.mark("diamonds", best, lowest, BEST, size=0.6),
        chart.mark("text", best, lowest - 0.05 * reach**2, None, text="best fit"),
        moving("segment", "tangent", dashed=True),
        moving("arrow", "move"),
        moving("trail", "ball"),
        moving("sum", "sum", text="next step = −rate × slope = −{0} × ({1}) = {2}"),
        note=example,
    )
    stops = [
        (number(rate), {"shown": [i], "caption": lessons.one_step(rate)}) for i, rate in enumerate(RATES)
    ]
    return Show(
        id=uuid4().hex,
        layout="row",
        opening=runs.opening(dropped=False, zeros=False),
        motions=runs.motions(noisy=False),
        panels=[
            parabola | {"key": [key_entry("slope of the cost at the ball", "currentColor", "dashed")]},
            fit.panel(with_points=with_points) | {"key": RUN_KEY},
        ],
        tracks=tracks,
        shown=[],
        knob=knob("Learning rate", stops, RATES.index(_FIRST_RATE)),
    )
