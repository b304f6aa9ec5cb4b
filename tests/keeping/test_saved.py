import json
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

import linreg
from linreg.explain.notes import about_score
from linreg.keeping import saved as file
from tests.support import CHOSEN_TERMS, fit_all, random_frame, shops

FRAME, SAMPLES = shops(), Path(__file__).with_name("samples")
NEW = shops(150)[100:].assign(b=lambda frame: frame["b"].mask(frame["b"] > 8))
MODELS = [
    *({"terms": [term]} for term in CHOSEN_TERMS),
    {"degree": 2, "harmonics": 1, "log": ["a", "y"]},
    {"intercept": False, "split": "folds", "keep": {"kind": ["p", "q"]}, "leave_out": [3]},
    {"penalty": "lasso", "strength": 0.1, "solver": "adam", "steps": 5},
]


def reloaded(model, tmp_path):
    model.save(tmp_path / "model.json")
    return linreg.load(tmp_path / "model.json")


@pytest.mark.parametrize("options", MODELS, ids=str)
def test_a_loaded_model_predicts_gives_ranges_and_scores_as_the_original(options, tmp_path):
    model = fit_all(FRAME, **options)
    loaded = reloaded(model, tmp_path)
    for kind in loaded.ranges:
        pd.testing.assert_frame_equal(
            loaded.predict_range(NEW, *kind.split()), model.predict_range(NEW, *kind.split()), rtol=1e-12
        )
    assert_allclose(loaded.predict(NEW), model.predict(NEW), rtol=1e-12)
    assert_allclose(loaded.coefficients, model.coefficients, atol=1e-9)
    assert vars(loaded.score(NEW)) == pytest.approx(vars(model.score(NEW)))
    again = {name: value for name, value in loaded.options.items() if name in model.options}
    assert linreg.fit(FRAME, **again).equation == loaded.equation


def test_searched_tiny_and_numbered_models_survive(tmp_path):
    numbered = random_frame(2, 1).set_axis([0, 1], axis=1)
    for model, rows in ((linreg.search(FRAME, "y"), NEW), (linreg.fit(numbered, 1, [0]), numbered)):
        pd.testing.assert_frame_equal(
            reloaded(model, tmp_path).predict_range(rows), model.predict_range(rows)
        )


def test_the_file_holds_no_rows():
    frame = random_frame(50_000)
    text = fit_all(frame).saved().to_json()
    assert len(text) < 10_000
    inner = frame[((frame > frame.min()) & (frame < frame.max())).all(axis=1)]
    assert not any(repr(value) in text for value in inner[:500].to_numpy().ravel().tolist())


@pytest.mark.parametrize("version", range(1, file.VERSION + 1))
def test_every_released_format_still_opens(version):
    loaded, expected = (
        linreg.load(SAMPLES / f"format_{version}.json"),
        pd.read_csv(SAMPLES / f"format_{version}.csv"),
    )
    ends = ["prediction", "low", "high"]
    assert_allclose(loaded.predict_range(expected)[ends], expected[ends], rtol=1e-10)
    assert (loaded.words.row, loaded.origin.overrides, loaded.options["leave_out"]) == (
        "a shop",
        {"missing": {"a": [-999]}},
        [3],
    )


GOOD = fit_all(FRAME, terms=CHOSEN_TERMS[2:], log=["y"]).saved().to_json()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (GOOD[: len(GOOD) // 2], "damaged"),
        (GOOD.replace("0.0", "0.1", 1), "damaged"),
        (GOOD.replace('"version": 1', '"version": 2'), "newer linreg"),
        (GOOD + " " * file.MAX_BYTES, "too large"),
        ('{"format": "linreg model", "model": ' + "[" * 100_000, "damaged"),
        ("x,y\n1,2\n", "not a saved linreg model"),
        ("", "not a saved linreg model"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_its_cause(content, cause):
    with pytest.raises(linreg.InputError, match=cause):
        linreg.load(content.encode())


def test_a_file_that_another_program_laid_out_anew_opens():
    assert linreg.load(json.dumps(json.loads(GOOD), indent=2, sort_keys=True).encode("utf-8-sig")).equation


def test_a_file_made_up_with_a_true_checksum_gives_a_model_or_a_refusal():
    chance, refused = random.Random(0), 0
    for _ in range(600):
        whole = json.loads(GOOD)
        part, key = whole, "model"
        while isinstance(part[key], dict | list) and part[key] and chance.random() < 0.9:
            part = part[key]
            key = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
        part[key] = chance.choice(
            [None, -1, 0, 10**9, 1e308, True, "os.system", [], [0] * 999, {}, {"is": "bump"}]
        )
        whole["checksum"] = file._checksum(json.dumps(whole["model"]))
        try:
            with np.errstate(all="ignore"):
                assert len(linreg.load(json.dumps(whole).encode()).predict_range(NEW)) == len(NEW)
        except linreg.InputError:
            refused += 1
    assert refused > 300


@pytest.mark.parametrize("log", [[], ["y"]])
def test_scores_are_in_the_targets_units_and_a_steady_bias_is_named(log):
    model, fresh = linreg.fit(FRAME, "y", ["a", "b", "kind"], degree=2, log=log), shops(400)
    fresh.loc[:9, "y"] = np.nan
    score, actual, predicted = model.score(fresh), fresh["y"][10:], model.predict(fresh)[10:]
    oracles = metrics.root_mean_squared_error, metrics.r2_score, metrics.mean_absolute_error
    assert [score.rmse, score.r2, score.mae] == pytest.approx(
        [oracle(actual, predicted) for oracle in oracles]
    )
    assert (score.rows, score.inside) == (390, pytest.approx(0.95, abs=0.05))
    assert "predicts too" not in about_score(model.score(FRAME), "y")
    assert "predicts too low, by 5" in about_score(model.score(FRAME.assign(y=FRAME["y"] + 5.2)), "y")
    with pytest.raises(linreg.InputError, match="nothing to score"):
        model.score(fresh[:10])
