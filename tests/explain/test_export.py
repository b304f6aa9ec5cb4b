import csv
import io
import runpy

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.explain.export import safe_csv
from tests.support import fit_all, random_frame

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


@pytest.mark.parametrize("options", MODELS)
def test_the_script_gives_the_predictions(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FRAME.to_csv("it's.csv", index=False, sep=";")
    model = linreg.fit(FRAME, "y", **options)
    (tmp_path / "fit.py").write_text(model.to_script("it's.csv", separator=";"))
    assert_allclose(runpy.run_path("fit.py")["predictions"], model.predict(FRAME), rtol=1e-9)
    assert_allclose(pd.read_csv("fit-predictions.csv")["predicted y"], model.predict(FRAME), rtol=1e-9)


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


def test_predictions_for_a_missing_folder_are_refused(tmp_path):
    frame = random_frame()
    with pytest.raises(linreg.InputError, match="could not be written"):
        linreg.save_predictions(fit_all(frame), frame, tmp_path / "none" / "rows.csv")
