"""Starting the app. LINREG_COMMAND names an installed `linreg`; without it the checkout's code is used."""

import os
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, serve


def test_a_deep_link_on_a_cold_server_that_listens_only_on_localhost(visit):
    with serve() as (address, process):
        visitor = visit(address).open("learning_rate")
        expect(visitor.player).to_contain_text("wins in")
        expect(visitor.page.get_by_role("link", name="Results")).to_be_visible()
        listening = [
            link.laddr.ip for link in psutil.Process(process.pid).net_connections() if link.status == "LISTEN"
        ]
        assert listening
        assert set(listening) <= {"127.0.0.1", "::1"}


def test_the_command_opens_a_file_from_any_folder_under_a_base_path(visit, tmp_path):
    (tmp_path / "mine.csv").write_text("hours,score\n1,3\n2,5\n4,9\n")
    from_checkout = [
        sys.executable,
        "-c",
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); import linreg.cli as c; c.main()",
    ]
    command = [os.environ["LINREG_COMMAND"]] if "LINREG_COMMAND" in os.environ else from_checkout
    with serve(*command, "mine.csv", cwd=tmp_path, base="tools/fit") as (address, _):
        visitor = visit(address)
        for page in ("", "learning_rate"):
            expect(visitor.open(page).player.locator(".xtitle").first).to_have_text("hours")
        expect(visitor.page.get_by_role("button", name="Deploy")).to_have_count(0)
        expect(visitor.select("Data", "Penguin body mass").player).to_contain_text("flipper")


@pytest.mark.parametrize("page", ["", "data", "learning_rate", "results", "predict", "present"])
def test_a_tablet_needs_no_sideways_scrolling(visit, page):
    visitor = visit(width=820, height=1180).open(page)
    assert visitor.main.evaluate("(main) => main.scrollWidth <= main.clientWidth")
