"""Learning rates that follow from the data: limits, defaults and the decay of noisy solvers.

L is the cost's steepest curvature and m its flattest.
"""

import math

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.descent.settings import SolverSettings

# A noisy run has arrived when its cost stays within this share of the lowest.
NOISY_SHARE = 0.005


def batch_limit(problem: Problem, settings: SolverSettings) -> float:
    """2 / L"""
    return 2 / problem.steepest


def batch_quickest(problem: Problem, settings: SolverSettings) -> float:
    """2 / (L + m)"""
    return 2 / (problem.steepest + problem.flattest)


def batch_default(problem: Problem, settings: SolverSettings) -> float:
    """Near the quickest rate, but slow enough to watch where that would arrive at once."""
    return min(0.2 / problem.flattest, 0.85 * batch_quickest(problem, settings))


def momentum_limit(problem: Problem, settings: SolverSettings) -> float:
    """2 (1 + beta) / L"""
    return (1 + settings.beta) * batch_limit(problem, settings)


def momentum_default(problem: Problem, settings: SolverSettings) -> float:
    """Enough to damp the flattest direction critically; more only adds swinging."""
    critical = (1 - math.sqrt(settings.beta)) ** 2 / problem.flattest
    return min(max(4 * critical, 0.02 / problem.steepest), 1.5 / problem.steepest)


def best_beta(problem: Problem) -> float:
    """Polyak's: ((√L - √m) / (√L + √m))². A round bowl needs no momentum at all."""
    steep, flat = math.sqrt(problem.steepest), math.sqrt(problem.flattest)
    return min(((steep - flat) / (steep + flat)) ** 2, 0.99)


def adam_default(problem: Problem, settings: SolverSettings) -> float:
    """Adam moves each weight by about the rate, so the longest way takes some dozen steps."""
    return float(np.abs(problem.best_scaled).max()) / 12 or 0.1


def noisy_default(problem: Problem, batch_size: int) -> float:
    """Half the quickest rate that a batch of the more extreme rows would allow."""
    design = problem.design
    sample = design.rows.positions(design.rows.sample(2000))
    scaled = design.expansion.matrix(design.rows, sample)[:, :-1] @ problem.basis.to_working
    lengths = np.square(scaled).sum(axis=1)
    long_row = float(np.average(lengths, weights=lengths / lengths.max())) if lengths.any() else 0.0
    rate = 0.5 / (problem.steepest + long_row / min(batch_size, design.count))
    return min(rate, 0.15 / problem.flattest)


def noisy_tolerance(problem: Problem) -> float:
    return max(problem.tolerance, NOISY_SHARE * problem.best_cost)


def decay_time(problem: Problem, batch_size: int, start: Floats, steps: int) -> float:
    """The T of rate / (1 + step / T): long enough to travel, short enough to settle within `steps`."""
    rate, tolerance = noisy_default(problem, batch_size), noisy_tolerance(problem)
    journey = math.log(max(float(problem.gap(start)) / tolerance, 1))
    travelling = max(1.5, journey / 6) / (rate * problem.flattest)
    # At a steady rate the jitter adds rate * trace * MSE / (4 * batch) to the cost.
    jitter = rate * float(np.trace(problem.hessian)) * problem.best_squared_error / (4 * batch_size)
    room = tolerance / max(jitter, tolerance * 1e-9)
    return max(1.0, min(travelling * max(room, 1), steps * room / 2))
