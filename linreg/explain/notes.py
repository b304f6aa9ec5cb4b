"""What a user should know about a fit, in plain sentences."""

import numpy as np
import pandas as pd

from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.design import Design
from linreg.design.factor import column_norms
from linreg.design.inputs import Input
from linreg.explain.quality import figure
from linreg.statistics.scoring import Score
from linreg.wording import counted, listed, percent


def about_fit(problem: Problem) -> list[str]:
    design = problem.design
    notes = [*filter(None, [about_rows(design)]), *_left_out(design), *_redundant(problem)]
    if design.target.constant:
        notes.append(f"The target {design.target.name} is constant, so there is nothing to explain.")
    for i, source in enumerate(design.terms.inputs):
        if len(design.terms.columns_of(i)) < len(source.levels):
            notes.append(
                f"The baseline of {source.name} is {source.levels[0]}: other labels are compared with it."
            )
        if _is_numbers_as_text(source, design.count):
            notes.append(
                f"{source.name} holds numbers written as text, so each is a label. Convert it to get a slope."
            )
        if source.clock:
            notes.append(f"{source.name} is counted in {source.clock.unit}s since {source.clock.text(0)}.")
    if problem.l1_share and (dropped := dropped_features(problem)):
        notes.append(f"The penalty dropped {listed(dropped, 12)}.")
    return notes


def _is_numbers_as_text(source: Input, rows: int) -> bool:
    many = len(source.levels) > min(12, rows / 2)
    return many and bool(pd.to_numeric(pd.Series(source.levels), errors="coerce").notna().all())


def about_settings(settings: CostSettings, searched: bool) -> list[str]:
    notes = ["A search chose the terms, so p-values would flatter them and are left out."] * searched
    if not settings.penalised and (settings.penalty != "none" or settings.strength):
        notes.append("There is no penalty: it takes both a kind of penalty and a strength above 0.")
    return notes


def dropped_features(problem: Problem) -> list[str]:
    """The features all of whose weights a penalty set to zero."""
    if not problem.penalised:
        return []
    terms, offered = problem.design.terms, set(problem.basis.columns.tolist())
    owned = {source.name: set(terms.columns_of(i)) for i, source in enumerate(terms.inputs)}
    return [
        name for name, columns in owned.items() if columns & offered and not columns & problem.active_columns
    ]


def about_rows(design: Design) -> str:
    """What the user's own choice of rows leaves; nothing if they made none."""
    if not (narrowing := design.rows.narrowing):
        return ""
    parts = [f"only rows where {listed(narrowing.conditions, 4)}"] * bool(narrowing.conditions)
    parts += [f"{counted(narrowing.left_out, 'row')} left out by choice"] * bool(narrowing.left_out)
    return (
        f"Using {narrowing.wanted.sum():,} of {len(narrowing.wanted):,} rows: {'; '.join(parts)}."
        if parts
        else ""
    )


def _left_out(design: Design) -> list[str]:
    rows = design.rows
    wanted = rows.narrowing.wanted if rows.narrowing else np.ones(rows.in_frame, bool)
    gaps = {c.name: c.gaps for c in rows.columns if c.gaps is not None and (c.gaps & wanted).any()}
    if not gaps:
        return []
    missing = int((np.logical_or.reduce([*gaps.values()]) & wanted).sum())
    verb, where = "was" if missing == 1 else "were", listed(gaps, joiner="or")
    return [f"{counted(missing, 'row')} of {wanted.sum():,} {verb} left out for a missing value in {where}."]


def _redundant(problem: Problem) -> list[str]:
    design, terms = problem.design, problem.design.terms
    constant = {i for i, source in enumerate(terms.inputs) if terms.intercept and source.constant}
    notes = [
        f"{terms.inputs[i].name} is constant in the rows used, so it adds nothing." for i in sorted(constant)
    ]
    kept, combinations = design.independence.kept, design.independence.combinations
    spare = [j for j in combinations if constant.isdisjoint(terms.terms[j - 1].factors)]
    if len(kept) >= design.count and not problem.penalised:
        many = (
            f"There are more terms than {counted(design.count, 'row')} can settle"
            if spare
            else (f"There are as many coefficients as rows ({design.count})")
        )
        rest = f", and {listed(terms.names[j] for j in spare)} got no weight" if spare else ""
        return [
            *notes,
            f"{many}: the fit passes through every point{rest}. Add rows, fewer terms or a penalty.",
        ]
    if len(kept) >= design.count:
        return [*notes, f"There are more terms than {design.count} rows can settle, so the penalty decides."]

    fate = "the penalty decides how they share the weight" if problem.penalised else "it was left out"
    norms = column_norms(design.factor)
    for j in spare[:3]:
        shares = np.abs(combinations[j]) * norms[kept[: len(combinations[j])]]
        partners = [terms.names[k] for k in kept[np.flatnonzero(shares > 1e-6 * norms[j])] if k]
        if partners:
            notes.append(
                f"{terms.names[j]} is collinear with {listed(partners)} (it follows from them), so {fate}."
            )
        else:
            notes.append(f"{terms.names[j]} is constant in the rows used, so it adds nothing.")
    if spare[3:]:
        notes.append(f"Also collinear with earlier terms: {listed(terms.names[j] for j in spare[3:])}.")
    return notes


def about_score(score: Score, target: str) -> str:
    before = f", against {figure(score.before)} before" if score.before >= 0 else ""
    text = f"On this file it misses {target} by {figure(score.rmse)}{before}."
    if score.inside >= 0:
        text += f" Of {counted(score.rows, 'row')}, {percent(score.inside)} fall inside their 95% ranges."
    if score.steady:
        way = "low" if score.bias > 0 else "high"
        text += f" It predicts too {way}, by {figure(abs(score.bias))} on average."
    return text
