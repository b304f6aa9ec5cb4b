"""The one loop that drives every update rule, for any number of learning rates at once."""

from collections.abc import Sequence

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.cost.problem import Problem
from linreg.descent.batches import batch_size, slope_functions
from linreg.descent.rates import decay_time, noisy_tolerance
from linreg.descent.runs import PATIENCE, Finish, Logbook, Referee, Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS, Step, update
from linreg.errors import InputError
from linreg.stopping import checkpoint
from linreg.wording import listed, rounded

DEFAULT_STEPS = 100_000
MAX_STEPS = 500_000
_MAX_STORED_WEIGHTS = 20_000_000
_MAX_DRAWN_CELLS = 300_000_000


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


def _precise(problem: Problem, noisy: bool) -> Finish:
    return Finish(noisy_tolerance(problem), PATIENCE) if noisy else Finish(problem.tolerance)


def descend(
    problem: Problem,
    settings: SolverSettings,
    rates: Sequence[float | None],
    keep: Indices | None = None,
    finish: Finish | None = None,
) -> list[Run]:
    """One run for each rate. With `keep`, only those steps and the last are kept, each with its move.

    With no `finish`, a run goes as near to the optimum as its solver can.
    """
    solver = SOLVERS[settings.solver]
    if solver.rule is None:
        return [Run.standing(problem)]
    rates = list(rates) if solver.default_rate else [None]
    rule, start, allowed = solver.rule, start_weights(problem, settings), step_limit(problem, settings)
    size, l1 = batch_size(problem, settings), problem.l1 if problem.l1.any() else None
    halving = decay_time(problem, size, start, allowed) if size and settings.decay else None
    # Full rows and not one column: NumPy multiplies equal shapes several times quicker.
    first_rate = np.outer([rate or 1.0 for rate in rates], np.ones(problem.size))

    finish = finish or _precise(problem, noisy=bool(size))
    last = allowed if finish.at_step is None else finish.at_step
    limit = solver.limit(problem, settings) if solver.limit else np.inf
    referee = Referee(problem, start, last, finish, first_rate[:, 0] > (1 + 1e-9) * limit, solver.bounded)
    logbook = Logbook(problem, rates, last, keep)
    weights = np.tile(start, (len(rates), 1))
    step = Step(problem, settings, weights, first_rate, weights)
    slopes, running = slope_functions(problem, settings), np.arange(len(rates))
    first, stride, trail = 0, 16, [weights]
    moves: list[tuple[Floats, ...]] = []

    # Runs are judged a stride at a time, so a diverging one may overflow before it is stopped.
    with np.errstate(all="ignore"):
        while len(running):
            checkpoint()
            count = min(stride, last + 1 - first)
            while len(trail) < count + finish.patience:
                if halving:
                    step.rate = first_rate / (1 + step.number / halving)
                step.slope = next(slopes)(step.weights)
                direction, reach = rule(step)
                step.weights = update(step.weights, step.rate, direction, None if l1 is None else reach * l1)
                step.number += 1
                trail.append(step.weights)
                moves.append((direction, step.rate, step.weights))

            visited = np.concatenate(trail).reshape(len(trail), -1, problem.size)
            gaps = problem.gap(visited)
            endings = referee.judge(running, first, gaps)
            logbook.record(running, first, visited, gaps, moves[:count], endings)
            first, stride, trail, moves = first + count, min(2 * stride, 256), trail[count:], moves[count:]
            if endings:
                going = np.delete(np.arange(len(running)), list(endings))
                running, first_rate = running[going], first_rate[going]
                trail = list(visited[count:, going])
                moves = [tuple(part.take(going, 0) for part in move) for move in moves]
                step.weights, step.rate = trail[-1], first_rate
                step.memory = {name: held[going] for name, held in step.memory.items()}
    return logbook.runs()
