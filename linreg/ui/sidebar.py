"""The sidebar that every page shares."""

import math

import streamlit as st

from linreg.descent.solvers import SOLVERS
from linreg.errors import InputError
from linreg.statistics.tuning import strength_range
from linreg.ui import controls, current, shaping
from linreg.ui.choices import BOUNDS, numeric_columns
from linreg.ui.display import aside
from linreg.ui.state import choose, session
from linreg.wording import number


def model_controls(descends: bool) -> None:
    """The solver is offered on a page that `descends`, and the scaling where it changes something."""
    _columns()
    choices = session().choices
    if descends:
        _solver()
    _penalty()
    if choices.penalty != "none" or (descends and SOLVERS[choices.solver].rule):
        help = "Scaling changes the road downhill. With no penalty it never changes the answer."
        controls.select("Scaling", "scaling", help)
    with st.expander("More options"):
        _more(descends)


def _columns() -> None:
    frame, choices = session().source.frame, session().choices
    st.selectbox("Target", numeric_columns(frame), help="The column to predict.", **controls.choice("target"))
    others = [name for name in frame.columns if name != choices.target]
    st.multiselect(
        "Features", others, help="The columns to predict it from.", wrap=True, **controls.choice("features")
    )
    if _curvable():
        controls.slider("Degree", "degree", "1 is a straight line. Each further degree allows one more bend.")
    if brief := shaping.in_brief(choices):
        aside(brief)


def _curvable() -> int:
    """How many of the features are numbers or dates."""
    dtypes = session().source.frame.dtypes
    return sum(dtypes[name].kind in "fM" for name in session().choices.features)


def _solver() -> None:
    solver = SOLVERS[session().choices.solver]
    controls.select("Solver", "solver", solver.about)
    if "batch_size" in solver.reads:
        controls.typed("Batch size", "batch_size", "How many random rows each step looks at.")
    if "decay" in solver.reads:
        st.toggle(
            "Let the rate decay",
            help="Off, the ball jitters about the bottom for ever.",
            **controls.choice("decay"),
        )
    if "beta" in solver.reads:
        controls.slider("Momentum (beta)", "beta", "The share of its speed that the ball keeps at each step.")


def _penalty() -> None:
    controls.select(
        "Regularization",
        "penalty",
        "A penalty on large weights. Ridge shrinks them; lasso also sets some to zero.",
    )
    if session().choices.penalty == "none":
        return
    try:
        settings = current.settings()
        low, high = strength_range(current.design(), settings)
    except InputError:
        return  # the page says what is wrong
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    ladder = {float(f"{lead}e{power}") for power in powers for lead in (1, 2, 5)}
    stops = sorted(
        {strength for strength in ladder if low <= strength <= 2.5 * high} | {0.0, settings.strength}
    )
    slid, typed = st.columns([3, 2], vertical_alignment="bottom")
    slid.select_slider(
        "Strength", stops, format_func=lambda strength: number(strength, 12), help="Higher is simpler.",
        **controls.choice("strength", settings.strength),
    )  # fmt: skip
    binding = controls.bound("exact strength", settings.strength, lambda strength: choose(strength=strength))
    typed.number_input(
        "Exact strength", *BOUNDS["strength"], format="%g", label_visibility="collapsed", **binding
    )
    if settings.penalty == "elastic_net":
        controls.slider("Lasso share", "l1_ratio", "0 is all ridge, and 1 all lasso.")


def _more(descends: bool) -> None:
    frame, choices = session().source.frame, session().choices
    used = [name for name in numeric_columns(frame) if name in (choices.target, *choices.features)]
    st.multiselect(
        "Logarithm of",
        used,
        help="For a column that grows by percentages. It must be above zero.",
        wrap=True,
        **controls.choice("log"),
    )
    shaping.terms()
    if _curvable() > 1 and choices.degree > 1:
        st.toggle(
            "Interactions",
            help="Products, so that one feature's effect can depend on another.",
            **controls.choice("interactions"),
        )
    if _curvable():
        controls.typed("Harmonics", "harmonics", "Pairs of sine and cosine waves, for patterns that repeat.")
    if _curvable() and choices.harmonics:
        dated = any(frame[name].dtype.kind == "M" for name in choices.features)
        label, hint = ("Period in days", " A year is 365.25.") if dated else ("Period", "")
        controls.typed(label, "period", f"The length of one repeat.{hint}", "none")
    st.toggle("Intercept", help="Off, the line is forced through zero.", **controls.choice("intercept"))
    shaping.rows()
    if descends and SOLVERS[choices.solver].rule:
        controls.typed("Most steps", "steps", "A run stops here if it has not arrived.", "automatic")
