"""A seeded random walk over every page and control. LINREG_WALK_STEPS makes it longer."""

import os
import random
import re
from itertools import product
from pathlib import Path

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from linreg.descent.solvers import SOLVERS
from linreg.examples import EXAMPLES
from linreg.ui.choices import OPTIONS, Choices
from linreg.ui.sources import UPLOAD, Source
from tests.support import AWKWARD, shops

ROOT = Path(__file__).parents[2]
PAGES = sorted((ROOT / "pages").glob("*.py"))
STEPS = int(os.environ.get("LINREG_WALK_STEPS", 8))
FOLDER = os.environ.get("LINREG_TEST_DATA")
FILES = sorted(path for path in Path(FOLDER).glob("*/*") if path.suffix != ".json") if FOLDER else []
VALUES = {key: {label: value for value, label in options.items()} for key, options in OPTIONS.items()}
# `st.App` renders nothing under AppTest, so the walk runs a page inside the same shell.
SCRIPT = """
import pathlib, runpy, types
import streamlit as st
from linreg.ui.shell import run_page
page = st.session_state["page"]
title = pathlib.Path(page).stem.replace("_", " ").capitalize()
run_page(types.SimpleNamespace(title=title, run=lambda: runpy.run_path(page)))
"""


def act(app, chance):
    widgets = [
        *app.selectbox,
        *app.multiselect,
        *app.slider,
        *app.select_slider,
        *app.toggle,
        *app.button,
        *app.number_input,
    ]
    widget = chance.choice(
        [
            w
            for w in [*widgets, *list(app.segmented_control) * 4]
            if not w.disabled and w.label != "Data" and not (w.key or "").startswith("read ")
        ]
    )
    if widget.type == "button":
        widget.click()
    elif widget.type == "toggle":
        widget.set_value(not widget.value)
    elif widget.type == "multiselect":
        widget.set_value(
            chance.sample(
                widget.options,
                min(len(widget.options), chance.choice([1, 2, 2, 3]), widget.max_selections or 3),
            )
        )
    elif widget.type == "slider":
        widget.set_value(
            chance.choice([1, 2, 3, 7, 15]) if widget.label == "Degree" else round(0.99 * chance.random(), 2)
        )
    elif widget.type == "number_input":
        widget.set_value(chance.choice([1, 2, 12]))
    else:
        option = chance.choice(widget.options)
        widget.set_value(
            float(option.replace(",", ""))
            if widget.type == "select_slider"
            else VALUES.get(widget.key, {}).get(option, option)
        )
    return widget.label


def on_screen(app):
    """The page's words and pictures, less what differs from one drawing to the next."""
    kinds = "markdown", "subheader", "warning", "error", "html", "bidi_component"
    text = "\n".join(str(element.proto) for kind in kinds for element in app.main.get(kind))
    return re.sub(r"[0-9a-f]{32}(-None)?", "", text)


def expected_refusals(session):
    """What the choices could rightly be refused with, judged from them and the rows alone."""
    choices, frame = session.choices, session.source.frame
    used = frame[[choices.target, *choices.features]]
    complete = used.dropna()
    labels, numbers = (
        complete.select_dtypes(exclude=["number", "datetime"]),
        complete.select_dtypes(["number", "datetime"]),
    )
    reasons = {
        "No feature is chosen|No column looks able": not choices.features,
        "complete rows or more": len(complete) < 2,
        "3 rows or more": len(complete) < 3,
        "a target that varies": complete[choices.target].nunique() < 2,
        "needs a feature with numbers": not (numbers.iloc[:, 1:].nunique() > 1).any(),
        "no logarithm": (complete[list(choices.log)] <= 0).any(axis=None),
        "different labels": (labels.nunique() > 60).any(),
        "the limit is 500": (choices.degree > 1 and len(choices.features) > 1) or choices.terms,
        "too extreme": choices.degree > 3,
        "has no learning rate": not SOLVERS[choices.solver].default_rate,
        "Remove that term": bool(choices.terms),
        "Keep more of the rows|3 rows or more|that varies|that vary": bool(choices.keep),
        "zero throughout": not choices.intercept,
    }
    return [pattern for pattern, holds in reasons.items() if holds]


def assert_sound(app, where):
    expected = expected_refusals(app.session_state["session"])
    for error in app.error:
        assert any(re.search(pattern, error.value) for pattern in expected), (error.value, where)
    assert not app.exception, (app.exception[0].stack_trace, app.exception[0].message, where)
    shown = on_screen(app)
    # In the exported script, None is how a filter says that it has no bound.
    words = re.sub(r'(b?data\\": ?\\")[^"]*|js_content: .*|keep=\[.*?\],', "", shown)
    unfit = [
        words[max(hit.start() - 40, 0) : hit.end()] for hit in re.finditer(r"\b(nan|NaN|inf|None)\b", words)
    ]
    assert not unfit, (unfit, where)
    return shown


def walk(app, seed):
    chance, trail = random.Random(seed), []
    for _ in range(STEPS):
        if chance.random() < 0.4:
            app.session_state["page"] = str(page := chance.choice(PAGES))
            trail.append(page.name)
        else:
            trail.append(act(app, chance))
        app.run()
        where = trail, app.session_state["session"].choices
        shown = assert_sound(app, where)
        app.session_state["session"].memory.clear()
        assert on_screen(app.run()) == shown, ("stale", where)


@pytest.fixture
def app():
    app = AppTest.from_string(SCRIPT, default_timeout=120)
    app.session_state["page"] = str(ROOT / "pages/descent.py")
    return app


def test_a_refusal_that_nothing_explains_fails_the_walk(app, tmp_path):
    (tmp_path / "page.py").write_text("import linreg\nraise linreg.InputError('Something is off.')")
    app.session_state["page"] = str(tmp_path / "page.py")
    with pytest.raises(AssertionError, match="Something is off"):
        assert_sound(app.run(), "page.py")


@pytest.mark.parametrize("key", EXAMPLES)
def test_examples(app, key):
    app.query_params["data"] = key
    walk(app.run(), key)


@pytest.mark.parametrize("name", AWKWARD)
def test_every_view_of_awkward_data(app, name):
    content = pd.DataFrame(dict(zip("xy", AWKWARD[name], strict=True))).assign(c=1).to_csv(index=False)
    app.run().session_state["session"].waiting = Source(UPLOAD, name, content.encode())
    session = app.run().session_state["session"]
    views = [(page, {}) for page in PAGES] + [
        (ROOT / "pages/results.py", {"report": view}) for view in OPTIONS["report"]
    ]
    for (page, view), penalty in product(views, ("none", "lasso")):
        app.session_state["page"] = str(page)
        session.choices = Choices("y", ("x", "c"), penalty=penalty, **view)
        assert_sound(app.run(), (page.name, view, penalty))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_outside_files(app, path):
    app.run().session_state["session"].waiting = Source(UPLOAD, path.name, path.read_bytes())
    session = app.run().session_state["session"]
    assert session.source.name == path.name
    assert len(app.get("bidi_component")) == len(session.choices.features)
    walk(app, path.name)


def test_an_id_among_the_features_is_flagged_and_hours_can_be_asked_about(app):
    frame = shops().assign(id=range(120), day=pd.date_range("2020-01-01", periods=120, freq="7h"))
    app.run().session_state["session"].waiting = Source(UPLOAD, "shops", frame.to_csv(index=False).encode())
    app.run().session_state["session"].choices = Choices("y", ("day", "id"))
    app.session_state["page"] = str(ROOT / "pages/results.py")
    assert any("looks like a row number or ID" in warning.value for warning in app.run().warning)
    app.session_state["page"] = str(ROOT / "pages/predict.py")
    assert [box.label for box in app.run().datetime_input] == ["day"]
