"""The views of the Results page. Each works out only what it shows."""

import numpy as np
import pandas as pd
import streamlit as st

from linreg.explain import quality
from linreg.explain.effects import caveats, digest
from linreg.figures import misses, results
from linreg.figures.descent_show import place_along
from linreg.model import Model
from linreg.searching.found import Found
from linreg.statistics import profiles
from linreg.statistics.importance import CHANCE
from linreg.statistics.stability import Stability
from linreg.statistics.support import span_of
from linreg.statistics.validation import FEWEST_ROWS
from linreg.ui import choosing, controls
from linreg.ui.current import about_model
from linreg.ui.display import aside, bullets, code, literal, say, scores, table
from linreg.ui.pictures import chart, note_sample
from linreg.ui.state import choose, session
from linreg.wording import as_sure_as, listed, number, percent

_INFLUENTIAL = 5
_HIGH_VIF = 10
_SHORT_EQUATION, _MOST_DIGITS = 120, 5


def _verdict(model: Model) -> None:
    validation = about_model("validation", Model.cross_validate)
    st.subheader(literal(quality.headline(validation)), anchor=False)
    if model.holdout.searched:
        aside(
            "The search was run again without those rows, so they had no part in its choices."
            if isinstance(model, Found)
            else "These rows helped a search to choose the terms, so that figure may flatter the model."
        )
    if comparisons := about_model("comparisons", lambda _: quality.comparisons(validation)):
        say(" ".join(comparisons))
    for warning in about_model("warnings", lambda model: quality.warnings(model.problem, validation)):
        st.warning(literal(warning))


def summary(model: Model) -> None:
    target = model.design.target
    if model.rows_used >= FEWEST_ROWS:
        _verdict(model)
    if names := [name for name in session().source.identifiers if name in model.design.recipe.features]:
        look = "look" if len(names) > 1 else "looks"
        st.warning(
            literal(f"{listed(names)} {look} like a row number or ID, which says nothing about a new row.")
        )
    choosing.hint(model)
    equation = model.equation
    with st.expander("The equation") if len(equation) > _SHORT_EQUATION else st.container():
        code(equation)
    scale = " on the log scale" if target.logged else ""
    fitted = {
        f"Share explained (R²){scale}": number(model.r2, 4),
        "Adjusted R²": "–" if np.isnan(model.adjusted_r2) else number(model.adjusted_r2, 4),
        "Typical miss (RMSE)": quality.miss(target, model.rmse, "×"),
        "Average miss (MAE)": quality.miss(target, about_model("mae", lambda model: model.mae), "×"),
    }
    aside(f"On the {model.rows_used:,} rows fitted:")
    with st.container(horizontal=True):
        scores(fitted)
        choosing.split_control(model)
    uncentred = [] if model.design.has_constant else ["With no intercept, R² is measured from zero."]
    if notes := [*uncentred, *model.notes]:
        aside(" ".join(notes))
    _what_matters(model)


def _what_matters(model: Model) -> None:
    st.subheader("What matters", anchor=False)
    effects, target = about_model("effects", Model.effects), model.design.target
    words, picture = st.columns(2, gap="large")
    with words:
        bullets(digest(effects))
        aside(caveats(effects))
        if len(effects) > 1 and effects["importance"].any():
            chart(
                "importance",
                results.importance(effects["importance"]),
                f"Importance of each feature. {effects.index[0]} is highest.",
            )
    with picture:
        places = profiles.numeric_places(model.design)
        ranked = [model.design.recipe.features.index(name) for name in effects.index]
        place = next((place for place in ranked if place in places), ranked[0])
        if len(places) == 2:
            chart(
                "sheet",
                results.sheet(model.problem, places),
                f"The fitted sheet of {target.name} over two features, among the points.",
            )
        else:
            chart(
                "curve",
                results.curves(model.problem, place),
                f"The fitted curve of {target.name}, among the points.",
            )
        if len(effects) > (2 if len(places) == 2 else 1):
            limited = len(places) != 2 and span_of(model.design, place)
            only = ", and drawn only where rows have those at typical values" if limited else ""
            aside(f"The points are adjusted for the other features{only}.")
        note_sample(model.rows_used)


def _to_their_doubt(found: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """These columns as text, with the digits that each row's interval allows."""
    doubts = (found["high"] - found["low"]) / 4
    texts = [
        as_sure_as(values, doubt)
        if np.isfinite(values).all()
        else [number(values[0], _MOST_DIGITS), *"–" * len(values[1:])]
        for values, doubt in zip(found[columns].to_numpy(), doubts, strict=True)
    ]
    return found.assign(**dict(zip(columns, np.transpose(texts), strict=True)))


def coefficients(model: Model) -> None:
    method, test = "classical", None
    if model.holdout.searched:
        found = model.summary(method)[["coefficient"]]
    elif model.problem.penalised:
        say(
            "A penalty pulls coefficients towards zero, so standard errors and p-values do not apply. "
            "See Stability."
        )
        found = model.summary()[["coefficient"]]
    elif quality.is_perfect(model.problem):
        say("The fit passes through every point, so there is no scatter to estimate uncertainty from.")
        found = model.summary(method)[["coefficient"]]
    else:
        words, switch = st.columns([4, 1], vertical_alignment="center")
        with switch:
            method = controls.classical("Classical errors")
        found, test = model.summary(method), model.f_test(method)
        with words:
            why = quality.about_errors(model.covariance(method), method == "classical")
            say(f"Where a 95% interval includes zero, the data cannot tell that effect from none. {why}")
        found["p"] = found["p"].map(lambda p: "< 1e-16" if p < 1e-16 else number(p, 2), na_action="ignore")
        if method != "classical":
            found = _to_their_doubt(found, ["coefficient", "std_error", "low", "high"])
            found["t"] = found["t"].map(number, na_action="ignore")
    names = {"std_error": "standard error", "low": "95% from", "high": "95% to"}
    table(found.rename(columns=names).rename_axis("term").reset_index(), digits=_MOST_DIGITS)
    if test:
        reading = "explain more than chance would" if test.p < CHANCE else "explain no more than chance might"
        p = "p < 1e-16" if test.p < 1e-16 else f"p = {number(test.p, 2)}"
        say(
            f"Together the terms {reading}: F({number(test.model_freedom)}, "
            f"{test.residual_freedom}) = {number(test.statistic, 4)}, {p}."
        )
    bullets(model.notes)


def _resampled_table(resampled: Stability, vif: "pd.Series[float]") -> None:
    groups = f" (in {resampled.groups} random groups)" if resampled.groups else ""
    say(f"We drew the rows again at random{groups} and refitted, {len(resampled.working)} times.")
    found = resampled.table.assign(same_sign=resampled.table["same_sign"].map(percent), VIF=vif)
    names = {"low": "95% from", "high": "95% to", "same_sign": "same sign"}
    found = _to_their_doubt(found, ["coefficient", "low", "high"])
    table(found.rename(columns=names).rename_axis("term").reset_index(), digits=3)


def stability(model: Model) -> None:
    place, vif = place_along(model.problem, session().choices.along), model.vif()
    st.subheader("How far would the fit move with other rows?", anchor=False)
    numbers, picture = st.columns([4, 3], gap="medium")
    with numbers:
        # The rest of this column needs no pass over the rows, so it is drawn first.
        reserved = st.container()
        tangled = vif.index[vif > _HIGH_VIF]
        powers = " Powers of one feature always are." if model.design.recipe.degree > 1 else ""
        say(
            f"Collinear or constant (VIF above {_HIGH_VIF}): {listed(tangled)}. "
            f"Such coefficients mean little one by one.{powers}"
            if len(tangled)
            else f"No term is strongly collinear with the others (VIF above {_HIGH_VIF})."
        )
    with picture:
        resampled = about_model("stability", Model.stability)
        with reserved:
            _resampled_table(resampled, vif)
        chart(
            "resamples",
            results.curves(model.problem, place, resampled=resampled.working),
            "The fitted curve among the curves of resampled rows.",
        )
    _influential_rows(model, place)
    note_sample(model.rows_used)


def _influential_rows(model: Model, place: int) -> None:
    st.subheader("The most influential rows", anchor=False)
    top, reduced = about_model("influence", _influence)
    if reduced is None:
        say("There is too little scatter, or there are too few rows, to rank them.")
        return
    numbers, picture = st.columns([4, 3], gap="medium")
    with numbers:
        recipe = model.design.recipe
        read = session().source.table
        rows = read.frame.iloc[top.index][[recipe.features[place], recipe.target]]
        in_file = pd.Series(read.row_numbers[top.index], top.index, name="row of the file")
        table(pd.concat([in_file, rows, top], axis=1), digits=3)
        unpenalised = " It is measured on the fit with no penalty." if model.problem.penalised else ""
        aside(
            "Cook's distance says how far the fit moves when a row "
            f"is left out; above 1 is a lot.{unpenalised}"
        )
        with st.container(horizontal=True, gap="xsmall"):
            for position, row in in_file.items():
                leave_out = (*session().choices.leave_out, position)
                st.button(
                    f"Leave out row {row}", on_click=choose, kwargs={"leave_out": leave_out}, size="small"
                )
    with picture:
        chart(
            "influence",
            results.influence(model, reduced, place, top.index.to_numpy()),
            "The fitted curve with and without these rows.",
        )


def _influence(model: Model) -> tuple["pd.Series[float]", Model | None]:
    top = model.cooks_distance().dropna().nlargest(min(_INFLUENTIAL, model.rows_used // 5))
    return top, model.without(top.index) if len(top) else None


def residuals(model: Model) -> None:
    if quality.is_perfect(model.problem):
        say("The fit passes through every point, so there are no misses to look at.")
        return

    def show(plot: misses.Plot) -> None:
        chart(plot.name, plot.figure, f"{plot.title}. {plot.reading}")
        say(plot.reading)

    plots = about_model("residuals", misses.residual_plots)
    for column, plot in zip(st.columns(2, gap="large"), plots, strict=False):
        with column:
            st.subheader(plot.title, anchor=False)
            show(plot)
    for plot in plots[2:]:
        with st.expander(plot.title):
            show(plot)
    note_sample(model.rows_used)


VIEWS = {
    "summary": summary,
    "coefficients": coefficients,
    "stability": stability,
    "residuals": residuals,
    "choose": choosing.choose_model,
}
