"""A model to take away. The user's text stays text: never a formula in a sheet, never code in a script."""

from collections.abc import Collection
from string import ascii_uppercase
from typing import Any

import pandas as pd

from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.kinds import Spelling, shifted_cell
from linreg.design.recipe import Recipe
from linreg.errors import InputError
from linreg.explain.equation import round_origins

_FORMULA_LIMIT = 8192
_STARTS_A_FORMULA = r"\s*[=+\-@]|[\t\r]"
_SIGNED_NUMBER = r"\s*[+-][$€£ ]*[\d.,' ]*(?:[eE][+-]?\d+)?[%$€£ ]*"


def safe_csv(frame: pd.DataFrame, separator: str = ",", decimal: str = ".") -> str:
    """CSV in which text that a spreadsheet would run has a leading apostrophe."""
    columns = [cells if cells.dtype.kind in "fiub" else _defused(cells) for _, cells in frame.items()]
    header = _defused(pd.Series(frame.columns)).tolist()
    return pd.concat(columns, axis=1).to_csv(
        index=False, header=header, sep=separator, decimal=decimal, lineterminator="\r\n"
    )


def _defused(cells: "pd.Series") -> "pd.Series":
    text = cells.astype("str").fillna("")
    risky = text.str.match(_STARTS_A_FORMULA) & ~text.str.fullmatch(_SIGNED_NUMBER)
    return text.mask(risky, "'" + text)


def cell_of(place: int) -> str:
    """A2, B2, ... AA2: where the formula expects each feature."""
    letters = ascii_uppercase[place % 26]
    return (ascii_uppercase[place // 26 - 1] if place >= 26 else "") + letters + "2"


def formula(problem: Problem, percents: Collection[str]) -> str:
    design, terms = problem.design, problem.design.terms
    # A spreadsheet keeps 15 digits, too few for plain powers of a number such as a year.
    origins = round_origins(design) * (terms.degree > 1)
    intercept, *coefficients = (terms.about(origins) @ problem.best_working).tolist()
    raw = [
        source.limited(f"(100*{cell_of(i)})" if source.name in percents else cell_of(i))
        for i, source in enumerate(terms.inputs)
    ]
    cells = [source.formula(cell) for source, cell in zip(terms.inputs, raw, strict=True)]
    spelling = Spelling(raw, cells, list(map(shifted_cell, cells, origins)))
    total = _literal(intercept).lstrip("+") + "".join(
        f"{_literal(coefficient)}*{term.formula(spelling)}"
        for coefficient, term in zip(coefficients, terms.terms, strict=True)
        if coefficient
    )
    text = f"=EXP({total})" if design.target.logged else f"={total}"
    if len(text) > _FORMULA_LIMIT:
        raise InputError(
            "This model is too long for one spreadsheet formula. Use fewer terms, or the script."
        )
    return text


def _literal(value: float) -> str:
    return f"{value:+.15G}"


def read_call(file: str, reading: dict[str, Any]) -> str:
    arguments = "".join(f", {name}={value!a}" for name, value in reading.items() if value is not None)
    return f"linreg.read_table({str(file)!a}{arguments}).frame"


def script(recipe: Recipe, settings: CostSettings, load: str) -> str:
    """`load` is the expression that gives the frame."""
    chosen = recipe.chosen() | (settings.chosen() if settings.penalised else {})
    arguments = "".join(
        f"    {name}={list(value) if isinstance(value, tuple) else value!a},\n"
        for name, value in chosen.items()
    )
    return (
        f"import linreg\n\nframe = {load}\nmodel = linreg.fit(\n    frame,\n{arguments})\n"
        "predictions = model.predict(frame)\nprint(model.equation)\nprint(model.summary())\n"
    )
