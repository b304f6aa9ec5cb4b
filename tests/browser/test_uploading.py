"""Doubts, overrides and pasted cells, and uploads that something interrupts."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driving import APP, ROOT, serve
from tests.reading.support import workbook

LINE = "x,y\n1,3\n2,5\n4,9\n7,15\n"
SOCKETS = (
    "window.sockets = []; window.WebSocket = class extends WebSocket { "
    "constructor(...all) { super(...all); sockets.push(this); } }"
)
# The app, except that a file that starts with "slow" is logged, and read only once the test lets it.
HELD_BACK = """
import pathlib, sys, time
from streamlit.web import cli
from linreg.ui import sources

folder, read = pathlib.Path(sys.argv[1]), sources.read_table

def held_back(content, **overrides):
    if content.startswith(b"slow"):
        with (folder / "reads").open("a") as log:
            log.write("read ")
        while not (folder / "go").exists():
            time.sleep(0.02)
    return read(content, **overrides)

sources.read_table = held_back
cli.main(["run", "app.py", *sys.argv[2:]])
"""


def test_a_long_read_outlasts_clicks_and_a_lost_connection_and_holds_no_one_up(visit, tmp_path):
    with serve(sys.executable, "-c", HELD_BACK, str(tmp_path)) as (address, _):
        visitor = visit(address, reduced_motion="reduce")
        visitor.page.add_init_script(SOCKETS)
        file = {"name": "slow.csv", "mimeType": "text/csv", "buffer": f"slow {LINE}".encode()}
        visitor.open("results").sidebar.locator("input[type=file]").set_input_files(file)
        expect(visitor.main).to_contain_text("Reading the file…")
        visitor.sidebar.get_by_role("slider", name="Degree").press("ArrowRight")
        other = visit(address, reduced_motion="reduce").open("results").upload(LINE)
        expect(other.main.locator(".lr-code")).to_have_text("y = 1 + 2·x")
        visitor.page.get_by_test_id("stHeader").get_by_role("link", name="Data", exact=True).click()
        expect(visitor.main).to_contain_text("Reading the file…")
        visitor.page.evaluate("sockets[0].close()")
        visitor.page.wait_for_function("sockets.length > 1 && sockets.at(-1).readyState === 1")
        (tmp_path / "go").touch()
        expect(visitor.main).to_contain_text("slow.csv: 4 rows")
        expect(visitor.sidebar).to_contain_text("More options")
        assert (tmp_path / "reads").read_text() == "read "


@pytest.mark.parametrize("earlier_uploads", [0, 1])
def test_the_first_upload_after_a_restart_is_read(visit, earlier_uploads):
    with serve() as (address, _):
        visitor = visit(address, reduced_motion="reduce")
        visitor.page.add_init_script(SOCKETS)
        visitor.open("results")
        for _ in range(earlier_uploads):
            visitor.upload("a,b\n1,2\n2,5\n3,5\n")
    again = [*APP, "--server.port", address.rpartition(":")[2], "--server.headless=true"]
    with subprocess.Popen(again, cwd=ROOT, stdout=subprocess.DEVNULL) as server:
        try:
            visitor.page.wait_for_function(
                "sockets.length > 1 && sockets.at(-1).readyState === 1", timeout=90_000
            )
            expect(visitor.settle().upload(LINE).main.locator(".lr-code")).to_have_text("y = 1 + 2·x")
        finally:
            server.terminate()


def test_overrides_stay_with_a_file_and_not_with_another_sheet(visitor):
    sheets = {
        "Long": [["Title"], ["a", "b"], *([n, n * n] for n in range(9))],
        "Short": [["x", "y"], [1, 3], [2, 5], [4, 9]],
    }
    book = workbook(**sheets)
    visitor.open("data").upload(book, "book.xlsx").main.get_by_text("Change how").click()
    visitor.page.get_by_role("spinbutton", name="Header row").fill("2")
    visitor.page.keyboard.press("Enter")
    expect(visitor.settle().select("Sheet", "Short").main).to_contain_text("3 rows")
    expect(visitor.upload(book, "book.xlsx").main).to_contain_text("3 rows")
    sheets["Short"].append([7, 15])
    expect(visitor.upload(workbook(**sheets), "book.xlsx").main).to_contain_text("4 rows")
    del sheets["Short"]
    expect(visitor.upload(workbook(**sheets), "book.xlsx").main).to_contain_text("overrides no longer apply")
    expect(visitor.main).to_contain_text("9 rows")


def test_rows_are_left_out_and_put_back(visitor):
    visitor.open("data").upload(LINE + "9,19\nTotal,51\n").main.get_by_text("Change how").click()
    for label, rows, shown in (
        ("Leave out rows", "2 - 3", "3 rows"),
        ("Put back rows", "7", "4 rows"),
        ("Leave out rows", "two", "such as 5, 9-12"),
    ):
        visitor.page.get_by_role("textbox", name=label).fill(rows)
        visitor.page.keyboard.press("Enter")
        expect(visitor.settle().main).to_contain_text(shown)


def test_doubts_are_one_line_on_every_page_and_leave_the_picture_where_it_is(visitor):
    place = visitor.open().upload(LINE).player.bounding_box()
    line = visitor.main.get_by_role("button", name="2 doubts")
    visitor.upload("Площадь;Цена\n1,250;3\n2,500;5\n4,125;8\n".encode("cp1251"), "flats.csv")
    assert visitor.player.bounding_box() == place
    for title in ("Learning rate", "Results", "Predict", "Present", "Descent"):
        visitor.go(title)
        expect(line).to_be_in_viewport()
    visitor.click("2 doubts").click("Площадь, Цена (Cyrillic)")
    expect(visitor.player).to_contain_text("Цена")
    visitor.page.keyboard.press("Escape")
    visitor.click("1 doubt").click("Keep as it is")
    expect(visitor.main.get_by_role("button", name="doubt")).to_have_count(0)


def test_pasted_cells_are_read(visitor):
    visitor.open("results").click("Paste").page.get_by_role("textbox", name="Cells copied").fill(
        LINE.replace(",", "\t")
    )
    expect(visitor.click("Read these cells").main.locator(".lr-code")).to_have_text("y = 1 + 2·x")
    expect(visitor.page.get_by_role("textbox", name="Cells copied")).to_be_hidden()
