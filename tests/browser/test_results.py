"""The Results and Predict pages."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.support import random_frame, shops

SHOPS = "x,group,y\n1,A,12\n2,A,14\n1,B,17\n3,B,21\n2,C,11\n4,C,15\n5,A,20\n"


def test_results_describe_the_optimum_after_a_diverged_run(visitor):
    visitor.open("results?learning_rate=5")
    expect(visitor.main).to_contain_text("4.9477 + 7.203·ln(income per person)")
    for view, words in (
        ("Coefficients", "F(1, 140)"),
        ("Stability", "Cook's distance"),
        ("Residuals", "lopsided"),
    ):
        expect(visitor.click(view, "radio").main).to_contain_text(words)


def test_one_button_cures_an_overfit(visitor):
    expect(visitor.open("results?data=curve&degree=11").main).to_contain_text("The model overfits")
    visitor.click("Choose a model", "radio").main.get_by_text("by hand").click()
    visitor.click("Use degree 3").click("Summary", "radio")
    expect(visitor.main).to_contain_text("dose³")
    expect(visitor.main).not_to_contain_text("dose⁴")


def test_what_if_and_new_rows(visitor):
    visitor.open("predict").upload(SHOPS).select("Features", "group")
    visitor.main.get_by_role("spinbutton", name="x", exact=True).fill("10")
    visitor.page.keyboard.press("Enter")
    expect(visitor.main).to_contain_text("Predicted y: 30")
    expect(visitor.main).to_contain_text("x is outside the range of the data (1 to 5)")
    expect(visitor.upload("x\n1\n", within=visitor.main).main).to_contain_text("no column named group")
    visitor.upload("group,x,id\nB,2,=A1\nZ,2,007\n", within=visitor.main)
    with visitor.page.expect_download() as download:
        visitor.click("Download the predictions")
    rows = pd.read_csv(download.value.path(), dtype={"id": str})
    assert rows["id"].tolist() == ["'=A1", "007"]
    assert rows["predicted y"].tolist() == pytest.approx([19, float("nan")], nan_ok=True)


def test_a_series_is_forecast_until_the_user_says_that_it_is_none(visitor):
    expect(visitor.open("predict?data=co2").main).to_contain_text("2002-01-05")
    expect(visitor.go("Results").main).to_contain_text("Predicting later rows from earlier ones")
    expect(visitor.click("Coefficients", "radio").main).to_contain_text("allow for correlation")
    visitor.main.get_by_text("Classical errors").click()
    expect(visitor.main).to_contain_text("as Excel and R give them")
    visitor.click("Summary", "radio").select("Unseen rows", "Random fifths").go("Predict")
    expect(visitor.main).to_contain_text("The range is classical")
    expect(visitor.main).not_to_contain_text("The next periods")


def test_one_click_finds_a_model_that_can_be_watched_and_undone(visitor):
    visitor.open("results").upload(shops(300).drop(columns="day").to_csv(index=False))
    visitor.click("Find a better model").click("Use this model")
    expect(visitor.sidebar).to_contain_text("a × b")
    expect(visitor.click("Summary", "radio").main).to_contain_text("no part in its choices")
    expect(visitor.click("Coefficients", "radio").main).not_to_contain_text("standard error")
    expect(visitor.go("Descent").player).to_have_attribute("data-outcome", "converged")
    visitor.go("Results").click("Choose a model", "radio").click("Restore")
    expect(visitor.sidebar).not_to_contain_text("a × b")


def test_rows_left_out_are_named_on_every_page_until_they_are_put_back(visitor):
    visitor.open('results?data=penguins&keep=["species","Gentoo"]&report=stability').click("Leave out row")
    for page in ("Descent", "Learning rate", "Predict", "Present"):
        expect(visitor.go(page).main).to_contain_text(
            "Using 123 of 344 rows: only rows where species is Gentoo"
        )
    visitor.click("Using 123").click("Use all the rows")
    expect(visitor.go("Descent").main).to_contain_text("Fitted to 342 rows")


def test_every_page_draws_with_the_one_plotly_and_no_highlighter(visitor):
    scripts = []
    visitor.page.on("request", lambda request: scripts.append(request.url.lower()))
    visitor.open()
    for page in ("Data", "Results", "Predict"):
        expect(visitor.go(page).main.locator(".lr-chart .point")).not_to_have_count(0)
    assert len([url for url in scripts if "plotly" in url or "highlighter" in url]) == 1


def test_inputs_past_a_dozen_fold_away_and_keep_their_values(visitor):
    frame = random_frame(60, 14)
    frame[["x0", "x1"]] /= 1000
    frame["y"] = frame.drop(columns="y").sum(axis=1)
    visitor.open("predict").upload(frame.to_csv(index=False))
    visitor.page.get_by_role("combobox", name="Features").click()
    visitor.click("Select all", "option").page.keyboard.press("Escape")
    expect(visitor.main.get_by_role("spinbutton")).to_have_count(12)
    visitor.main.get_by_text("2 more").click()
    visitor.main.get_by_role("spinbutton", name="x0", exact=True).fill("1000000")
    visitor.page.keyboard.press("Enter")
    visitor.settle().main.get_by_text("2 more").click()
    expect(visitor.main.get_by_role("spinbutton")).to_have_count(12)
    expect(visitor.settle().main).to_contain_text(re.compile("Predicted y: (1,000,|999,|1 million)"))
