"""The formula and the workbook, opened in a real spreadsheet."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from openpyxl.formula.translate import Translator
from openpyxl.utils.datetime import CALENDAR_MAC_1904

import linreg
from linreg.explain.spreadsheet import cell_of
from tests.explain.calc import LOCALES, recalculated
from tests.support import CHOSEN_TERMS, fit_xy, shops

FRAME = shops().assign(
    kind=lambda frame: frame["kind"].map({"p": 'say "hi", 1.5', "q": "=2*3", "r": "New York"}),
    open=lambda frame: frame["open"].map({"yes": "True", "no": "False"}),
    year=np.arange(1901.0, 2021),
    off=np.linspace(5, 30, 120),
    gene=["AA", "Aa", "aa"] * 40,
)
FEATURES = ["a", "b", "kind", "open", "day", "year", "off", "gene"]
MODELS = [
    linreg.fit(FRAME, "y", FEATURES, **options)
    for options in (
        {"terms": CHOSEN_TERMS},
        {"degree": 3, "interactions": False, "log": ["a", "y"]},
        {"harmonics": 1, "intercept": False, "penalty": "lasso", "strength": 0.01},
    )
]
GOOD = FRAME.loc[7, FEATURES].to_dict()
# What a cell holds, and what the app makes of it: the same as the good cell, or nothing.
SAME = [("kind", "  new  YORK\xa0"), ("open", True), ("open", "TRUE ")]
UNUSABLE = [
    ("a", None),
    ("a", "n/a"),
    ("a", True),
    ("kind", None),
    ("kind", "Boston"),
    ("gene", "aA"),
    ("day", 20221201),
    ("day", "soon"),
    ("off", 1200),
]
GOOD |= {"kind": "New York", "open": "True"}
ROWS = [GOOD, FRAME.loc[90, FEATURES].to_dict(), *(GOOD | {name: cell} for name, cell in SAME + UNUSABLE)]


def expected(model):
    good, other = model.predict(pd.DataFrame(ROWS[:2]))
    return [good, other, *[good] * len(SAME), *[np.nan] * len(UNUSABLE)]


def in_cells(row):
    return [cell / 100 if name == "off" else cell for name, cell in row.items()]


def answers(path, column, count):
    sheet = openpyxl.load_workbook(path, data_only=True).worksheets[0]
    cells = [sheet.cell(row, column + 1).value for row in range(2, count + 2)]
    assert all(isinstance(cell, float | int) or cell.startswith("#") for cell in cells), cells
    return [np.nan if isinstance(cell, str) else cell for cell in cells]


def put(sheet, number, row):
    for column, value in enumerate(in_cells(row), 1):
        cell = sheet.cell(number, column)
        cell.value = value
        cell.data_type = "s" if isinstance(value, str) else cell.data_type
        cell.number_format = "General" if isinstance(value, int) else cell.number_format


@pytest.mark.filterwarnings("ignore:Cell E13 is marked as a date")
@pytest.mark.parametrize("language", ["en", "de"])
def test_the_workbook_and_the_formula_give_the_apps_number_or_an_error(language, tmp_path):
    paths, wanted = [], []
    for k, model in enumerate(MODELS):
        content = model.to_workbook(["off"])
        (tmp_path / f"as-sent-{k}.xlsx").write_bytes(content)
        paths.append(tmp_path / f"as-sent-{k}.xlsx")
        typed = pd.DataFrame(
            [[cell.value for cell in openpyxl.load_workbook(paths[-1])["Predict"][2][:8]]], columns=FEATURES
        )
        wanted.append(model.predict(typed.assign(off=100 * typed["off"])))

        filled, pasted = openpyxl.load_workbook(io.BytesIO(content)), openpyxl.Workbook()
        pasted.epoch = CALENDAR_MAC_1904
        for number, row in enumerate(ROWS, 2):
            put(filled.worksheets[0], number, row)
            put(pasted.active, number, row)
            formula = Translator(model.to_formula(["off"]), "I2").translate_formula(f"I{number}")
            pasted.active.cell(number, len(FEATURES) + 1, formula)
        for name, book in (("filled", filled), ("pasted", pasted)):
            book.save(tmp_path / f"{name}-{k}.xlsx")
            paths.append(tmp_path / f"{name}-{k}.xlsx")
            wanted.append(expected(model))
    for path, values in zip(recalculated(paths, language, tmp_path), wanted, strict=True):
        assert_allclose(answers(path, len(FEATURES), len(values)), values, rtol=1e-8, err_msg=path.name)


@pytest.mark.parametrize("language", LOCALES)
def test_the_formula_can_be_typed_in_each_language(language, tmp_path):
    cells = [
        str(cell).replace(".", "." if language == "en" else ",") if isinstance(cell, float) else cell
        for cell in in_cells(GOOD)
    ]
    with (tmp_path / "typed.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter="\t").writerows(
            [FEATURES, [*cells, *(model.to_formula(["off"], language) for model in MODELS)]]
        )
    (path,) = recalculated([tmp_path / "typed.csv"], language, tmp_path)
    found = [answers(path, len(FEATURES) + k, 1)[0] for k in range(len(MODELS))]
    assert_allclose(found, [expected(model)[0] for model in MODELS], rtol=1e-8)


def test_names_stay_text_in_the_workbook():
    model = linreg.fit(FRAME.rename(columns={"a": "=1+1"}), "y", ["=1+1", "kind"])
    book = openpyxl.load_workbook(io.BytesIO(model.to_workbook()))
    assert {cell.data_type for cell in (*book["Predict"][1], *book["Coefficients"]["A"])} == {"s"}


def test_cells_run_past_z():
    assert [cell_of(place) for place in (0, 25, 26, 52, 702)] == ["A2", "Z2", "AA2", "BA2", "AAA2"]


def test_powers_beyond_a_float_are_refused():
    x = np.linspace(1, 9, 40)
    with pytest.raises(linreg.InputError, match="too extreme"):
        fit_xy(x * 1e-30, np.sin(x), degree=15).to_formula()
