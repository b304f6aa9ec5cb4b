"""What each feature goes with, in its own units: association, never cause."""

import math

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.design.inputs import Category, Number
from linreg.statistics.profiles import along, grid, sample_of
from linreg.wording import listed, number, percent


def importances(problem: Problem) -> Floats:
    """The spread of each feature's terms together, in standard deviations of the target.

    For a plain feature this is the size of its standardised coefficient.
    A product counts for both its features.
    """
    design = problem.design
    owned = [design.terms.columns_of(i) for i in range(len(design.terms.inputs))]
    spreads = np.array(
        [np.linalg.norm(design.factor[1:, columns] @ problem.best_working[columns]) for columns in owned]
    )
    return spreads / design.count**0.5 / (design.target_deviation or np.inf)


def effects(problem: Problem) -> pd.DataFrame:
    names, sizes = problem.design.recipe.features, importances(problem)
    columns = {"importance": sizes, "sentence": [_sentence(problem, i, size) for i, size in enumerate(sizes)]}
    return pd.DataFrame(columns, index=list(names)).sort_values("importance", ascending=False, kind="stable")


def _sentence(problem: Problem, place: int, importance: float) -> str:
    design = problem.design
    source, target = design.terms.inputs[place], design.target
    columns = design.terms.columns_of(place)
    if importance < 1e-9:
        return f"{source.name} plays no part in this model's predictions of {target.name}."
    others = ", other features being equal" if len(design.terms.inputs) > 1 else ""
    if isinstance(source, Category):
        return f"{_levels(problem, place, source)}{others}."
    if design.terms.is_straight(place):
        slope = problem.best_working[columns[0]] / design.terms.scales[place]
        return f"{_straight(source, target, slope)}{others}."
    if any(len(set(design.terms.terms[j - 1].factors)) > 1 for j in columns):
        others = "; that is with the other features at typical values, and it changes with them"
    return f"{_curved(problem, place, source)}{others}."


def _change(target: Number, amount: float) -> str:
    if not target.logged:
        return f"{number(abs(amount))} {'higher' if amount > 0 else 'lower'}"
    if amount > math.log(3):
        return f"{number(math.exp(min(amount, 700)))} times as high"
    return f"{percent(abs(math.expm1(amount)), 3)} {'higher' if amount > 0 else 'lower'}"


def _straight(source: Number, target: Number, slope: float) -> str:
    if source.clock:
        return (
            f"With each {source.clock.unit} of {source.name}, "
            f"{target.name} tends to be {_change(target, slope)}"
        )
    if source.logged:
        return (
            f"Where {source.name} is twice as high, {target.name} tends "
            f"to be {_change(target, slope * math.log(2))}"
        )
    span = source.high - source.low
    step = 1.0 if 1 <= span <= 200 or not span else 10.0 ** math.floor(math.log10(span / 2))
    return (
        f"Where {source.name} is {number(step)} higher, "
        f"{target.name} tends to be {_change(target, slope * step)}"
    )


def _levels(problem: Problem, place: int, source: Category) -> str:
    target = problem.design.target
    heights = along(problem.design, {place: grid(problem.design, place)}) @ problem.best_working
    differences = heights - heights[0]
    largest = [k for k in np.argsort(-np.abs(differences), kind="stable")[:3] if differences[k]]
    parts = [f"{_change(target, differences[k])} for {source.levels[k]}" for k in largest]
    rest = " (the largest differences)" if len(source.levels) > 4 else ""
    return (
        f"Compared with {source.name} {source.levels[0]}, "
        f"{target.name} tends to be {listed(parts) or 'the same'}{rest}"
    )


def _curved(problem: Problem, place: int, source: Number) -> str:
    design, target = problem.design, problem.design.target
    low, high = np.quantile(sample_of(design).values[place], [0.1, 0.9])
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
