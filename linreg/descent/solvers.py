"""The update rules, and the table of solvers.

Every rule gives a direction, and `update` takes the step. Arrays hold one row for each
learning rate, so that many rates run as one computation.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.descent import rates
from linreg.descent.settings import SolverSettings
from linreg.options import OneOf

_ADAM_BETAS = 0.9, 0.999
_ADAM_MEMORY = 1000


@dataclass(slots=True)
class Step:
    """What a rule may look at. `memory` is its own, carried from step to step."""

    problem: Problem
    settings: SolverSettings
    weights: Floats
    rate: Floats
    slope: Floats
    number: int = 0
    memory: dict[str, Floats] = field(default_factory=dict)


# The direction, and how far the l1 penalty reaches for each weight.
Move = tuple[Floats, Floats | float]


def update(weights: Floats, rate: Floats, direction: Floats, l1: Floats | None = None) -> Floats:
    """new weights = weights - rate * direction

    An l1 penalty then moves each weight towards zero by rate * l1, without crossing it.
    """
    moved = weights - rate * direction
    if l1 is None:
        return moved
    pull = rate * l1
    return moved - np.minimum(np.maximum(moved, -pull), pull)


def downhill(step: Step) -> Move:
    """direction = slope"""
    return step.slope, 1.0


def momentum(step: Step) -> Move:
    """direction = slope + beta * last direction (Polyak's heavy ball)"""
    # Measured from the weights, so that it includes what the l1 penalty did to the last step.
    last_direction = (step.memory.get("previous", step.weights) - step.weights) / step.rate
    step.memory["previous"] = step.weights
    return step.slope + step.settings.beta * last_direction, 1.0


def adam(step: Step) -> Move:
    """direction = average slope / (sqrt(average squared slope) + epsilon) (Kingma and Ba)"""
    (first, second), memory, count = _ADAM_BETAS, step.memory, step.number + 1
    mean = memory["mean"] = first * memory.get("mean", 0.0) + (1 - first) * step.slope
    square = memory["square"] = second * memory.get("square", 0.0) + (1 - second) * step.slope**2
    # The published 1e-8 would swamp the slopes of a tiny target.
    epsilon: Floats | float = 1e-8 * min(1.0, step.problem.design.target_deviation or 1.0)
    if count > _ADAM_MEMORY:
        # As the average of squares fades, steps would grow until they rattle about the optimum for ever.
        # This epsilon stops them at about half the stable size, 38 / L.
        epsilon = step.rate * (step.problem.steepest / 20)
    # The penalty is divided by the same amount as the slope, or Adam would settle on another optimum.
    reach = 1 / (np.sqrt(square / (1 - second**count)) + epsilon)
    return mean / (1 - first**count) * reach, reach


def coordinate(step: Step) -> Move:
    """direction = slope / curvature for one weight in turn, which lands on its lowest point"""
    turn = step.number % step.problem.size
    reach = np.zeros(step.problem.size)
    reach[turn] = 1 / step.problem.hessian[turn, turn]
    return step.slope * reach, reach


Rate = Callable[[Problem, SolverSettings], float]


@dataclass(frozen=True)
class Solver:
    title: str
    about: str
    formula: str = ""
    rule: Callable[[Step], Move] | None = None
    # None: the solver has no learning rate, or theory gives no such rate for it.
    default_rate: Rate | None = None
    limit: Rate | None = None
    quickest: Rate | None = None
    # The rows that one step draws; None: it uses all of them, through the factor.
    batch: Callable[[SolverSettings], int] | None = None
    # The settings that only this solver reads.
    reads: tuple[str, ...] = ()
    # Whether a step's length is capped whatever the slope, so that a run cannot feed its own growth.
    bounded: bool = False
    # For a key, where the title is too long.
    short: str = ""


SOLVERS = {
    "batch": Solver(
        "Batch gradient descent",
        "Steps straight downhill, using every row.",
        "direction = slope of the cost on all rows",
        downhill,
        rates.batch_default,
        rates.batch_limit,
        rates.batch_quickest,
        short="Batch",
    ),
    "stochastic": Solver(
        "Stochastic descent",
        "Steps on one random row at a time: cheap and noisy.",
        "direction = slope of the cost on one random row",
        downhill,
        lambda problem, settings: rates.noisy_default(problem, 1),
        batch=lambda settings: 1,
        reads=("decay",),
        short="Stochastic",
    ),
    "mini_batch": Solver(
        "Mini-batch descent",
        "Steps on a handful of random rows at a time.",
        "direction = slope of the cost on a batch of random rows",
        downhill,
        lambda problem, settings: rates.noisy_default(problem, settings.batch_size),
        batch=lambda settings: settings.batch_size,
        reads=("batch_size", "decay"),
        short="Mini-batch",
    ),
    "momentum": Solver(
        "Momentum",
        "Keeps some of its speed, like a heavy ball.",
        "direction = slope + beta × last direction",
        momentum,
        rates.momentum_default,
        rates.momentum_limit,
        reads=("beta",),
    ),
    "adam": Solver(
        "Adam",
        "Gives each weight its own step size.",
        "direction = running average of the slope ÷ √(running average of slope²)",
        adam,
        rates.adam_default,
        bounded=True,
    ),
    "coordinate": Solver(
        "Coordinate descent",
        "Moves one weight at a time to its lowest point.",
        "direction = slope ÷ curvature for one weight in turn, and 0 for the others",
        coordinate,
        short="Coordinate",
    ),
    "exact": Solver("Exact (no steps)", "Solves for the lowest point directly."),
}


def solver_names() -> OneOf:
    return OneOf({name: solver.title for name, solver in SOLVERS.items()})
