import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import Visitor, find_chromium, launch, serve


@pytest.fixture(scope="package")
def playwright():
    if not find_chromium():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not on PATH, and LINREG_CHROMIUM does not name it")
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    with launch(playwright) as launched:
        yield launched


@pytest.fixture(scope="package")
def address(playwright):
    with serve() as (served, _):
        yield served


@pytest.fixture
def visit(browser, address):
    """Makes visitors, and fails the test if one meets a page error, an exception or the network."""
    visitors = []

    def new(address=address, browser=browser, **options):
        visitors.append(Visitor(browser, address, **options))
        return visitors[-1]

    yield new
    troubles = [(v.errors, v.outside, v.page.get_by_test_id("stException").count()) for v in visitors]
    for visitor in visitors:
        visitor.context.close()
    assert troubles == [([], [], 0)] * len(visitors)


@pytest.fixture
def visitor(visit):
    return visit()
