"""Starting the app. LINREG_COMMAND names an installed `linreg`; without it the checkout's code is used."""

import http.client
import os
import sys
from contextlib import closing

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


def test_only_local_names_and_proxies_are_answered(address):
    def status(path, **headers):
        connection = http.client.HTTPConnection(address.removeprefix("http://"))
        connection.request(
            "GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()}
        )
        with closing(connection):
            return connection.getresponse().status

    socket = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec_WebSocket_Version": "13",
        "Sec_WebSocket_Key": "A" * 22 + "==",
    }
    for path, extra, fine in (("/", {}, 200), ("/_stcore/stream", socket, 101)):
        assert status(path, Host="127.0.0.1", **extra) == fine
        assert status(path, Host="other.example", **extra) == 403
        assert status(path, Host="other.example", X_Forwarded_For="192.0.2.1", **extra) == fine


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in browser is a shell script")
def test_on_a_desktop_a_browser_opens_on_a_clear_page_and_uploads_stay_off_the_disk(
    visit, tmp_path, monkeypatch
):
    for folder in (".cursor", "temporary"):
        (tmp_path / folder).mkdir()
    (tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened')
    (tmp_path / "browser").chmod(0o755)
    for name, value in (("HOME", ""), ("BROWSER", "browser"), ("TMPDIR", "temporary")):
        monkeypatch.setenv(name, str(tmp_path / value))
    with serve(headless=False) as (address, _):
        visitor = visit(address).open("results").upload("x,y\n1,3\n2,5\n")
        expect(visitor.page.get_by_text("skills")).to_have_count(0)
        assert (tmp_path / "opened").read_text().strip() == f"{address}/"
        # Python tries its temporary folder once, on first use, which leaves a mark on the folder.
        untouched = (tmp_path / "temporary").stat().st_mtime_ns
        expect(visitor.upload("x,y\n" + "1.25,3.5\n2.5,5.75\n" * 100_000, "large.csv").main).to_contain_text(
            "200,000 rows"
        )
        assert (tmp_path / "temporary").stat().st_mtime_ns == untouched
