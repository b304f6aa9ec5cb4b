"""What each feature goes with, in its own units: association, never cause."""

import math

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.design.inputs import Input, Number
from linreg.statistics.importance import Standing, related, rises, standings
from linreg.statistics.profiles import along, grid, sample_of
from linreg.statistics.support import span_of
from linreg.statistics.validation import Fold, Holdout
from linreg.wording import listed, number, percent, rounded

_OTHERS = ", other features being equal"


def importances(problem: Problem) -> Floats:
    """A ranking with no pass over the rows: how far the error rises without a feature and its like."""
    design = problem.design
    groups = related(design)
    itself = [Fold(design, design.factor, np.arange(design.count))]
    own, together = np.split(rises(problem, itself, [*zip(range(len(groups))), *groups])[0], 2)
    return own + (together - own) / [len(group) for group in groups]


def effects(problem: Problem, holdout: Holdout) -> pd.DataFrame:
    """The first sentence that states an effect carries the caveat for all."""
    names, found = problem.design.recipe.features, standings(problem, holdout)
    playing = [
        bool(_active_terms(problem, i)) and not problem.design.target.constant for i in range(len(names))
    ]
    clear = [one.clear and plays for one, plays in zip(found, playing, strict=True)]
    order = sorted(range(len(names)), key=lambda i: (-found[i].importance * playing[i], -found[i].certainty))
    first = next((i for i in order if clear[i]), None) if len(names) > 1 else None
    rows = [
        {
            "importance": found[i].importance * playing[i],
            "sentence": _sentence(problem, i, found[i], playing[i]) + _OTHERS * (i == first) + ".",
            "clear": clear[i],
            "stand_ins": [names[k] for k in found[i].stand_ins],
            "changes_with": [names[k] for k in _partners(problem, i)],
        }
        for i in order
    ]
    return pd.DataFrame(rows, index=[names[i] for i in order])


def digest(table: pd.DataFrame, most: int = 12) -> list[str]:
    """The sentences of `effects`, with several features of no clear effect named in one."""
    unclear = table.index[~table["clear"]]
    if len(unclear) < 3:
        return table["sentence"][:most].tolist()
    return [
        *table["sentence"][table["clear"]][:most],
        f"No effect of their own is clear for {listed(unclear, most)}.",
    ]


def caveats(table: pd.DataFrame) -> str:
    """What holds for all of `effects`, said once."""
    parts = ["These are associations in this data. They do not show that one thing causes another."]
    clear = table[table["clear"]]
    if tangled := [name for name, partners in clear["changes_with"].items() if partners]:
        verb = "effects of {} change" if tangled[1:] else "effect of {} changes"
        parts.append(f"The {verb.format(listed(tangled))} with other features, here at typical values.")
    if shared := [(name, others) for name, others in clear["stand_ins"].items() if others]:
        name, others = shared[0]
        parts.append(
            f"{listed([name, *others[:3]])} stand in for each other, so they share their importance."
        )
    return " ".join(parts)


def _active_terms(problem: Problem, place: int) -> list[int]:
    return [j for j in problem.design.terms.columns_of(place) if j in problem.active_columns]


def _partners(problem: Problem, place: int) -> list[int]:
    terms = problem.design.terms.terms
    return sorted({i for j in _active_terms(problem, place) for i in terms[j - 1].factors} - {place})


def _sentence(problem: Problem, place: int, standing: Standing, plays: bool) -> str:
    design = problem.design
    source, target = design.terms.inputs[place], design.target
    if not plays:
        return f"{source.name} plays no part in this model's predictions of {target.name}"
    if standing.clear_together:
        others = listed((design.terms.inputs[i].name for i in standing.stand_ins), 3)
        return f"{source.name} goes so closely with {others} that the data cannot tell its own effect"
    if not standing.clear:
        return f"No link between {source.name} and {target.name} stands out from chance"
    digits = 3 if standing.certainty > 20 else 2
    if source.levels:
        return _levels(problem, place, digits)
    low, high = span_of(design, place) or (source.low, source.high)
    heights = along(design, {place: grid(design, place)}) @ problem.best_working
    line = np.linspace(heights[0], heights[-1], len(heights))
    if np.abs(heights - line).max() <= 1e-7 * np.ptp(heights) + 1e-14 * np.abs(heights).max():
        slope = (heights[-1] - heights[0]) / (source.high - source.low)
        return _straight(source, target, slope, high - low, digits)
    return _curved(problem, place)


def _change(target: Number, amount: float, digits: int) -> str:
    way = "higher" if amount > 0 else "lower"
    if not target.logged:
        return f"{number(rounded(abs(amount), digits), digits)} {way}"
    if amount > math.log(3):
        return f"{number(rounded(math.exp(min(amount, 700)), digits), digits)} times as high"
    return f"{percent(abs(math.expm1(amount)), digits)} {way}"


def _straight(source: Input, target: Number, slope: float, span: float, digits: int) -> str:
    """The step that it names fits into `span`, the room that the feature has."""
    if source.clock:
        step, cause = 1.0, f"With each {source.clock.unit} of {source.name}"
    elif source.logged:
        steps = {math.log(2): "twice as high", math.log(1.1): "10% higher", math.log(1.01): "1% higher"}
        step = next((step for step in steps if step <= span), min(steps))
        cause = f"Where {source.name} is {steps[step]}"
    else:
        step = 1.0 if 1 <= span <= 200 or not span else 10.0 ** math.floor(math.log10(span / 2))
        cause = f"Where {source.name} is {number(step)} higher"
    return f"{cause}, {target.name} tends to be {_change(target, slope * step, digits)}"


def _levels(problem: Problem, place: int, digits: int) -> str:
    source, target = problem.design.terms.inputs[place], problem.design.target
    heights = along(problem.design, {place: grid(problem.design, place)}) @ problem.best_working
    differences = heights - heights[0]
    largest = [
        k
        for k in np.argsort(-np.abs(differences), kind="stable")[:3]
        if abs(differences[k]) > 1e-9 * problem.design.target_deviation
    ]
    parts = [f"{_change(target, differences[k], digits)} for {source.levels[k]}" for k in largest]
    rest = " (the largest differences)" if len(source.levels) > 4 else ""
    return (
        f"Compared with {source.name} {source.levels[0]}, "
        f"{target.name} tends to be {listed(parts) or 'the same'}{rest}"
    )


def _curved(problem: Problem, place: int) -> str:
    design, target, source = problem.design, problem.design.target, problem.design.terms.inputs[place]
    low, high = span_of(design, place, tail=0.1) or np.quantile(sample_of(design).values[place], [0.1, 0.9])
    if low == high:
        low, high = source.low, source.high
    low, high = source.nearest_shown(low), source.nearest_shown(high)
    values = grid(design, place, (low, high))
    heights = along(design, {place: values}) @ problem.best_working
    rises = np.diff(heights) > 0
    turns = np.flatnonzero(rises[1:] != rises[:-1]) + 1

    def height(i: int) -> str:
        return target.text(heights[i])

    text = (
        f"As {source.name} goes from {source.text(low)} to {source.text(high)}, "
        f"{target.name} tends to go from {height(0)} to {height(-1)}"
    )
    if len(turns) == 1:
        extreme = "a peak" if rises[0] else "a low"
        return f"{text}, with {extreme} of {height(turns[0])} near {source.text(values[turns[0]])}"
    return f"{text}, with ups and downs on the way" if len(turns) else f"{text}, along a curve"
