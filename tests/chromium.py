"""The `browser` and `page` fixtures. A folder's conftest.py imports them from here."""

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.tooling.browser import find_chromium

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
#: Milliseconds. Only a failing test waits this long.
PATIENCE = 45_000


# Not for the session: while Playwright's event loop runs, Django refuses database queries.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A page with cookies of its own. An uncaught error in a script fails the test."""
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert not errors
