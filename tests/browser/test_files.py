"""Uploads, the Data page, and what becomes of a visitor's file."""

import io
import re
import sys
import time

import numpy as np
import pandas as pd
import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import FORGETFUL_APP, serve
from tests.support import random_frame

CURVE = "secret x,y\n" + "".join(f"{x},{2 + x * x}\n" for x in (1, 2, 3, 5, 8, 9))
PAGES = ["Data", "Learning rate", "Results", "Predict", "Present", "Descent"]


def test_the_file_and_the_choices_survive_page_switches_and_stay_out_of_the_link(visitor):
    visitor.open().upload(CURVE).select("Solver", "Exact (no steps)")
    visitor.sidebar.get_by_role("slider", name="Degree").press("ArrowRight")
    for title in PAGES:
        visitor.settle().go(title)
        assert "secret" not in visitor.page.url
    visitor.select("Data", "Mauna Loa CO2").select("Data", "Your file: data.csv")
    expect(visitor.player).to_contain_text("y = 2 + 1·secret x²")


def test_a_file_with_the_models_columns_keeps_it_and_another_does_not(visitor):
    visitor.open("results").upload(CURVE).sidebar.get_by_role("slider", name="Degree").press("ArrowRight")
    equation = visitor.settle().upload(CURVE + "10,102\n").main.locator(".lr-code")
    expect(visitor.main).to_contain_text("7 rows")
    expect(equation).to_have_text("y = 2 + 1·secret x²")
    expect(visitor.upload(CURVE, "renamed.csv").main).to_contain_text("6 rows")
    expect(equation).to_have_text("y = 2 + 1·secret x²")
    visitor.upload(CURVE.replace("y", "z", 1), "other.csv")
    expect(equation).to_have_text(re.compile("·secret x$"))


def test_a_bad_file_gets_its_message_and_the_data_stays(visitor):
    image = io.BytesIO()
    Image.new("RGB", (9, 9)).save(image, "png")
    visitor.open().upload(CURVE)
    for content, cause in (
        (b"", "empty"),
        (b"a,b\n", "header"),
        (image.getvalue(), "image"),
        (b"a,b\nx,y\nz,w\n", "no numeric column"),
    ):
        expect(visitor.upload(content, "bad.csv").main.get_by_role("alert")).to_contain_text(cause)
        expect(visitor.player).to_contain_text("secret x")


def test_an_override_rescues_a_reading_and_stays_reachable_when_it_fails(visitor):
    visitor.open("data").upload("a;b\n1;3\n2;5\n4;9\n").main.get_by_text("Change how").click()
    visitor.select("Separator", "Pipe")
    expect(visitor.main.get_by_role("alert")).to_contain_text("The previous data stays loaded")
    visitor.select("Separator", "Semicolon")
    expect(visitor.main.get_by_role("alert")).to_have_count(0)
    visitor.select("Type", "category")
    expect(visitor.go("Results").main).to_contain_text("3 rows")


def test_the_model_returns_when_an_override_is_undone(visitor):
    visitor.open("data").upload(CURVE).sidebar.get_by_role("slider", name="Degree").press("ArrowRight")
    visitor.settle().main.get_by_text("Change how").click()
    visitor.page.get_by_role("spinbutton", name="Header row").fill("2")
    visitor.page.keyboard.press("Enter")
    expect(visitor.main).to_contain_text("5 rows")
    expect(visitor.click("Undo all overrides").go("Results").main).to_contain_text("y = 2 + 1·secret x²")


def test_a_missing_code_is_flagged_beside_the_fit_and_settled_by_a_click(visitor):
    x = np.random.default_rng(0).uniform(1, 9, 60).round(2)
    frame = pd.DataFrame({"x": np.where(np.arange(60) % 10, x, -999), "y": (1 + 2 * x).round(2)})
    visitor.open().upload(frame.to_csv(index=False)).select("Solver", "Exact (no steps)")
    visitor.click("1 doubt").click("Treat as missing")
    expect(visitor.player).to_contain_text("y = 1 + 2·x")
    expect(visitor.main).to_contain_text("6 rows of 60 were left out")


def test_names_that_look_like_markup_stay_text_on_every_page(visitor):
    names = ["a*b*c", "$x$", "<b>", "![x](http://localhost:1/y)", "=1+1", ":smile: a -> b"]
    frame = random_frame(40, 5).set_axis(names, axis=1)
    visitor.open().upload(frame.to_csv(index=False)).select("Target", names[-1])
    visitor.sidebar.get_by_role("button", name="Clear all").click()
    for name in names[:-1]:
        visitor.settle().select("Features", name)
    for title, shown in (
        ("Results", names),
        ("Predict", names),
        ("Data", names[-1:]),
        ("Descent", names[-1:]),
    ):
        texts = (
            visitor.go(title)
            .main.locator("[data-testid=stMarkdownContainer], .lr-equation")
            .all_inner_texts()
        )
        assert all(name in " ".join(texts).replace("\u2060", "") for name in shown), title
        assert visitor.main.locator("img, em, b, .katex, a[href*=':1/']").count() == 0
    for name in names[:-1]:
        expect(visitor.select("Fit panel", f"Along {name}").player.locator(".xtitle").first).to_have_text(
            name
        )


def test_ten_visitors_with_files_of_one_name_each_see_their_own(visit):
    visitors = [visit(reduced_motion="reduce") for _ in range(10)]
    for visitor in visitors:
        visitor.page.goto(f"{visitor.address}/results")
    for slope, visitor in enumerate(visitors, 2):
        content = "x,y\n" + "".join(f"{x},{1 + slope * x}\n" for x in (1, 2, 4, 7))
        file = {"name": "same.csv", "mimeType": "text/csv", "buffer": content.encode()}
        visitor.sidebar.locator("input[type=file]").set_input_files(file, timeout=90_000)
    for slope, visitor in enumerate(visitors, 2):
        expect(visitor.main.locator(".lr-code")).to_have_text(f"y = 1 + {slope}·x", timeout=90_000)


def test_a_change_made_during_long_work_wins(visitor):
    visitor.open("results").upload(random_frame(300_000, 1).round(4).to_csv(index=False))
    expect(visitor.main).to_contain_text("300,000 rows")
    degree = visitor.sidebar.get_by_role("slider", name="Degree")
    degree.press("End")
    expect(visitor.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "running")
    degree.press("Home")
    degree.press("ArrowRight")
    expect(visitor.main.locator(".lr-code")).to_have_text(re.compile("x0²$"))
    expect(visitor.settle().main.locator(".lr-code")).to_have_text(re.compile("x0²$"))


def test_a_dropped_connection_keeps_the_file(visitor):
    visitor.page.add_init_script(
        "window.sockets = []; window.WebSocket = class extends WebSocket { "
        "constructor(...all) { super(...all); sockets.push(this); } }"
    )
    visitor.open().upload(CURVE).page.evaluate("sockets[0].close()")
    visitor.page.wait_for_function("sockets.length > 1 && sockets.at(-1).readyState === 1")
    expect(visitor.settle().select("Solver", "Exact (no steps)").player).to_contain_text("secret x")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count freed memory as resident")
def test_memory_comes_back_when_the_last_visitor_leaves(visit, tmp_path):
    random_frame(600_000, 10).round(4).to_csv(tmp_path / "large.csv", index=False)
    with serve(*FORGETFUL_APP) as (address, process):
        memory = psutil.Process(process.pid).memory_info
        visitor = visit(address, reduced_motion="reduce").open()
        before = memory().rss
        expect(visitor.upload(tmp_path / "large.csv").main).to_contain_text("600,000 rows")
        assert memory().rss > before + 100e6
        for title in PAGES[:-1]:
            visitor.go(title)
        visitor.page.goto("about:blank")
        deadline = time.monotonic() + 60
        while memory().rss > before + 40e6 and time.monotonic() < deadline:
            time.sleep(0.5)
        assert memory().rss < before + 40e6
