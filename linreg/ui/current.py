"""What follows from the visitor's choices, worked out once. Only `design` passes over the rows."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import streamlit as st

from linreg import advice
from linreg.cost.settings import CostSettings
from linreg.descent.settings import SolverSettings
from linreg.design.design import Design, prepare
from linreg.errors import InputError
from linreg.explain.words import Words
from linreg.model import Model
from linreg.searching.found import Found, Search
from linreg.statistics.tuning import default_strength
from linreg.statistics.validation import Holdout
from linreg.ui.choices import Choices
from linreg.ui.state import recalled, remember, session

T = TypeVar("T")
_PROGRESS_STEP = 0.1
_SLOW_CELLS = 30_000_000


def design(choices: Choices | None = None) -> Design:
    frame, choices = session().source.frame, choices or session().choices
    if not choices.features and not advice.default_features(frame, choices.target):
        raise InputError(
            f"No column looks able to predict {choices.target}: "
            "the others are names or IDs, constant, empty or "
            "made from it. Choose a feature yourself, or check the columns on the Data page."
        )
    recipe = choices.recipe

    def read_rows() -> Design:
        if (
            len(frame) * (len(recipe.features) * recipe.degree + 2 * recipe.harmonics) * recipe.degree
            < _SLOW_CELLS
        ):
            return prepare(frame, recipe)
        bar, shown = st.sidebar.empty(), 0.0

        def progress(share: float) -> None:
            nonlocal shown
            if abs(share - shown) >= _PROGRESS_STEP:
                bar.progress(shown := share, "Passing over the rows…")

        try:
            return prepare(frame, recipe, progress)
        finally:
            bar.empty()

    return remember("design", recipe, read_rows)


def settings(choices: Choices | None = None) -> CostSettings:
    choices = choices or session().choices
    if choices.penalty == "none":
        return choices.part(CostSettings, strength=0.0)
    if choices.strength is not None:
        return choices.part(CostSettings)
    trial = choices.part(CostSettings, strength=1.0)
    return replace(trial, strength=default_strength(design(choices), trial))


def model(choices: Choices | None = None) -> Model:
    """The exact optimum of the chosen model, whatever the watched run did."""
    choices = choices or session().choices
    fitted, words = _fitted(choices), choices.part(Words)
    return remember("worded", (fitted, words), lambda: fitted.worded(words)) if words.chosen() else fitted


def _fitted(choices: Choices) -> Model:
    key = design(choices), settings(choices), SolverSettings(), choices.part(Holdout)
    found = search(choices) if choices.searched else None
    for count in range(len(found.plan.steps) + 1) if found else ():
        if found and (found.recipe(count), found.plan.settings(count)) == (key[0].recipe, key[1]):
            return remember("model", (key, found), partial(Found, key[0], found, count))
    return remember("model", key, lambda: Model(*key))


def search_key(choices: Choices) -> Hashable:
    return choices.target, choices.keep, choices.leave_out, choices.split


def search(choices: Choices) -> Search | None:
    """The finished search on these rows, if there is one."""
    return recalled("search", search_key(choices))


def about_model(kind: str, compute: Callable[[Model], T]) -> T:
    """Something slow that depends on the model."""
    found = model()

    def work() -> T:
        with st.spinner("Working it out…", show_time=True):
            return compute(found)

    return remember(kind, found, work)


def giveaways() -> dict[str, str]:
    frame, target = session().source.frame, session().choices.target
    return remember("giveaways", target, lambda: advice.giveaways(frame, target))
