import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import DESKTOP, Tab, launch
from tests.support.relay import Relay


# Not for the whole session: Django refuses queries while Playwright's event loop is up.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def open_tab(browser, server, request):
    """Opens the game in a new browser, or `beside` a tab. No tab may log an error."""
    # With no GPU, the deal's motion costs as much as loading the page.
    motion = "no-preference" if request.node.get_closest_marker("moving") else "reduce"
    tabs = []

    def opener(device=DESKTOP, *, beside=None, on=server, prepare=None, path="/", **settings):
        settings = {"service_workers": "block", "reduced_motion": motion} | settings
        context = beside.page.context if beside else browser.new_context(**device, **settings)
        tabs.append(Tab(context, on, prepare, path))
        return tabs[-1]

    yield opener
    for context in browser.contexts:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def relay(server):
    with Relay(server) as running:
        yield running


@pytest.fixture
def tab(open_tab):
    return open_tab()
