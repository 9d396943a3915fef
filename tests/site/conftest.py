"""Fixtures for the built site."""

import os
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from press import ROOT
from press.browsing import chromium, settle
from press.serving import serve

SITE = Path(os.environ.get("SITE", ROOT / "_build" / "html")).resolve()
DEVICES = {"phone": (390, 844, True), "tablet": (820, 1180, True), "desktop": (1400, 900, False)}
PATIENCE = 60_000  # milliseconds, which only a failing test waits out
APART = ("_", "slides/")  # the theme's templates and teachlib's source; decks, tested as decks


def pytest_generate_tests(metafunc):
    if "device" in metafunc.fixturenames:
        metafunc.parametrize("device", DEVICES)
    if "page_name" in metafunc.fixturenames:
        pages = [path.relative_to(SITE).as_posix() for path in sorted(SITE.rglob("*.html"))]
        # index.html only redirects.
        pages = [page for page in pages if page != "index.html" and not page.startswith(APART)]
        metafunc.parametrize("page_name", pages or ["no site has been built"])


@pytest.fixture(scope="session")
def site():
    assert (SITE / "index.html").exists(), f"there is no site in {SITE}: run make book"
    return SITE


@pytest.fixture(scope="session")
def address(site):
    with serve(site) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    # Pages share one warm process, and are closed before optimising their scripts could pay.
    with chromium("--process-per-site", "--js-flags=--max-opt=1") as browser:
        yield browser


@pytest.fixture(scope="session")
def context_for(browser, address):
    """One context for each kind of device, so that scripts are fetched and compiled once."""

    @cache
    def context_for(width, height, touch):
        context = browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=touch,
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
            # A request for another host goes no further than the site's own server.
            proxy={"server": address, "bypass": "127.0.0.1"},
        )
        context.set_default_timeout(PATIENCE)
        context.new_page().goto(f"{address}_static/vendor/licences.txt")  # it keeps the process
        return context

    return lambda device: context_for(*DEVICES[device])


@pytest.fixture
def visit(context_for, site, address):
    """Open pages. A console error, a failed request or one to another host fails the test."""
    faults, pages = [], []
    own = (address, site.as_uri(), "blob:", "data:")

    def note(message):
        # The browser asks for an icon unbidden, at the root of the host, which is not the site's.
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            faults.append((message.text, message.location))

    def open_page(name, device="desktop", root=address):
        pages.append(page := context_for(device).new_page())
        page.on("request", lambda r: r.url.startswith(own) or faults.append(f"asks for {r.url}"))
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("console", note)
        page.goto(root + name)
        settle(page)
        return page

    yield open_page
    for page in pages:
        page.evaluate("localStorage.clear()")
        page.close()
    assert not faults, "\n".join(map(str, faults))
