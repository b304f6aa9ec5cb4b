"""What the stories and the report say, against the numbers."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.explain.words import Words
from linreg.figures.packing import unpack
from linreg.figures.report import report_page
from linreg.figures.story import story
from linreg.wording import spoken
from tests.figures.unpacking import assert_sound
from tests.support import AWKWARD, CHOSEN_TERMS, NOISE, X, fit_all, fit_xy, random_frame, shops

NUMBER = r"(-?[\d,]*\.?\d+(?: [mb]illion)?)"
SHOP = Words("Our shops", "a shop", (("y", "takings", "$"), ("x", "floor area", "m²")))


def read(pattern, text):
    """The numbers that stand at each # of the pattern."""
    found = re.search(pattern.replace("#", NUMBER), text)
    assert found, text
    return [
        float(one.replace(",", "").replace(" million", "e6").replace(" billion", "e9"))
        for one in found.groups()
    ]


def scenes(model, name="found", with_points=True):
    return {scene["title"]: scene for scene in story(model, with_points, name)}


def cases(scene):
    return [case["caption"] for view in scene["whatIf"]["views"] for case in view["cases"]]


def said(shows):
    """Every text that the room can read."""
    for show in shows:
        yield from (show["title"], show["caption"], *(track.get("ending", "") for track in show["tracks"]))
        yield from cases(show) if "whatIf" in show else ()
        for panel in show["panels"]:
            yield from (panel["title"], panel["note"], *(entry["label"] for entry in panel.get("key", ())))
            yield from (text for item in panel.get("items", ()) for text in item)
            for axis in panel["axes"]:
                yield from (axis["title"]["text"], *(axis["ticktext"] if axis["tickvals"] else ()))


def everything(model, with_points=True):
    return [*story(model, with_points), *story(model, with_points, "learns")]


def awkward(name, seed):
    generator = np.random.default_rng(seed)
    x, noise = generator.uniform(1, 9, 150), generator.normal(size=150)
    level = generator.choice(list("abc"), 150)
    x, y, options = {
        "noise": (x, noise, {}),
        "U": (x, (x - 5) ** 2 + noise, {}),
        "fitted U": (x, (x - 5) ** 2 + noise, {"degree": 2}),
        "five rows": (x[:5], (3 * x + noise)[:5], {}),
        "logs": (np.exp(x), 5e4 * np.exp(x + noise / 5), {"log": ["x", "y"]}),
        "category": (level, 10 + 4 * (level == "b") + noise, {}),
    }[name]
    return pd.DataFrame({"x": x, "y": y}), fit_xy(x, y, **options)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["noise", "U", "fitted U", "five rows", "logs", "category"])
def test_each_sentence_of_what_we_found_holds(name, seed):
    frame, model = awkward(name, seed)
    told, scale = scenes(model), np.log if name == "logs" else np.asarray
    natural = np.exp if name == "logs" else np.asarray

    def predict(*values):
        return model.predict(pd.DataFrame({"x": values}))

    misses, guessed = np.empty((2, len(frame)))
    for fold in model.cross_validate().folds:
        rest, actual = model.without(fold.chosen), scale(frame["y"][fold.chosen])
        misses[fold.chosen] = actual - scale(rest.predict(frame.iloc[fold.chosen]))
        guessed[fold.chosen] = actual - scale(frame["y"].drop(fold.chosen)).mean()
    errors, accuracy = np.sqrt(np.square([misses, guessed]).mean(axis=1)), told["How good is it?"]["caption"]
    assert_allclose(read(r"by \D*#, against \D*# for", accuracy), natural(errors), rtol=0.006)
    if name != "five rows":
        [within] = read(r"came within \D*#", accuracy)
        assert np.mean(natural(np.abs(misses)) <= within) == pytest.approx(0.8, abs=0.02)

    if name == "logs":
        amounts = frame["y"] * -np.expm1(-misses)
        assert read("an amount, the typical miss is #", accuracy) == pytest.approx(
            [(amounts**2).mean() ** 0.5], 0.006
        )

    opening = told["Predicting y"]
    assert read("looked at # rows", opening["caption"]) == [len(frame)]
    verdict, helps = opening["panels"][0]["items"][0][0], errors[0] < 0.98 * errors[1]
    assert (verdict != "No", "What if?" in told) == (helps, helps)
    assert helps == (name not in ("noise", "U"))

    effect = told.get("The link with x", {}).get("caption", "")
    if name == "five rows":
        assert read("x is 1 higher, y tends to be # higher", effect) == pytest.approx(
            np.diff(predict(2, 3)), rel=0.02
        )
    elif name == "logs":
        [rise] = read("twice as high, y tends to be #% higher", effect)
        assert 1 + rise / 100 == pytest.approx(predict(20)[0] / predict(10)[0], rel=0.005)
    elif name == "category":
        assert read("x a, y tends to be # higher for b", effect) == pytest.approx(
            np.diff(predict("a", "b")), rel=0.02
        )
    elif name == "fitted U":
        low, high, *heights, near = read("from # to #, y tends to go from # to #, .* low of # near #", effect)
        assert_allclose(heights, predict(low, high, near), atol=0.06)
        assert near == pytest.approx(5, abs=0.2)
    elif name == "noise":
        assert not effect

    for text in cases(told["What if?"]) if helps else ():
        x = text[len("If x is ")] if name == "category" else read("x is #,", text)[0]
        expected = model.predict_range(pd.DataFrame({"x": [x]})).iloc[0, :3].to_numpy(float)
        stated = read(r"about # \(likely # to #\)", text)
        assert_allclose(stated, expected, atol=0.05 * (expected[2] - expected[1]))
        assert name == "category" or frame["x"].min() <= x <= frame["x"].max()
    limits = dict(told["What it can't tell us"]["panels"][0]["items"])
    if name != "category":
        assert_allclose(
            read("x from # to #", limits["Beyond the data"]), frame["x"].agg(["min", "max"]), 1e-3
        )
    assert ("only 5 rows" in limits.get("Take care", "")) == (name == "five rows")


@pytest.mark.parametrize(
    ("y", "pattern"),
    [
        (NOISE, "no steady rise or fall"),
        ((X - 5) ** 2 + NOISE, "follow a bend"),
        (X**2, "follow a bend"),
        (NOISE - X, "fall from left to right."),
        (NOISE + X / 10, "rise from left to right, but only weakly"),
    ],
)
def test_the_question_describes_the_dots(y, pattern):
    assert pattern in scenes(fit_xy(X, y), "learns")["The question"]["caption"]


def test_the_question_says_if_its_line_is_not_the_chosen_model():
    for options in ({}, {"degree": 2}, {"terms": [("power", "x", 2)]}, {"penalty": "ridge", "strength": 1}):
        note = story(fit_xy(X, X + NOISE, **options), name="learns")[0]["panels"][0]["note"]
        assert ("the chosen model differs" in note) == bool(options)


def test_the_line_keeps_both_logs_and_names_them():
    _, model = awkward("logs", 0)
    rolling = scenes(model, "learns")["Roll downhill"]
    ending = rolling["tracks"][rolling["shown"][0]]["ending"]
    assert read("a factor of #", ending) == pytest.approx([np.exp(model.rmse)], rel=0.005)
    assert [axis["title"]["text"] for axis in rolling["panels"][1]["axes"]] == [
        "x, log scale",
        "y, log scale",
    ]


@pytest.mark.parametrize(
    ("x", "y", "lesson"),
    [
        (X, X + NOISE, "little or no gain"),
        (X, 5 * np.cos(12 * np.arccos((X - 5) / 4)) + NOISE, "most flexible curve does best"),
        (X, (X - 5) ** 2 + NOISE, "our model uses the straight line"),
        (X[::10], (X + NOISE)[::10], "chases noise"),
        (X, NOISE, "better than a flat line"),
    ],
)
def test_the_curves_names_follow_their_misses(x, y, lesson):
    scene = scenes(fit_xy(x, y), "learns")["Too simple, or too wiggly?"]
    named = [(panel["title"], read("by #", panel["note"])[0]) for panel in scene["panels"]]
    lowest = min(miss for _, miss in named)
    assert lesson in scene["caption"]
    for name, miss in named:
        assert (miss <= 1.05 * lowest) == (name == "About right")
        assert (miss > 1.15 * lowest) == name.startswith("Too")


def test_the_race_gives_its_result_only_at_its_end():
    race = scenes(fit_xy(X, X + NOISE), "learns")["How big a step?"]
    assert not re.search(r"\d", race["caption"])
    assert [track["outcome"] for track in race["tracks"]] == ["unfinished", "converged", "diverged"]
    assert "After 150 timid steps" in race["tracks"][0]["ending"]


def test_a_what_if_asks_only_about_values_that_exist():
    generator = np.random.default_rng(0)
    treated, cylinders = generator.integers(0, 2, 200), generator.choice([3, 4, 6, 8], 200)
    frame = pd.DataFrame({"treated": treated, "cylinders": cylinders, "age": generator.integers(0, 19, 200)})
    frame["y"] = 9 * treated + cylinders**2 + frame["age"] + NOISE
    told = scenes(fit_all(frame, terms=[("power", "cylinders", 2)]))
    for slider in told["What if?"]["whatIf"]["sliders"]:
        assert {*map(float, slider["texts"])} <= {*frame[slider["name"]]}
    assert read("goes from # to #,", told["The link with cylinders"]["caption"]) == [3, 8]


def test_features_that_go_together_are_drawn_and_asked_about_only_where_rows_are():
    a, wobble, noise = np.random.default_rng(0).normal(size=(3, 500))
    told = scenes(fit_all(pd.DataFrame({"a": a, "b": a + wobble / 4, "y": 2 * a + wobble + noise / 9})))
    assert np.ptp(told["The link with a"]["panels"][0]["axes"][0]["range"]) < 1.5
    for text in cases(told["What if?"]):
        gap = abs(read("a is #", text)[0] - read("b is #", text)[0])
        assert 0.45 < gap < 0.7 or ("Hardly any" in text) == (gap > 0.5)
    assert any("Hardly any" in text for text in cases(told["What if?"]))


def test_a_series_is_asked_about_the_future():
    frame = linreg.load_example("co2").frame
    model = linreg.fit(frame, "CO2 (ppm)", ["date"], degree=2, harmonics=2, period=365.25)
    forecast = model.forecast(300).set_index("date")
    for text in cases(scenes(model)["What comes next?"]):
        expected = forecast.loc[re.search(r"\d{4}-\d\d-\d\d", text)[0], ["prediction", "low", "high"]]
        assert_allclose(read(r"about # \(likely # to #\)", text), expected.astype(float), atol=0.5)


def test_seasons_are_told_apart_from_the_trend():
    model = fit_xy(X, 2 * X + 5 * np.sin(2 * np.pi * X / 1.5), harmonics=1, period=1.5)
    caption = scenes(model)["The link with x"]["caption"]
    low, high, *stated = read(
        "from # to #, y tends to go from # to #, .* about # higher than the lows", caption
    )
    assert_allclose(stated, [2 * low, 2 * high, 10], atol=0.06)


def test_a_quarterly_series_is_described_and_drawn_at_its_quarters():
    frame = pd.DataFrame({"date": pd.date_range("1990-01-01", periods=80, freq="QS")})
    frame["y"] = np.tile([14.0, 10, 6, 10], 20) + NOISE[:80] / 2
    scene = scenes(fit_all(frame, harmonics=2, period=365.25))["y over time"]
    assert read("peaks about # higher", scene["caption"]) == pytest.approx([8], abs=1)
    assert len(unpack(scene["panels"][0]["marks"][-1]["points"])) == 80


def test_a_category_alone_becomes_a_line_under_its_own_label():
    told = scenes(awkward("category", 0)[1].worded(SHOP), "learns")
    assert "takings from floor area (1 for b, else 0)?" in told["Our shops"]["caption"]
    assert "they rise" in told["Our shops"]["caption"]


def test_the_unseen_dots_are_the_misses_that_are_stated():
    scene = scenes(fit_xy(X, X + NOISE))["How good is it?"]
    for panel in scene["panels"]:
        actual, predicted = unpack(panel["marks"][1]["points"]).T * np.ptp(panel["axes"][0]["range"])
        assert read("off by #", panel["title"]) == pytest.approx(
            [np.mean((actual - predicted) ** 2) ** 0.5], 0.006
        )


def test_the_presenters_words_replace_ours_and_numbers_read_as_written():
    model = fit_xy(X * 100, 3e9 * (X + NOISE)).worded(SHOP)
    text = " ".join(said(everything(model)))
    for wanted in ("Our shops", "200 shops", "takings ($)", "100 m² higher", "10 billion"):
        assert wanted in text
        assert wanted in report_page(model)
    assert re.search(r"by \$\d\.\d+ billion", text)
    assert not re.search(r"\b(x|y|rows?|cases?)\b|\de[-+]?\d|\d{7}|regression|gradient|RMSE", text)


@pytest.mark.parametrize(
    ("value", "text"),
    [(2_812_345, "2.81 million"), (-3.01e10, "-30.1 billion"), (999_999, "1 million"), (2.5e-5, "0.000025")],
)
def test_numbers_are_spoken(value, text):
    assert spoken(value) == text


@pytest.mark.parametrize(
    ("row", "plural"),
    [
        ("a country", "countries"),
        ("One day of sales", "days of sales"),
        ("a cactus / cacti", "cacti"),
        ("店", "店"),
    ],
)
def test_what_one_row_is_gets_a_plural(row, plural):
    assert Words(row=row).rows(3) == f"3 {plural}"


def test_units_sit_where_people_put_them():
    amounts = [Words(labels=(("a", "", unit),)).difference("a", "-5") for unit in ("$", "€k", "kg", "%", "")]
    assert amounts == ["-$5", "-€5k", "-5 kg", "-5 percentage points", "-5"]


MODELS = {
    **{name: lambda name=name: fit_xy(*AWKWARD[name]) for name in ("tiny", "huge", "three rows", "perfect")},
    **{str(term): lambda term=term: fit_all(shops(), terms=[term], split="folds") for term in CHOSEN_TERMS},
    "a category alone": lambda: fit_xy(list("abcdefghijk") * 10, np.tile(np.arange(11), 10) + NOISE[:110]),
    "years": lambda: fit_xy(np.arange(1950, 2020), np.arange(70) + NOISE[:70]),
    "searched": lambda: linreg.search(shops(), "y"),
    "searched in vain": lambda: linreg.search(pd.DataFrame({"x": X, "y": NOISE}), "y"),
    "no intercept": lambda: fit_all(shops(), intercept=False, penalty="lasso", strength=0.5),
}


@pytest.mark.parametrize("name", MODELS)
def test_every_kind_of_model_can_be_told(name):
    model = MODELS[name]()
    for with_points in (True, False):
        assert_sound(*everything(model, with_points))
        assert not re.search(r"\b(nan|inf)\b", report_page(model, with_points))
    assert (story(model)[0]["panels"][0]["items"][0][0] == "No") == (
        name in ("searched in vain", "three rows")
    )


def test_a_constant_target_is_refused_in_words():
    with pytest.raises(linreg.InputError, match="a target that varies"):
        story(fit_xy(*AWKWARD["one y"]))


def test_a_choice_of_rows_is_stated_on_every_scene_and_in_the_report():
    frame = shops()
    model, note = (
        fit_all(frame, keep={"open": ["yes"]}),
        f"Using {(frame['open'] == 'yes').sum()} of 120 rows",
    )
    assert all(note in scene["introduction"] for scene in everything(model, False))
    assert note in report_page(model, False)


def test_without_points_nothing_holds_a_row_and_no_scene_is_empty():
    model, receipt = fit_all(random_frame()), ["Skipped “Smith, 52000”."]
    for with_points in (True, False):
        shows = everything(model, with_points)
        report = report_page(model, with_points, receipt=receipt)
        marks = [mark for show in shows for panel in show["panels"] for mark in panel.get("marks", ())]
        dots = any(mark["kind"] == "dots" and mark["points"]["data"] for mark in marks)
        assert (dots, "<circle" in report, "Smith" in report) == (with_points,) * 3
    assert scenes(model, "learns", False)["The question"]["panels"][0]["lines"]


def test_users_text_stays_text():
    words = Words("<i>t", "<i>r", (("x0", "<i>a", "<i>u"), ("y", '"><i>y', "<i>")))
    model = fit_all(random_frame().assign(kind=["<i>", "b"] * 100, y=lambda f: f.y + [9, 0] * 100)).worded(
        words
    )
    assert "<i>" not in report_page(model, True, "<i>.csv", ["<i>"])
    assert "<i>" not in json.dumps([panel["axes"] for show in everything(model) for panel in show["panels"]])
