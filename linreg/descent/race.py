"""Runs that are compared with each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from linreg.cost.problem import Problem
from linreg.descent.batches import batch_size
from linreg.descent.dial import Dial
from linreg.descent.rates import best_beta
from linreg.descent.runs import Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.descent.watching import watchable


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


def winners(entrants: Sequence[Entrant]) -> list[Entrant]:
    """All that arrive in the fewest steps."""
    arrived = [entrant for entrant in entrants if entrant.run.outcome == "converged"]
    fewest = min((entrant.run.length for entrant in arrived), default=0)
    return [entrant for entrant in arrived if entrant.run.length == fewest]


def tuned_solvers(problem: Problem, settings: SolverSettings) -> list[Entrant]:
    """Every solver that steps, at the best rate on its dial and with the same steps allowed."""
    shared = watchable(problem, replace(settings, solver="mini_batch", beta=round(best_beta(problem), 3)))
    dials = [Dial(problem, replace(shared, solver=name)) for name, solver in SOLVERS.items() if solver.rule]
    solvers = [SOLVERS[dial.settings.solver] for dial in dials]
    return [
        Entrant(solver.short or solver.title, problem, dial.settings, dial.best)
        for solver, dial in zip(solvers, dials, strict=True)
    ]
