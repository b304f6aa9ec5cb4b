"""How a run of descent went, in plain sentences."""

import numpy as np

from linreg.cost.problem import Problem
from linreg.descent.dial import Fix
from linreg.descent.loop import step_limit
from linreg.descent.rates import NOISY_SHARE
from linreg.descent.runs import Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.wording import counted, number, percent

ZONE_NAMES = {"slow": "too slow", "good": "good", "overshooting": "overshooting", "diverging": "diverging"}
PRESET_NAMES = {
    "slow": "Too small",
    "good": "Just right",
    "overshooting": "Too large",
    "diverging": "Diverges",
}
_REMEDIES = {
    "scaling": "Turn scaling on",
    "steps": "Allow more steps",
    "momentum": "Use momentum",
    "exact": "Use the exact solver",
}
_ENDINGS = {"converged": "arrived", "unfinished": "not there yet", "diverged": "diverged"}


def remedy(fix: Fix) -> str:
    return f"Use rate {number(fix.changes['learning_rate'])}" if fix.kind == "rate" else _REMEDIES[fix.kind]


def ending(problem: Problem, run: Run) -> str:
    roughly = run.outcome == "converged" and run.gaps[-1] > problem.tolerance
    return _ENDINGS[run.outcome] + (f" within {percent(NOISY_SHARE)}" if roughly else "")


def result(run: Run) -> str:
    steps = counted(run.length, "step")
    return {"converged": f"arrived in {steps}", "unfinished": f"not there after {steps}"}.get(
        run.outcome, "diverged"
    )


def too_timid(timid: Run, right: Run) -> str:
    way = 1 - (timid.gaps[-1] / timid.gaps[0]) ** 0.5
    return (
        f"After {timid.length} timid steps the ball has come only {number(100 * way, 2)}% of the way, while "
        f"the right size arrives in {right.length}. Steps that are too "
        "bold leap across the valley and climb out of it."
    )


def verdict(problem: Problem, settings: SolverSettings, run: Run, overshot: bool = False) -> str:
    """How the run ended, in one sentence."""
    solver, steps = SOLVERS[settings.solver], counted(run.length, "step")
    if solver.rule is None:
        return "The exact solver took no steps: it worked out the lowest point directly."
    if run.outcome == "converged":
        near = ", as near as random batches get" if solver.batch and run.gaps[-1] > problem.tolerance else ""
        return f"Arrived at the best fit in {steps}{near}{', overshooting on the way' if overshot else ''}."
    rate, digits = run.learning_rate or 0, 3
    limit = solver.limit(problem, settings) if solver.limit else np.inf
    if run.outcome == "unfinished":
        bouncing = abs(rate / limit - 1) < 1e-9 and not problem.l1.any()
        why = "at exactly this data's limit, it bounces for ever" if bouncing else shortfall(problem, run)
        return f"Not there after {steps}: {why}."
    if rate <= limit * (1 + 1e-9):
        return f"Diverged: a learning rate of {number(rate)} is too large for this solver on this data."
    while number(limit, digits) == number(rate, digits):
        digits += 1
    return (
        f"Diverged: the learning rate {number(rate, digits)} is above "
        f"this data's limit of {number(limit, digits)}."
    )


def shortfall(problem: Problem, run: Run) -> str:
    target = problem.design.target
    distance = float(np.sqrt(problem.squared_distance(run.weights[-1])))
    text = f"predictions of {target.label} are still about {number(distance, 2)} from the best fit's"
    share = run.gaps[-1] / max(problem.best_cost, problem.tolerance)
    return f"{text} (cost {percent(share)} above the lowest)" if 1e-4 < share < 10 else text


def about_run(problem: Problem, settings: SolverSettings, run: Run) -> list[str]:
    if run.outcome == "converged":
        return []
    notes = [verdict(problem, settings, run)]
    scale = " or turn scaling on" if problem.scaling == "none" else ""
    if run.outcome == "diverged":
        return [*notes, f"Lower the learning rate{scale}. The coefficients shown are the exact optimum's."]
    if settings.steps and step_limit(problem, settings) < settings.steps:
        return [*notes, f"A run of this size stops at {run.length:,} steps. Try the exact solver{scale}."]
    return [*notes, f"Allow more steps, try another learning rate{scale}."]
