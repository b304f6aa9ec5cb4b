"""Work that outlives a reload, a server and the app itself."""

import os
import shlex
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
from playwright.sync_api import expect

import linreg
from tests.browser.driving import ROOT, serve
from tests.support import shops

FRAME = shops(200).drop(columns=["day", "open"])
CSV = FRAME.to_csv(index=False)


def downloaded(visitor, label):
    with visitor.page.expect_download() as download:
        visitor.click(label)
    return download.value.path()


def ask(visitor):
    visitor.main.get_by_role("spinbutton", name="a", exact=True).fill("8.5")
    visitor.page.keyboard.press("Enter")
    return visitor.settle().main.get_by_text("95% of new cases").inner_text()


def raise_degree(visitor):
    visitor.sidebar.get_by_role("slider", name="Degree").press("ArrowRight")
    return visitor.settle()


def test_a_reload_keeps_the_work_for_this_browser_alone_until_it_is_forgotten(visit):
    visitor = raise_degree(visit().open("results").upload(CSV, "secret.csv"))
    equation, address = visitor.main.locator(".lr-code").inner_text(), visitor.page.url
    visitor.page.reload()
    expect(visitor.main.locator(".lr-code")).to_have_text(equation)

    stranger = visit().open(address.removeprefix(f"{visitor.address}/"))
    expect(stranger.main).to_contain_text("kept for 30 minutes, for the browser that sent it")
    expect(stranger.main).to_contain_text("life expectancy")

    expect(visitor.settle().click("Forget my files").main).to_contain_text("have been forgotten")
    visitor.page.goto(address)
    expect(visitor.main).to_contain_text("Upload yours again")


@pytest.mark.parametrize("uploaded", [False, True])
def test_back_undoes_one_choice_at_a_time(visitor, uploaded):
    visitor.open("results")
    degree = (visitor.upload(CSV) if uploaded else visitor).sidebar.get_by_role("slider", name="Degree")
    for _ in range(3):
        raise_degree(visitor)
    for move, expected in (("back", "3"), ("back", "2"), ("back", "1"), ("forward", "2")):
        visitor.page.evaluate(f"history.{move}()")
        expect(degree).to_have_attribute("aria-valuetext", expected)
        visitor.settle()


def test_a_saved_model_predicts_scores_and_restores_after_a_restart(visit):
    first = raise_degree(visit().open("predict").upload(CSV).select("Features", "kind"))
    prediction = ask(first)
    saved = downloaded(first, "Save the model").read_bytes()
    later = FRAME.assign(y=FRAME["y"] + 30).to_csv(index=False)
    with serve() as (address, _):
        visitor = visit(address).open().upload(saved[:-99], "cut.json")
        expect(visitor.main).to_contain_text("cut.json: This model file is damaged")
        assert ask(visitor.upload(saved, "mine.json")) == prediction
        visitor.upload(later, "next month.csv", within=visitor.main)
        expect(visitor.main).to_contain_text("It predicts too low, by 30 on average")
        expect(visitor.click("Refit on these rows").player).to_contain_text("[kind = q]")
        expect(visitor.sidebar.get_by_role("slider", name="Degree")).to_have_attribute("aria-valuetext", "2")


def test_the_script_runs_by_the_pages_command_on_a_narrow_code_page(visit, tmp_path):
    visitor = visit(permissions=["clipboard-read"]).open("predict?data=machine")
    (tmp_path / "fit.py").write_bytes(downloaded(visitor, "Python script").read_bytes())
    visitor.main.get_by_text("How to run the script").click()
    command = visitor.click("Copy the command").page.evaluate("navigator.clipboard.readText()")
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
        "PYTHONIOENCODING": "cp1252"
    }
    run = subprocess.run(shlex.split(command), cwd=tmp_path, env=plain, capture_output=True, check=True)
    model = linreg.fit(
        frame := linreg.load_example("machine").frame, "life (hours)", ["load (kN)"], log=["life (hours)"]
    )
    assert model.equation in run.stdout.decode()
    assert pd.read_csv(tmp_path / "fit-predictions.csv")["predicted life (hours)"].tolist() == pytest.approx(
        model.predict(frame)
    )


def test_two_players_in_a_real_notebook_keep_to_themselves(browser, tmp_path):
    cells = [
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); import linreg",
        "a = linreg.fit(linreg.load_example('curve').frame, 'response', ['dose']); a.show()",
        "b = linreg.load_example('machine').frame\n"
        "linreg.fit(b, 'life (hours)', ['load (kN)'], solver='momentum').show()",
        "a",
    ]
    nbformat.write(
        nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]), tmp_path / "two.ipynb"
    )
    convert = [sys.executable, "-m", "nbconvert", "--execute", "--to", "html", "two.ipynb"]
    subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True)
    with browser.new_context(offline=True, reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto((tmp_path / "two.html").as_uri())
        first, second = (page.frame_locator("iframe").nth(i).get_by_test_id("player") for i in (0, 1))
        expect(second).to_contain_text("load (kN)")
        first.get_by_role("button", name="Forward").click()
        expect(first).to_have_attribute("data-step", "1")
        expect(second).to_have_attribute("data-step", "0")
        expect(page.locator("body")).to_contain_text("typically misses response")
