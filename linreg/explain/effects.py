"""What each feature goes with, in its own units: association, never cause."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.design.inputs import Input, Number
from linreg.explain.words import PLAIN, Words
from linreg.lazy import kept
from linreg.statistics.importance import Standing, related, rises, standings
from linreg.statistics.occurring import is_whole, nearest_occurring
from linreg.statistics.profiles import along, grid, sample_of
from linreg.statistics.support import span_of
from linreg.statistics.validation import Fold, Holdout
from linreg.wording import listed, percent, spoken

_OTHERS = ", other features being equal"


@kept
def importances(problem: Problem) -> Floats:
    """A ranking with no pass over the rows: how far the error rises without a feature and its like."""
    design = problem.design
    groups = related(design)
    itself = [Fold(design, design.factor, np.arange(design.count))]
    alone = [(i,) for i in range(len(groups))]
    distinct = [*dict.fromkeys(alone + groups)]
    rise = dict(zip(distinct, rises(problem, itself, distinct)[0], strict=True))
    own, together = (np.array([rise[group] for group in each]) for each in (alone, groups))
    return own + (together - own) / [len(group) for group in groups]


@dataclass(frozen=True)
class Effect:
    """One feature's. Other features are given by their places, and the sentence has no full stop."""

    place: int
    importance: float
    clear: bool
    clear_together: bool
    sentence: str
    stand_ins: tuple[int, ...]
    changes_with: list[int]


def ranked(problem: Problem, holdout: Holdout, words: Words = PLAIN) -> list[Effect]:
    """The most important first."""
    found, effects = standings(problem, holdout), []
    for i, one in enumerate(found):
        varies = not (problem.design.terms.inputs[i].constant or problem.design.target.constant)
        plays = varies and bool(_active_terms(problem, i))
        standing = one.importance * plays, one.clear and plays, one.clear_together and plays
        sentence = _sentence(problem, i, one, plays, words)
        effects.append(Effect(i, *standing, sentence, one.stand_ins, _partners(problem, i)))
    return sorted(effects, key=lambda effect: (-effect.importance, -found[effect.place].certainty))


def effects(problem: Problem, holdout: Holdout) -> pd.DataFrame:
    """The first sentence that states an effect carries the caveat for all."""
    names, found = problem.design.recipe.features, ranked(problem, holdout, PLAIN)
    first = next((effect for effect in found if effect.clear), None) if len(names) > 1 else None
    rows = [
        {
            "importance": effect.importance,
            "sentence": effect.sentence + _OTHERS * (effect is first) + ".",
            "clear": effect.clear,
            "stand_ins": [names[k] for k in effect.stand_ins],
            "changes_with": [names[k] for k in effect.changes_with],
        }
        for effect in found
    ]
    return pd.DataFrame(rows, index=[names[effect.place] for effect in found])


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


def _sentence(problem: Problem, place: int, standing: Standing, plays: bool, words: Words) -> str:
    design = problem.design
    source, target = design.terms.inputs[place], design.target
    x, y = words.label(source.name), words.label(target.name)
    if source.constant:
        return f"{x} is the same in every row, so the data cannot show its effect"
    if not plays:
        return f"{x} plays no part in this model's predictions of {y}"
    if standing.clear_together:
        others = listed((words.label(design.terms.inputs[i].name) for i in standing.stand_ins), 3)
        return f"{x} goes so closely with {others} that the data cannot tell its own effect"
    if not standing.clear:
        return f"No link between {x} and {y} stands out from chance"
    digits = 3 if standing.certainty > 20 else 2
    if source.levels:
        return _levels(problem, place, digits, words)
    low, high = span_of(design, place) or (source.low, source.high)
    heights = along(design, {place: grid(design, place)}) @ problem.best_working
    line = np.linspace(heights[0], heights[-1], len(heights))
    if np.abs(heights - line).max() <= 1e-7 * np.ptp(heights) + 1e-14 * np.abs(heights).max():
        slope = (heights[-1] - heights[0]) / (source.high - source.low)
        room = max(high - low, 1.0) if is_whole(design, place) and not source.logged else high - low
        step, cause = _step(source, room, words)
        return f"{cause}, {y} tends to be {_change(target, slope * step, digits, words)}"
    return _curved(problem, place, words)


def _change(target: Number, amount: float, digits: int, words: Words) -> str:
    way = "higher" if amount > 0 else "lower"
    if not target.logged:
        return f"{words.difference(target.name, spoken(abs(amount), digits))} {way}"
    if amount > math.log(3):
        return f"{spoken(math.exp(min(amount, 700)), digits)} times as high"
    return f"{percent(abs(math.expm1(amount)), digits)} {way}"


def _step(source: Input, span: float, words: Words) -> tuple[float, str]:
    """A step that fits into `span`, the room that the feature has, and its words."""
    name = words.label(source.name)
    if source.clock:
        return 1.0, f"With each {source.clock.unit} of {name}"
    if source.logged:
        steps = {math.log(2): "twice as high", math.log(1.1): "10% higher", math.log(1.01): "1% higher"}
        step = next((step for step in steps if step <= span), min(steps))
        return step, f"Where {name} is {steps[step]}"
    step = 1.0 if 1 <= span <= 200 or not span else 10.0 ** math.floor(math.log10(span / 2))
    return step, f"Where {name} is {words.difference(source.name, spoken(step))} higher"


def _levels(problem: Problem, place: int, digits: int, words: Words) -> str:
    source, target = problem.design.terms.inputs[place], problem.design.target
    heights = along(problem.design, {place: grid(problem.design, place)}) @ problem.best_working
    differences = heights - heights[0]
    largest = [
        k
        for k in np.argsort(-np.abs(differences), kind="stable")[:3]
        if abs(differences[k]) > 1e-9 * problem.design.target_deviation
    ]
    parts = [f"{_change(target, differences[k], digits, words)} for {source.levels[k]}" for k in largest]
    rest = " (the largest differences)" if len(source.levels) > 4 else ""
    return (
        f"Compared with {words.label(source.name)} {source.levels[0]}, "
        f"{words.label(target.name)} tends to be {listed(parts) or 'the same'}{rest}"
    )


def _curved(problem: Problem, place: int, words: Words) -> str:
    design, target, source = problem.design, problem.design.target, problem.design.terms.inputs[place]
    low, high = span_of(design, place, tail=0.1) or np.quantile(sample_of(design).values[place], [0.1, 0.9])
    low, high = (nearest_occurring(design, place, end) for end in (low, high))
    if low == high:
        low, high = source.nearest_shown(source.low), source.nearest_shown(source.high)
    values = grid(design, place, (low, high))
    matrix = along(design, {place: values})
    # Two dates may fall in different seasons, so what repeats between them is told apart from the trend.
    paces = {j: pace for j in design.terms.columns_of(place) if (pace := design.terms.terms[j - 1].pace)}
    waves = [*paces] if min(paces.values(), default=0) * (high - low) > 4 * math.pi else []
    heights = matrix @ problem.best_working - matrix[:, waves] @ problem.best_working[waves]
    cycle = sample_of(design).matrix[:, waves] @ problem.best_working[waves]
    rises = np.diff(heights) > 0
    turns = np.flatnonzero(rises[1:] != rises[:-1]) + 1

    def height(i: int) -> str:
        return words.value(target, heights[i])

    text = (
        f"As {words.label(source.name)} goes from {words.value(source, low)} to {words.value(source, high)}, "
        f"{words.label(target.name)} tends to go from {height(0)} to {height(-1)}"
    )
    if cycle.any():
        swing = _change(target, float(np.ptp(cycle)), 2, words)
        than = "as" if swing.endswith("as high") else "than"
        return f"{text}, apart from a repeating rise and fall, with peaks about {swing} {than} the lows"
    if len(turns) == 1:
        extreme = "a peak" if rises[0] else "a low"
        near = words.value(source, nearest_occurring(design, place, values[turns[0]]))
        return f"{text}, with {extreme} of {height(turns[0])} near {near}"
    return f"{text}, with ups and downs on the way" if len(turns) else f"{text}, along a curve"
