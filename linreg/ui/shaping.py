"""The sidebar's controls for terms and rows of the visitor's own choosing."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any

import pandas as pd
import streamlit as st

from linreg import advice
from linreg.design.chosen import Chosen, in_words
from linreg.ui import controls
from linreg.ui.choices import Choices
from linreg.ui.state import choose, remember, session
from linreg.wording import counted, listed

_PAIRED, _MOST_LEVELS = 25, 500
_POWERS = 0.5, 2.0, 3.0, -1.0


def in_brief(choices: Choices) -> str:
    """What the model has beyond its features and degree; nothing if it has no more."""
    parts = [f"ln({name})" for name in choices.log]
    parts += [in_words(term) for term in choices.terms if term[0] != "within"]
    if choices.harmonics:
        parts.append(counted(choices.harmonics, "harmonic"))
    if not choices.intercept:
        parts.append("no intercept")
    return f"With {listed(parts, 3)}" if parts else ""


def _offered(frame: pd.DataFrame, choices: Choices) -> Iterator[Chosen]:
    kinds = {name: advice.kind_of(frame[name]) for name in choices.features}
    numbers = [name for name, kind in kinds.items() if kind == "number"]
    yield from (("spline", name, 5) for name, kind in kinds.items() if kind != "category")
    yield from (("log", name) for name in numbers if name not in choices.log)
    yield from (("product", *pair) for pair in combinations(choices.features[:_PAIRED], 2))
    yield from (("ratio", *pair) for pair in permutations(numbers[:_PAIRED], 2))
    yield from (("power", name, power) for name in numbers for power in _POWERS)


def terms() -> None:
    frame, choices = session().source.frame, session().choices
    offered = remember(
        "offered terms",
        (choices.features, choices.log, choices.terms),
        lambda: {in_words(term): term for term in (*_offered(frame, choices), *choices.terms)},
    )
    binding = controls.bound(
        "chosen terms",
        [*map(in_words, choices.terms)],
        lambda words: choose(terms=tuple(offered[w] for w in words)),
    )
    st.multiselect(
        "More terms",
        list(offered),
        help="A smooth curve, a logarithm, a product or a ratio is added. A power takes its feature's place.",
        placeholder="Curves, products, ratios…",
        wrap=True,
        **binding,
    )


def rows() -> None:
    frame, kept = session().source.frame, {name: values for name, *values in session().choices.keep}
    name = st.selectbox(
        "Keep rows by",
        list(frame.columns),
        None,
        placeholder=listed(kept) or "Choose a column",
        key=f"keep by {session().source.id}",
        persist_state="session",
    )
    if name is None:
        return

    def keep(values: list[Any]) -> None:
        filters = (kept | {name: values}).items()
        choose(
            keep=tuple((column, *held) for column, held in filters if any(one is not None for one in held))
        )

    kind = advice.kind_of(frame[name])
    if kind == "category":
        levels = remember("levels", name, lambda: sorted(frame[name].value_counts().index[:_MOST_LEVELS]))
        binding = controls.bound(
            "kept levels", [level for level in kept.get(name, []) if level in levels], keep
        )
        st.multiselect("Labels to keep", levels, placeholder="All", wrap=True, **binding)
        return
    ends = [*kept.get(name, []), None, None][:2]
    for side, (label, column) in enumerate(
        zip(("From", "Up to"), st.columns(2) if kind == "number" else [st.container()] * 2, strict=True)
    ):

        def change(end: Any, side: int = side) -> None:
            keep([(str(end) if end and kind == "date" else end) if i == side else ends[i] for i in (0, 1)])

        if kind == "date":
            day = pd.to_datetime(str(ends[side]), errors="coerce")
            binding = controls.bound(f"kept dates {side}", None if pd.isna(day) else day.date(), change)
            column.date_input(label, None, **controls.DATES, **binding)
        else:
            shown = ends[side] if isinstance(ends[side], float) else None
            column.number_input(
                label, value=None, format="%.12g", **controls.bound(f"kept numbers {side}", shown, change)
            )
