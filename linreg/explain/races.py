"""How runs compare, in plain sentences."""

from collections.abc import Sequence

import pandas as pd

from linreg.descent.dial import Dial
from linreg.descent.race import Entrant, winners
from linreg.explain.landscape import RAVINE, ROUND, shape
from linreg.explain.runs import ENDINGS
from linreg.wording import counted, listed, number

UNDECIDED = "from the same start, which gets to the bottom first?"


def table(entrants: Sequence[Entrant]) -> pd.DataFrame:
    rows = [
        {
            "Run": entrant.label,
            "Rate": number(entrant.run.learning_rate, 6) if entrant.run.learning_rate else "none",
            "Outcome": ENDINGS[entrant.run.outcome],
            "Steps": f"{entrant.run.length:,}",
            "Passes over the data": number(entrant.passes),
            "Gap left (cost above the lowest)": number(entrant.run.gaps[-1], 2),
        }
        for entrant in entrants
    ]
    found = pd.DataFrame(rows)
    # Passes differ from steps only where solvers do.
    one_solver = len({entrant.settings.solver for entrant in entrants}) == 1
    return found.drop(columns="Passes over the data") if one_solver else found


def standings(entrants: Sequence[Entrant]) -> str:
    first = winners(entrants)
    if not first:
        return "No run arrives."
    names, steps = listed(entrant.label for entrant in first), counted(first[0].run.length, "step")
    if len(first) > 1:
        return f"{names} tie at {steps}."
    return f"{names} {'wins' if len(entrants) > 1 else 'arrives'} in {steps}."


def of_rates(dial: Dial) -> str:
    limit = f" Its rate limit is {number(dial.limit)}." if dial.limit else ""
    return f"The surface is {shape(dial.problem.curvature_ratio)}.{limit}"


def of_solvers(entrants: Sequence[Entrant]) -> str:
    """Why the race goes as it does."""
    problem, runs = entrants[0].problem, {entrant.settings.solver: entrant.run for entrant in entrants}
    ratio, plain, heavy = problem.curvature_ratio, runs["batch"], runs["momentum"]
    helps = heavy.outcome == "converged" and (plain.outcome != "converged" or heavy.length < plain.length)
    if ratio < ROUND and not helps:
        reason = ": straight downhill points at the bottom, so momentum has nothing to add"
    elif helps and ratio > RAVINE:
        reason = ": its steep sides keep plain steps small, while momentum gathers speed along it"
    elif helps:
        reason = ", so momentum saves some steps"
    else:
        reason = (
            ", and momentum saves no steps here"
            if plain.outcome == "converged"
            else ", too much for plain steps"
        )
    text = f"Each solver has its best rate, and momentum its best beta. This is {shape(ratio)}{reason}."
    arrived = [entrant for entrant in entrants if entrant.run.outcome == "converged"]
    least = min((entrant.passes for entrant in arrived), default=0)
    thrifty = [entrant for entrant in arrived if entrant.passes == least]
    if not any(entrant in winners(entrants) for entrant in thrifty) and thrifty:
        names = listed(entrant.label for entrant in thrifty)
        text += f" Fewest passes over the data: {names}, with {number(least, 2)}."
    return text


def of_scalings(raw: Entrant) -> str:
    if raw.problem.penalised:
        return (
            "The same data and starting line. The penalty acts on these weights, so the two best fits differ."
        )
    return "The same data, starting line and best fit. Scaling changes only the landscape between them."


def of_sweep(dial: Dial) -> str:
    best, diverged = dial.best, [run.learning_rate or 0 for run in dial.runs if run.outcome == "diverged"]
    rate = number(best.learning_rate or 0, 6)
    if best.outcome == "converged":
        soonest = f"From this start, rate {rate} arrives soonest, in {counted(best.length, 'step')}."
    elif dial.effort(best) < float("inf"):
        soonest = f"No rate arrives within {counted(dial.settings.steps or 0, 'step')}; {rate} gets closest."
    else:
        soonest = f"No rate gets any closer within {counted(dial.settings.steps or 0, 'step')}."
    if dial.quickest and dial.limit:
        cliff = f"past the cliff at {number(dial.limit)} the cost sooner or later grows without end"
        return f"{soonest} Much smaller rates crawl, and {cliff}."
    first = f"The first rate tried that diverged is {number(diverged[0])}." if diverged else ""
    return f"{soonest} {first or 'No rate tried diverged.'}"
