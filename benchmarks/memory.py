"""The server's memory over 200 uploads and changes on every page, and after its visitor leaves."""

import time
from dataclasses import replace

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.measuring import LARGE, heading, row
from tests.browser.driving import FORGETFUL_APP, Visitor, launch, serve

PAGES = "Learning rate", "Lessons", "Data", "Results", "Predict", "Present"


def run(seed):
    heading("Server memory, with 18 MB files", "When", "Resident")
    contents = [
        replace(LARGE, rows=200_000, numbers=10).frame(seed + i).round(4).to_csv(index=False)
        for i in range(3)
    ]
    with (
        sync_playwright() as playwright,
        launch(playwright) as browser,
        serve(*FORGETFUL_APP) as (address, process),
    ):

        def report(when):
            row(when, f"{psutil.Process(process.pid).memory_info().rss / 1e6:.0f} MB")

        visitor = Visitor(browser, address, reduced_motion="reduce").open()
        report("On the first example")
        for turn in range(1, 101):
            visitor.upload(contents[turn % 3], f"{turn}.csv").sidebar.get_by_role(
                "slider", name="Degree"
            ).press("ArrowRight")
            visitor.settle().go(PAGES[turn % len(PAGES)])
            # Present hides the sidebar.
            visitor.go("Descent")
            if turn % 25 == 0:
                report(f"After {2 * turn} uploads and changes")
        visitor.context.close()
        time.sleep(10)
        report("After the visitor left")
