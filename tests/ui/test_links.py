import pytest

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
