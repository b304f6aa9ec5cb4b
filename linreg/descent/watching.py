"""Runs for people to watch: few steps kept, a finish line that the eye can see, and a start worth leaving."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.cost.problem import Problem
from linreg.descent.batches import batch_size
from linreg.descent.loop import default_rate, descend, step_limit
from linreg.descent.runs import PATIENCE, Finish, Run
from linreg.descent.settings import MOST_WATCHED_STEPS, SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.design.factor import solve_upper

SHORT_WATCH, _LONG_WATCH = 1000, 4000
# Of the target's standard deviation: about a pixel, where the points fill a panel.
VISIBLE = 0.01
# A step creeps if it removes less than this share of the gap.
CREEPING = 0.02
_STOPS, _FEWEST_STOPS = 61, 15
_WORK = 4e9
_ONE_BY_ONE, _TAIL_FRAMES = 30, 40


def finish_line(problem: Problem) -> Finish:
    """The same for every solver, so that their steps can be compared."""
    return Finish(max(problem.tolerance, (VISIBLE * problem.design.target_deviation) ** 2 / 2), PATIENCE)


def frame_steps(last: int) -> Indices:
    """The steps worth showing: the early ones one by one, then ever fewer."""
    steps = list(range(min(last, _ONE_BY_ONE) + 1))
    growth = (max(last, 1) / _ONE_BY_ONE) ** (1 / _TAIL_FRAMES)
    while steps[-1] < last:
        # An odd stride lands on alternate sides of a zigzag, so that it stays visible.
        steps.append(min(last, steps[-1] + (int(steps[-1] * (growth - 1)) | 1)))
    return np.array(steps)


def stop_count(problem: Problem) -> int:
    """How many rates can run together without a wait."""
    return int(np.clip(_STOPS * 30 / problem.size, _FEWEST_STOPS, _STOPS))


def watchable(problem: Problem, settings: SolverSettings) -> SolverSettings:
    """The settings with a number of steps that lets a whole dial run without a wait."""
    solver, size = SOLVERS[settings.solver], problem.size
    work = stop_count(problem) * (size**2 + (batch_size(problem, settings) or 0) * (size + 16))
    steps = min(settings.steps or _LONG_WATCH, MOST_WATCHED_STEPS, int(_WORK / work))
    steps = step_limit(problem, replace(settings, steps=steps))
    bounded = replace(settings, learning_rate=None, steps=steps)
    if settings.steps or solver.batch or not solver.rule or steps <= SHORT_WATCH:
        return bounded
    trial = watch_one(problem, replace(bounded, steps=SHORT_WATCH // 2))
    return replace(bounded, steps=SHORT_WATCH) if trial.outcome == "converged" else bounded


def watch(problem: Problem, settings: SolverSettings, rates: Sequence[float | None]) -> list[Run]:
    return descend(problem, settings, rates, frame_steps(settings.steps or 0), finish_line(problem))


def watch_one(problem: Problem, settings: SolverSettings, rate: float | None = None) -> Run:
    """One run, at the solver's default rate unless another is given."""
    return watch(problem, settings, [rate or default_rate(problem, settings)])[0]


def weights_of(problem: Problem, working: Floats) -> Floats:
    """The weights of a model that uses only this problem's terms."""
    columns = problem.basis.columns
    return solve_upper(problem.basis.to_working[columns], working[columns])


def wrong_start(problem: Problem) -> Floats:
    """A line inside the target's range that lies off centre and tilts against every feature.

    It is the same line under every scaling.
    """
    design, target = problem.design, problem.design.target
    spread = design.target_deviation or 0.1 * abs(target.mean) or 1.0
    if not design.terms.intercept:
        # Through the origin, only a line near the best one is inside the range.
        return problem.best_scaled * (1 - min(1.0, spread / (abs(target.mean) or spread)))
    rows = design.rows.positions(design.rows.sample(2000))
    firsts = {j for place in range(len(design.terms.inputs)) for j in design.terms.columns_of(place)[:1]}
    columns = sorted(firsts.intersection(problem.basis.columns.tolist()))
    centred = design.factor[1:, columns]
    lengths = np.linalg.norm(centred, axis=0)
    links = design.factor[1:, -1] @ centred / lengths / (spread * design.count**0.5)
    # Most against the features that matter most, but a little against each, so that every weight must move.
    tilts = -(links + np.copysign(0.2, links)) / lengths
    heights = (design.expansion.matrix(design.rows, rows)[:, columns] - design.means[columns]) @ tilts

    low, high = (target.mean - spread, target.mean + spread) if target.constant else (target.low, target.high)
    above, below = high - target.mean, target.mean - low
    middle = target.mean + (1 if above > below else -1) * min(0.7 * spread, max(above, below) / 3)
    tilt = 0.0
    if heights.min() < 0 < heights.max():
        room = min((high - middle) / heights.max(), (low - middle) / heights.min())
        tilt = min(0.95 * room, spread / heights.std())
    working = np.zeros(design.terms.width)
    working[columns] = tilt * tilts
    working[0] = middle - design.means[:-1] @ working
    return weights_of(problem, working)


class Motion(IntEnum):
    """What one step does to the cost."""

    DOWNHILL = 0
    CREEPING = 1
    OVERSHOOTING = 2
    UPHILL = 3
    LEVEL = 4


def motions(problem: Problem, weights: Floats, after: Floats) -> Indices:
    """The motion of each step from `weights` to `after`."""
    before, short, landed = (problem.gap(at) for at in (weights, weights + 0.9 * (after - weights), after))
    tests = {
        Motion.LEVEL: np.abs(landed - before) <= 1e-12 * before,
        Motion.UPHILL: ~(landed < before),
        # A shorter step would have landed lower.
        Motion.OVERSHOOTING: short < landed,
        Motion.CREEPING: landed > (1 - CREEPING) * before,
    }
    return np.select([*tests.values()], [*tests], Motion.DOWNHILL)
