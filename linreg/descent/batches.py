"""The real rows that stochastic and mini-batch steps draw."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.cost.problem import Problem
from linreg.descent.settings import MAX_BATCH, SolverSettings
from linreg.descent.solvers import SOLVERS

_CELLS_AT_ONCE = 500_000


def batch_size(problem: Problem, settings: SolverSettings) -> int | None:
    """The rows in one step's batch; None if it uses them all, and so has no noise."""
    batch = SOLVERS[settings.solver].batch
    size = min(batch(settings), MAX_BATCH) if batch else problem.design.count
    return size if size < problem.design.count else None


def draw_batches(count: int, size: int, seed: int) -> Iterator[Indices]:
    """Endless (steps, size) arrays of row numbers. Each pass takes every row once, in a new order."""
    generator, waiting = np.random.default_rng(seed), np.empty(0, np.intp)
    steps = max(1, min(256, 4096 // size))
    while True:
        while len(waiting) < steps * size:
            passes = np.broadcast_to(np.arange(count), (-(-steps * size // count), count))
            waiting = np.concatenate([waiting, generator.permuted(passes, axis=1).ravel()])
        yield waiting[: steps * size].reshape(steps, size)
        waiting = waiting[steps * size :]


def slope_functions(problem: Problem, settings: SolverSettings) -> Iterator[Callable[[Floats], Floats]]:
    """For each step, what gives the slope at a stack of weights."""
    size = batch_size(problem, settings)
    return repeat(problem.slope) if size is None else _batch_slopes(problem, size, settings.seed)


def _batch_slopes(problem: Problem, size: int, seed: int) -> Iterator[Callable[[Floats], Floats]]:
    design, l2 = problem.design, problem.l2 if problem.l2.any() else None

    def scaled(chosen: Indices) -> tuple[Floats, Floats]:
        matrix = design.expansion.matrix(design.rows, design.rows.positions(chosen))
        return matrix[:, :-1] @ problem.basis.to_working, matrix[:, -1] + design.expansion.offset

    def slope(terms: Floats, shares: Floats, targets: Floats, weights: Floats) -> Floats:
        of_errors = (weights.dot(terms.T) - targets).dot(shares)
        return of_errors if l2 is None else of_errors + l2 * weights

    every = scaled(np.arange(design.count)) if design.count * problem.size <= _CELLS_AT_ONCE else None
    for batches in draw_batches(design.count, size, seed):
        drawn = batches.ravel()
        terms, targets = scaled(drawn) if every is None else (every[0][drawn], every[1][drawn])
        terms = terms.reshape(*batches.shape, -1)
        for batch in zip(terms, terms / size, targets.reshape(batches.shape), strict=True):
            yield partial(slope, *batch)
