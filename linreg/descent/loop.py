"""The one loop that drives every update rule, for any number of learning rates at once."""

from collections.abc import Sequence

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.cost.problem import Problem
from linreg.descent.batches import batch_size, slope_functions
from linreg.descent.rates import decay_time, noisy_tolerance
from linreg.descent.runs import Logbook, Referee, Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS, Step, update
from linreg.errors import InputError
from linreg.wording import listed, rounded

DEFAULT_STEPS = 100_000
MAX_STEPS = 500_000
_MAX_STORED_WEIGHTS = 20_000_000
_MAX_DRAWN_CELLS = 300_000_000
# One lucky step of a noisy run is not an arrival.
_NOISY_PATIENCE = 50


def default_rate(problem: Problem, settings: SolverSettings) -> float | None:
    choose = SOLVERS[settings.solver].default_rate
    return rounded(choose(problem, settings), 2) if choose else None


def step_limit(problem: Problem, settings: SolverSettings) -> int:
    """The steps asked for, cut to what bounds a run's time and memory."""
    cells = (batch_size(problem, settings) or 1) * problem.size * (1 + problem.size // 50)
    asked = DEFAULT_STEPS if settings.steps is None else settings.steps
    return min(asked, MAX_STEPS, _MAX_STORED_WEIGHTS // problem.size, _MAX_DRAWN_CELLS // cells)


def start_weights(problem: Problem, settings: SolverSettings) -> Floats:
    if settings.start is None:
        return np.zeros(problem.size)
    start, first = np.array(settings.start, np.float64), int(not problem.design.terms.intercept)
    if len(start) == problem.design.terms.width - first:
        return start[problem.basis.columns - first]
    if len(start) != problem.size:
        raise InputError(f"start has {len(start)} weights. Give one each for {listed(problem.names)}.")
    return start


def solve(problem: Problem, settings: SolverSettings) -> Run:
    """The run that the settings describe, with every step kept."""
    return descend(problem, settings, [settings.learning_rate or default_rate(problem, settings)])[0]


def descend(
    problem: Problem, settings: SolverSettings, rates: Sequence[float | None], keep: Indices | None = None
) -> list[Run]:
    """One run for each rate. With `keep`, only those steps and the last are kept, each with its move."""
    solver = SOLVERS[settings.solver]
    if solver.rule is None:
        return [Run.standing(problem)]
    rates = list(rates) if solver.default_rate else [None]
    rule, start, last = solver.rule, start_weights(problem, settings), step_limit(problem, settings)
    size, l1 = batch_size(problem, settings), problem.l1 if problem.l1.any() else None
    halving = decay_time(problem, size, start, last) if size and settings.decay else None
    # Full rows and not one column: NumPy multiplies equal shapes several times quicker.
    first_rate = np.outer([rate or 1.0 for rate in rates], np.ones(problem.size))

    referee = Referee(
        problem,
        start,
        last,
        tolerance=noisy_tolerance(problem) if size else problem.tolerance,
        patience=_NOISY_PATIENCE if size else 1,
        above_limit=first_rate[:, 0]
        > (1 + 1e-9) * (solver.limit(problem, settings) if solver.limit else np.inf),
    )
    logbook = Logbook(problem, rates, last, keep)
    weights = np.tile(start, (len(rates), 1))
    step = Step(problem, settings, weights, first_rate, weights)
    slopes, running, stride = slope_functions(problem, settings), np.arange(len(rates)), 16

    # Runs are judged a stride at a time, so a diverging one may overflow before it is stopped.
    with np.errstate(all="ignore"):
        while len(running):
            first, trail, moves = step.number, [step.weights], []
            for _ in range(min(stride, last + 1 - first)):
                if halving:
                    step.rate = first_rate / (1 + step.number / halving)
                step.slope = next(slopes)(step.weights)
                direction, reach = rule(step)
                moved = update(step.weights, step.rate, direction, None if l1 is None else reach * l1)
                trail.append(moved)
                moves.append((step.slope, direction, step.rate, moved))
                step.weights = moved
                step.number += 1

            visited = np.concatenate(trail).reshape(len(trail), -1, problem.size)
            gaps = problem.gap(visited)
            endings = referee.judge(running, first, gaps)
            logbook.record(running, first, visited, gaps, moves, endings)
            if endings:
                going = np.delete(np.arange(len(running)), list(endings))
                running, first_rate = running[going], first_rate[going]
                step.weights, step.rate = step.weights[going], first_rate
                step.memory = {name: held[going] for name, held in step.memory.items()}
            stride = min(2 * stride, 128)
    return logbook.runs()
