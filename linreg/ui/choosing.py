"""Choosing a model on the Results page: the search, its path, and tuning by hand."""

import streamlit as st

from linreg.errors import InputError
from linreg.explain import quality
from linreg.explain.notes import dropped_features
from linreg.figures import results
from linreg.model import Model
from linreg.searching.found import Found, Search, gain_in_reach, search
from linreg.ui import controls, current, tried
from linreg.ui.choices import Choices
from linreg.ui.current import about_model
from linreg.ui.display import aside, literal, say
from linreg.ui.pictures import chart
from linreg.ui.state import choose, remember, session
from linreg.wording import counted, listed, number, percent

_MUCH_BETTER = 0.2
_FIND = "Find a better model"


def split_control(model: Model) -> None:
    with st.container(width=230):
        help = "A series goes by its date or years, or else by the file's order. Every page follows this."
        controls.select("Unseen rows", "split", help, model.holdout.split_of(model.design))


def better_in_reach(model: Model) -> str:
    """A quiet word if a search would do much better; else nothing."""
    if model.holdout.searched:
        return ""
    frame = session().source.frame
    gain = remember("in reach", model, lambda: gain_in_reach(model, frame))
    share = percent(min(gain, 0.9), 1)
    return f"A quick look suggests that the miss could be cut by about {share}." * (gain >= _MUCH_BETTER)


def _ask() -> None:
    session().searching = True
    choose(report="choose")


def hint(model: Model) -> None:
    if words := better_in_reach(model):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(_FIND, on_click=_ask, size="small")
            aside(words)


def _search() -> Search:
    """Any click stops this at its next report of progress."""
    frame, choices = session().source.frame, session().choices
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        bar = st.progress(0.0, "Searching…")
        st.button("Cancel", on_click=setattr, args=(session(), "searching", False))

    def progress(share: float) -> None:
        bar.progress(share, "Searching…" if share < 0.2 else "Testing on rows that the search has not seen…")

    found = search(
        frame,
        choices.target,
        keep=choices.keep,
        leave_out=choices.leave_out,
        split=choices.split,
        progress=progress,
    ).search
    found.finish()
    return found


def choose_model(model: Model) -> None:
    place = st.empty()
    if session().searching:
        try:
            with place.container():
                remember("search", current.search_key(session().choices), _search)
        except InputError as refusal:
            st.error(literal(refusal))
        session().searching = False
    with place.container():
        if found := current.search(session().choices):
            _path(found, model)
        else:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(_FIND, type="primary", on_click=_ask)
                say("Tries every usable column, with curves, products and logarithms.")
    tried.table()
    if (tuning := st.expander("Tune the degree and strength by hand", key="by hand", on_change="rerun")).open:
        with tuning:
            _by_hand(model)


def _path(found: Search, model: Model) -> None:
    path, last, target = found.path, len(found.plan.steps), model.design.target.name
    misses = path.iloc[:, -1]
    errors = ["a factor of " * found.plan.by_factor + quality.figure(miss) for miss in misses]
    if not last:
        st.subheader(
            literal(f"The search found nothing that predicts {target} better than its average."), anchor=False
        )
    else:
        terms = counted(path["terms"].iloc[-1], "term") + " and a ridge penalty" * bool(found.plan.strength)
        terms += f", for the logarithm of {target}" * found.plan.target_logged
        verdict = f"With {terms}, the typical miss is {errors[-1]}, against {errors[0]} for guessing."
        st.subheader(literal(verdict), anchor=False)
        with st.container(horizontal=True, vertical_alignment="center"):
            labels = {
                count: f"Up to {added}: {counted(terms, 'term')}, misses by {errors[count]}"
                for count, (added, terms, *_) in enumerate(path.to_numpy())
                if 0 < count < last
            }
            in_use = model.count if isinstance(model, Found) else None

            def take(count: int) -> None:
                changes = Choices.for_model(found.recipe(count), found.plan.settings(count))
                choose(**changes, searched=True, split=found.holdout.split)

            st.button(
                "In use" if in_use == last else "Use this model",
                type="primary",
                disabled=in_use == last,
                on_click=take,
                args=(last,),
            )
            shorter = {words: count for count, words in labels.items()}
            binding = controls.bound(
                "shorter", labels.get(in_use or 0), lambda words: take(shorter.get(words, last))
            )
            if shorter:
                st.selectbox(
                    "A shorter model",
                    list(shorter),
                    None,
                    placeholder="Or take a shorter model",
                    label_visibility="collapsed",
                    width=460,
                    **binding,
                )
        chart(
            "search",
            results.search_path(misses.set_axis(path["added"]), errors, in_use),
            f"The miss on unseen rows after each of {last} steps.",
        )
    passed = [f"{name} {reason}" for name, reason in found.passed_over.items()]
    aside(
        "The misses are on rows that had no part in the search's choices."
        + f" Not used: {listed(passed)}." * bool(passed)
    )


def _by_hand(model: Model) -> None:
    choices, target = session().choices, model.design.target
    penalised = choices.penalty != "none"
    simplest = about_model("simplest", lambda model: model.simplest())
    advice = f"degree {simplest.degree}" + (f" and strength {number(simplest.strength)}" if penalised else "")
    changes = {"degree": simplest.degree} | ({"strength": simplest.strength} if penalised else {})
    applied = simplest.degree == choices.degree and simplest.strength == model.settings.strength
    with st.container(horizontal=True, vertical_alignment="bottom"):
        say(
            "Leaving aside curves that swing wildly, the simplest model that does about as well as the best "
            f"on unseen rows (within one standard error) has {advice}."
        )
        st.button(
            "In use" if applied else f"Use {advice}",
            disabled=applied,
            on_click=choose,
            kwargs=changes,
        )
        split_control(model)

    path = about_model(
        "path",
        lambda model: (model if penalised else model.refit(penalty="lasso")).by_strength(),
    )
    by_degree = about_model("degrees", lambda model: model.by_degree())
    strength, kind = (model.settings.strength, "") if penalised else (None, "lasso ")
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Miss by degree", anchor=False)
        chart(
            "degrees",
            results.errors(by_degree, target, choices.degree),
            f"Unseen rows are missed least at degree {by_degree['validation'].idxmin()}.",
        )
    with right:
        st.subheader(f"Miss by {kind}strength", anchor=False)
        best = path.errors.index[int(path.errors["validation"].argmin())]
        chart(
            "strengths",
            results.errors(path.errors, target, strength),
            f"Unseen rows are missed least at strength {number(best)}.",
        )
    st.subheader(f"Weights by {kind}strength", anchor=False)
    chart(
        "weights",
        results.paths(path.weights, strength),
        "Each term's scaled weight shrinks towards zero as the strength grows.",
    )
    if not penalised:
        aside(
            "This is what a lasso would do. Choose a regularization "
            "in the sidebar to have its strength tuned too."
        )
    elif model.settings.l1_share:
        say(
            "At this strength the penalty drops "
            f"{listed(dropped_features(model.problem), 20) or 'no feature'}."
        )
