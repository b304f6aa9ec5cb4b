"""A run of descent repeated on each fold's training rows, and tested step by step on the others."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.descent.loop import descend
from linreg.descent.runs import Finish, Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.statistics.validation import Validation


def unseen_errors(
    problem: Problem, settings: SolverSettings, runs: Sequence[Run], validation: Validation
) -> list[Floats]:
    """For runs from one start, the pooled mean squared error on unseen rows at each kept step."""
    start, limit = dict(zip(problem.names, runs[0].weights[0], strict=True)), SOLVERS[settings.solver].limit
    steps = np.unique(np.concatenate([run.steps for run in runs]))
    totals = [np.zeros(len(run.steps)) for run in runs]
    # Folds may share their training rows.
    for training in dict.fromkeys(fold.training for fold in validation.folds):
        own = Problem(training, problem.settings)
        unseen = np.vstack([fold.unseen for fold in validation.folds if fold.training is training])
        same = replace(settings, start=tuple(start.get(name, 0.0) for name in own.names))
        # Each fold has a limit of its own. At the same share of it, a run is as stable as the one watched.
        share = limit(own, settings) / limit(problem, settings) if limit else 1.0
        rates = [run.learning_rate and run.learning_rate * share for run in runs]
        repeats = descend(own, same, rates, steps, Finish(-np.inf, at_step=int(steps[-1])))
        for total, run, again in zip(totals, runs, repeats, strict=True):
            # One that diverges sooner stays where it was stopped.
            weights = again.weights[np.searchsorted(again.steps, run.steps).clip(max=len(again.steps) - 1)]
            with np.errstate(all="ignore"):
                total += training.squared_error(weights @ own.basis.to_working.T, unseen)
    return [np.nan_to_num(total / validation.rows, nan=1e300, posinf=1e300) for total in totals]
