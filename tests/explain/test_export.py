import csv
import io
import math
import re
import runpy

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.explain.export import cell_of, safe_csv

AWKWARD = "a'\"); raise SystemExit #"
FRAME = pd.DataFrame(
    {
        "year": np.arange(2001.0, 2025),
        AWKWARD: np.random.default_rng(0).uniform(1, 9, 24).round(3),
        "=1+1": ['say "hi"', "=2*3", "plain"] * 8,
        "day": pd.date_range("2015-03-14", periods=24, freq="50D"),
        "y": np.random.default_rng(1).uniform(10, 90, 24).round(2),
    }
)
MODELS = [
    {"features": ["year"], "degree": 3},
    {"features": ["year", AWKWARD, "=1+1"], "degree": 2, "log": [AWKWARD, "y"]},
    {"features": ["day"], "harmonics": 2, "period": 365.25},
    {
        "features": [AWKWARD, "year"],
        "harmonics": 1,
        "penalty": "elastic_net",
        "strength": 0.3,
        "l1_ratio": 0.2,
    },
    {"features": ["=1+1", "year"], "intercept": False, "penalty": "ridge", "strength": 1, "scaling": "range"},
]


def evaluate(formula, cells):
    """A spreadsheet's value for the formula: its operators in Python's spelling, its text left alone."""
    pieces = re.split(r'("(?:[^"]|"")*")', formula[1:])
    source = "".join(
        repr(piece[1:-1].replace('""', '"'))
        if piece.startswith('"')
        else piece.replace("^", "**").replace("=", "==")
        for piece in pieces
    )
    functions = {"EXP": math.exp, "LN": math.log, "SIN": math.sin, "COS": math.cos, "TRIM": str.strip}
    return eval(source, {"__builtins__": {}, **functions}, cells)


@pytest.mark.parametrize("options", MODELS)
def test_the_formula_gives_the_predictions(options):
    model = linreg.fit(FRAME, "y", **options)
    sheet = FRAME.assign(day=(FRAME["day"] - pd.Timestamp("1899-12-30")).dt.days)[options["features"]]
    found = [
        evaluate(model.to_formula(), dict(zip(["A2", "B2", "C2"], row, strict=False)))
        for row in sheet.to_numpy().tolist()
    ]
    assert_allclose(found, model.predict(FRAME), rtol=1e-9)


def test_the_formula_takes_percentages_as_a_spreadsheet_stores_them():
    table = linreg.read_table(b"off,y\n5%,25\n10%,100\n20%,400\n30%,900\n")
    formula = linreg.fit(table.frame, "y", ["off"], degree=2).to_formula(table.percents)
    assert evaluate(formula, {"A2": 0.12}) == pytest.approx(144)


@pytest.mark.parametrize("options", MODELS)
def test_the_script_gives_the_predictions(options, tmp_path):
    FRAME.to_csv(tmp_path / "it's.csv", index=False, sep=";")
    model = linreg.fit(FRAME, "y", **options)
    (tmp_path / "fit.py").write_text(model.to_script(tmp_path / "it's.csv", separator=";"))
    assert_allclose(runpy.run_path(str(tmp_path / "fit.py"))["predictions"], model.predict(FRAME), rtol=1e-9)


def test_no_cell_becomes_a_formula_and_numbers_stay_numbers():
    cells = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "-5", "+13%", "-1,5", "-1e-7", "plain"]
    rows = list(csv.reader(io.StringIO(safe_csv(pd.DataFrame({"=name": cells, "n": -1.5})))))
    assert rows[0] == ["'=name", "n"]
    assert [row[0] for row in rows[1:]] == ["'" + cell for cell in cells[:5]] + cells[5:]
    assert {row[1] for row in rows[1:]} == {"-1.5"}


def test_the_coefficient_file_keeps_every_digit():
    model = linreg.fit(FRAME.rename(columns={"year": "=year"}), "y", ["=year"], degree=3)
    table = list(csv.DictReader(io.StringIO(model.to_csv())))
    assert [row["term"] for row in table] == ["intercept", "'=year", "'=year²", "'=year³"]
    assert [float(row["coefficient"]) for row in table] == [model.intercept, *model.coefficients]


def test_cells_run_past_z():
    assert [cell_of(place) for place in (0, 25, 26, 52)] == ["A2", "Z2", "AA2", "BA2"]
