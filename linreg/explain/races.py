"""How runs compare, in plain sentences."""

from collections.abc import Sequence

import pandas as pd

from linreg.cost.problem import Problem
from linreg.descent.dial import Dial
from linreg.descent.race import Entrant
from linreg.explain.runs import ending, result
from linreg.wording import counted, listed, number, rounded


def table(entrants: Sequence[Entrant]) -> pd.DataFrame:
    rows = [
        {
            "Run": entrant.label,
            "Rate": number(entrant.run.learning_rate) if entrant.run.learning_rate else "none",
            "Outcome": ending(entrant.problem, entrant.run),
            "Steps": f"{entrant.run.length:,}",
            "Passes over the data": number(entrant.passes),
            "Gap left (cost above the lowest)": number(entrant.run.gaps[-1], 2),
        }
        for entrant in entrants
    ]
    return pd.DataFrame(rows)


def _standings(entrants: Sequence[Entrant]) -> str:
    arrived = [entrant for entrant in entrants if entrant.run.outcome == "converged"]
    winner = min(arrived, key=lambda entrant: entrant.run.length, default=None)
    lost = [entrant.label for entrant in entrants if entrant.run.outcome == "diverged"]
    text = f"{winner.label} wins in {counted(winner.run.length, 'step')}" if winner else "No run arrives"
    return text + (f"; {listed(lost).lower()} diverged." if lost else ".")


def of_rates(entrants: Sequence[Entrant], limit: float | None) -> str:
    return _standings(entrants) + (f" The limit for this data is {number(limit)}." if limit else "")


def of_solvers(entrants: Sequence[Entrant]) -> str:
    arrived = [entrant for entrant in entrants if entrant.run.outcome == "converged"]
    thrifty = min(arrived, key=lambda entrant: entrant.passes, default=None)
    return _standings(entrants) + (
        f" {thrifty.label} needs the fewest passes over the data: {number(thrifty.passes, 2)}."
        if thrifty
        else ""
    )


def of_scalings(raw: Entrant, scaled: Entrant) -> str:
    def was(entrant: Entrant) -> str:
        return ("is " if entrant.run.outcome == "unfinished" else "") + result(entrant.run)

    return (
        f"Raw, the surface is {_steepness(raw.problem)}, and the run {was(raw)}. "
        f"Scaled, it is {_steepness(scaled.problem)}, and the run {was(scaled)}."
    ) + (" The penalty acts on these weights, so the two best fits differ." if raw.problem.penalised else "")


def of_sweep(dial: Dial) -> str:
    best, diverged = dial.best, [run.learning_rate or 0 for run in dial.runs if run.outcome == "diverged"]
    if best.outcome == "converged":
        valley = (
            f"The valley is at rate {number(best.learning_rate or 0)}, "
            f"which arrives in {counted(best.length, 'step')}."
        )
    else:
        valley = (
            f"No rate arrives within {dial.settings.steps:,} steps; "
            f"{number(best.learning_rate or 0)} gets closest."
        )
    if dial.quickest and dial.limit:
        return (
            f"{valley} Smaller rates crawl, and past the cliff at "
            f"{number(dial.limit)} every step makes things worse."
        )
    return f"{valley} " + (
        f"The first rate tried that diverged is {number(diverged[0])}."
        if diverged
        else "No rate tried diverged."
    )


def _steepness(problem: Problem) -> str:
    ratio = problem.steepest / problem.flattest
    if ratio < 1.05:
        return "a round bowl"
    times = "over 1e15" if ratio > 1e15 else number(rounded(ratio, 2))
    return f"{'a ravine' if ratio > 10 else 'an oval bowl'}, {times} times as curved one way as another"
