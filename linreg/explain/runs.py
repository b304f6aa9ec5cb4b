"""How a run of descent went, in plain sentences."""

import numpy as np

from linreg.cost.problem import Problem
from linreg.descent.dial import Fix
from linreg.descent.loop import step_limit
from linreg.descent.runs import Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.descent.watching import CREEPING, Motion, finish_line
from linreg.explain import quality
from linreg.statistics.validation import Validation
from linreg.wording import counted, number, percent

ZONE_NAMES = {
    "slow": "too slow",
    "good": "good",
    "nearest": "best there is",
    "overshooting": "overshooting",
    "diverging": "diverging",
}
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
_MOTIONS = {
    Motion.DOWNHILL: "rolling downhill. The next step lowers the cost.",
    Motion.CREEPING: f"creeping. The next step removes under {percent(CREEPING)} of the excess cost.",
    Motion.OVERSHOOTING: "overshooting. The next step jumps across the valley, but lands lower.",
    Motion.UPHILL: "climbing. The next step raises the cost.",
    Motion.LEVEL: "the next step leaves the cost as it is.",
}
ENDINGS = {"converged": "arrived", "unfinished": "not there yet", "diverged": "diverged"}
# What to call a run's equation, and what stands in for that of a diverged one.
EQUATION_NAMES = {
    "running": "This step",
    "converged": "Best fit",
    "unfinished": "Stopped short",
    "diverged": "No result",
}
NO_EQUATION = "The weights ran away, so this run has no equation."


def remedy(fix: Fix) -> str:
    return f"Use rate {number(fix.changes['learning_rate'])}" if fix.kind == "rate" else _REMEDIES[fix.kind]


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


def opening(dropped: bool, zeros: bool) -> str:
    start = (
        "where you dropped the ball"
        if dropped
        else "with every weight at zero"
        if zeros
        else "from a wrong line"
    )
    return f"starting {start}{'' if dropped or zeros else ', on purpose'}."


def motions(noisy: bool) -> list[str]:
    """What to say of each `Motion`. A noisy run's changes at random, too fast to read."""
    return [
        "each step sees only some random rows, so the path wobbles." if noisy else _MOTIONS[m] for m in Motion
    ]


def finish_note(problem: Problem) -> str:
    near = quality.miss(problem.design.target, (2 * finish_line(problem).gap) ** 0.5)
    return f"A run has arrived once its predictions stay within about {near} of the best fit's."


def doubt(problem: Problem, validation: Validation) -> str:
    """Why reaching the best fit is no cause for a tick; nothing if it holds up on unseen rows."""
    target = problem.design.target
    if quality.does_worse_unseen(problem, validation):
        seen, unseen = (
            quality.miss(target, error) for error in (problem.best_squared_error**0.5, validation.rmse)
        )
        fault = (
            "does worse on the last rows, if they are held back" if validation.split == "last" else "overfits"
        )
        return f"But that fit {fault}: it misses unseen rows by {unseen}, and its own by {seen}."
    if not quality.is_useful(validation) and not target.constant:
        return f"But on unseen rows that fit does no better than guessing the {quality.guess_of(target)}."
    return ""


def verdict(problem: Problem, settings: SolverSettings, run: Run) -> str:
    """How the run ended, in one sentence."""
    solver, steps = SOLVERS[settings.solver], counted(run.length, "step")
    if solver.rule is None:
        return "The exact solver took no steps: it worked out the lowest point directly."
    if run.outcome == "converged":
        return f"Arrived at the best fit in {steps}."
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
    if run.gaps[-1] > run.gaps[0]:
        return f"the cost is higher than at the start, and {text}"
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
    rate = " or try another learning rate" if run.learning_rate else ""
    return [*notes, f"Allow more steps{rate}{scale}."]
