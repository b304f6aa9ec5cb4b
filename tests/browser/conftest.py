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
def returning(playwright, tmp_path_factory):
    """A browser that keeps its compiled scripts from test to test, which takes a third off each load."""
    with launch(playwright, profile=tmp_path_factory.mktemp("profile")) as context:
        context.add_init_script("try { localStorage.clear(); } catch {}")
        yield context


@pytest.fixture(scope="package")
def address(playwright):
    with serve() as (served, _):
        yield served


@pytest.fixture
def visit(browser, returning, address):
    """Makes visitors, and fails the test if one meets a page error, an exception or the network."""
    visitors, usual = [], browser

    def new(address=address, browser=browser, **options):
        # A test's later visitors are strangers to its first, and most options need a context of their own.
        plain = options.keys() <= {"width", "height", "reduced_motion"}
        context = returning if plain and browser is usual and not visitors else None
        visitors.append(Visitor(browser, address, context=context, **options))
        return visitors[-1]

    yield new
    troubles = [(v.errors, v.outside, v.page.get_by_test_id("stException").count()) for v in visitors]
    for visitor in visitors:
        (visitor.page if visitor.context is returning else visitor.context).close()
    returning.clear_cookies()
    assert troubles == [([], [], 0)] * len(visitors)


@pytest.fixture
def visitor(visit):
    return visit()
