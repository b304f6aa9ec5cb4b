"""The models tried on this data, compared on the same unseen rows."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd
import streamlit as st

from linreg.cost.settings import CostSettings
from linreg.design.recipe import Recipe
from linreg.errors import InputError
from linreg.explain import quality
from linreg.lazy import lazy
from linreg.statistics.scores import root_mean_square
from linreg.ui import current
from linreg.ui.choices import OPTIONS, Choices
from linreg.ui.display import aside, say
from linreg.ui.shaping import in_brief
from linreg.ui.state import choose, remember, session
from linreg.wording import listed, number

_MOST, _COMPARED_ROWS = 6, 50_000
_OF_A_MODEL = *Recipe.names(), *CostSettings.names(), "searched", "split"


@dataclass(frozen=True)
class _Tried:
    choices: Choices

    @lazy
    def misses(self) -> "pd.Series[float] | None":
        """On unseen rows, in the target's units, by position in the frame. None if it cannot be fitted."""
        try:
            validation = current.model(self.choices).cross_validate()
        except InputError:
            return None
        design, stride = validation.design, -(-len(session().source.frame) // _COMPARED_ROWS)
        positions = design.rows.positions(validation.chosen)
        picked = positions % stride == 0
        actual = design.rows.columns[-1].floats(positions[picked])
        return pd.Series(actual - validation.predictions_of(picked), positions[picked])

    @property
    def words(self) -> str:
        choices = self.choices
        parts = [
            listed(choices.features, 4),
            f"Degree {choices.degree}" * (choices.degree > 1),
            in_brief(choices),
        ]
        if choices.penalty != "none":
            strength = "" if choices.strength is None else f" at {number(choices.strength)}"
            parts.append(OPTIONS["penalty"][choices.penalty] + strength)
        parts += ["On some of the rows"] * bool(choices.keep or choices.leave_out) + [
            "From a search"
        ] * choices.searched
        return ". ".join(filter(None, parts))


def _history() -> list[_Tried]:
    return remember("tried", session().choices.target, list)


def _chosen() -> _Tried:
    return _Tried(Choices(**{name: getattr(session().choices, name) for name in _OF_A_MODEL}))


def note() -> None:
    """Nothing is worked out until the table is looked at."""
    history = _history()
    if session().choices.features and _chosen() not in history:
        history[:] = [*history[1 - _MOST :], _chosen()]


def table() -> None:
    if len(_history()) < 2:
        return
    with st.spinner("Comparing the models…"):
        found = {one: one.misses for one in reversed(_history()) if one.misses is not None}
    if len(found) < 2:
        return
    st.subheader("Models tried", anchor=False)
    shared = reduce(pd.Index.intersection, (misses.index for misses in found.values()))
    for place, (one, misses) in enumerate(found.items()):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            restore = {name: getattr(one.choices, name) for name in _OF_A_MODEL}
            in_use = one == _chosen()
            st.button(
                "In use" if in_use else "Restore",
                f"restore {place}",
                None,
                choose,
                kwargs=restore,
                disabled=in_use,
                width=90,
            )
            with st.container(width=130):
                say(
                    f"misses by {quality.figure(root_mean_square(np.asarray(misses[shared], np.float64)))}"
                    if len(shared)
                    else "–"
                )
            say(one.words)
    aside(
        f"Each typical miss is in the units of {session().choices.target}, "
        f"on the same {len(shared):,} unseen rows."
        if len(shared)
        else "These models were tested on different rows, so they cannot be compared."
    )
