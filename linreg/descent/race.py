"""Runs that are compared with each other."""

from dataclasses import dataclass

from linreg.cost.problem import Problem
from linreg.descent.batches import batch_size
from linreg.descent.runs import Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS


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
