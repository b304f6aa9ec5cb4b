import random
from contextlib import suppress

import pytest

import linreg
from linreg.ui.links import from_link, to_link
from linreg.ui.sources import example_source

SOURCE = example_source("life")


def test_choices_survive_a_link():
    choices = SOURCE.starting.changed(
        SOURCE.frame,
        target="population",
        features=("continent", "life expectancy"),
        log=(),
        degree=3,
        intercept=False,
        solver="adam",
        learning_rate=1e-7,
        drop=(0.5, 0.5),
        rates=(0.1, 2.0),
        pair=("intercept",),
        lesson="sweep",
        terms=(("product", "continent", "life expectancy"), ("spline", "life expectancy", 5)),
        keep=(("continent", "Asia", "Europe"), ("population", None, 1e8)),
        leave_out=(3, 9),
    )
    assert from_link(to_link(choices, SOURCE.starting), SOURCE.starting, SOURCE.frame) == (choices, [])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("degree", "99"),
        ("degree", "two"),
        ("degree", ""),
        ("solver", "magic"),
        ("target", "country"),
        ("features", "nope"),
        ("learning_rate", "nan"),
        ("learning_rate", "-1"),
        ("drop", "0.5"),
        ("decay", "maybe"),
        ("terms", "ln(population)"),
        ("terms", '["log","nope"]'),
        ("terms", "[" * 5000),
        ("keep", '["population",{}]'),
        ("leave_out", "-1"),
        ("steps", "1" + "0" * 30),
    ],
)
def test_a_bad_value_falls_back_with_a_note_and_the_rest_holds(name, value):
    choices, notes = from_link({name: [value], "penalty": ["ridge"]}, SOURCE.starting, SOURCE.frame)
    assert choices == SOURCE.starting.changed(SOURCE.frame, penalty="ridge")
    assert name in notes[0]


def test_damaged_links_give_choices_that_fit_or_are_refused():
    chance = random.Random(0)
    good = {
        "features": ["continent", "income per person"],
        "terms": ['["spline","income per person",4]', '["product","continent","income per person"]'],
        "keep": ['["population",1000,null]', '["continent","Asia","Africa"]'],
        "leave_out": ["3"],
        "degree": ["2"],
        "strength": ["0.5"],
        "penalty": ["lasso"],
        "split": ["last"],
    }
    scraps = ["", "-", "9" * 25, "e999", "[", "{}", "null", "NaN", "Infinity", '"', ",", "true", "\0", "²"]
    fitted = 0
    for _ in range(400):
        name = chance.choice(list(good))
        text = chance.choice(good[name])
        cut = chance.randrange(len(text) + 1)
        damaged = text[:cut] + chance.choice(scraps) + text[cut + chance.choice([0, 1, 4]) :]
        choices = from_link(good | {name: [damaged]}, SOURCE.starting, SOURCE.frame)[0]
        with suppress(linreg.InputError):
            fitted += bool(linreg.fit(SOURCE.frame, **vars(choices.recipe)).notes)
    assert fitted > 300
