import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.browser import CHROMIUM, LAUNCH, SERVE, open_page, served

PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)


# Playwright keeps an event loop running, which other tests must not meet.
@pytest.fixture(scope="package")
def browser(tmp_path_factory):
    """One profile for all pages, so that the scripts are fetched and compiled once."""
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch_persistent_context(tmp_path_factory.mktemp("profile"), **LAUNCH)


@pytest.fixture(scope="session")
def start_server(tmp_path_factory, sealed):
    """Starts servers, and fails if any of them logs an exception."""
    path = tmp_path_factory.mktemp("server") / "log"
    with ExitStack() as stack:
        log = stack.enter_context(path.open("w"))
        yield lambda command=SERVE, **environment: stack.enter_context(served(command, environment, log))[0]
    # Tornado logs a traceback of its own when a page closes in the middle of a message.
    reports = path.read_text().split("Traceback")[1:]
    assert [report for report in reports if not re.search("(WebSocket|Stream)ClosedError", report)] == []


@pytest.fixture(scope="session")
def offline_server(start_server, cache_without_downloads):
    return start_server(CONTACT_EXPLORER_MIRROR="", CONTACT_EXPLORER_CACHE=cache_without_downloads())


@pytest.fixture(scope="session")
def real_server(start_server, mirror):
    return start_server()


@pytest.fixture(scope="session", params=["offline_server", "real_server"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def visit(browser):
    """Opens pages as separate visitors. A console error, or a request to another origin, fails the test."""
    problems, pages = [], []

    def open_as_new_visitor(address, query="", size=(1440, 900)):
        browser.clear_cookies()  # the cookie is what tells visitors apart
        page = browser.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.set_default_timeout(PATIENCE)
        pages.append(page)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", problems.append)
        origin = "/".join(address.split("/")[:3])
        page.on(
            "request",
            lambda request: request.url.startswith((origin, f"blob:{origin}", "data:")) or problems.append(request.url),
        )
        open_page(page, address + query)
        return page

    yield open_as_new_visitor
    found = list(problems)
    for page in pages:
        page.close()
    assert found == []
