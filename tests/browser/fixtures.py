"""A real Chromium against a live server. `page.goto("/")` opens the site.

The tests are in each feature's folder `browser`. `-m "not browser"` leaves them out.
"""

import os
import shutil
from contextlib import ExitStack
from functools import partial

import pytest
from django.core.handlers.wsgi import WSGIHandler
from playwright.sync_api import expect
from pytest_django.live_server_helper import LiveServer

from .profiles import Profiles

expect.set_options(timeout=20_000)  # Patience for a busy machine. No test is about speed.

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
NO_BROWSER = "No browser: install Chromium or Chrome, or run `uv run playwright install chromium`."
NO_MOTION = {"reduced_motion": "reduce"}  # Rounds show at once. test_unfolding.py sees them move.


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, whole_browser):
    """The headless shell is quicker, since it has no window of its own to draw."""
    path = shutil.which("chromium-headless-shell") or whole_browser
    args = [
        "--accept-lang=en-GB",  # Unless a test's context names a locale.
        "--force-gpu-mem-available-mb=0",  # Little is painted then, and no test looks at pixels.
        "--in-process-gpu",  # This and the next two save processes and threads.
        "--enable-features=NetworkServiceInProcess2",
        "--disable-audio-output",
        "--renderer-process-limit=1",  # For each profile. See profiles.py.
        "--js-flags=--no-maglev --no-turbofan --single-threaded",  # No script runs long enough.
    ]
    return {**browser_type_launch_args, "executable_path": path, "args": args}


@pytest.fixture(scope="session")
def whole_browser(playwright):
    for name in (*BROWSERS, playwright.chromium.executable_path):
        if path := shutil.which(name):
            return path
    if os.environ.get("CI"):
        pytest.fail(NO_BROWSER, pytrace=False)
    pytest.skip(NO_BROWSER)


@pytest.fixture(scope="session")
def live_server(django_db_setup):
    """Without Django's test handlers for files, so that WhiteNoise serves them as it does live."""
    server = LiveServer("127.0.0.1", start=False)
    server.thread.static_handler = lambda _wrapped: WSGIHandler()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def browser_context_args(live_server):
    return {"base_url": live_server.url}


@pytest.fixture
def site_url(transactional_db, games, live_server):
    """The live server's address. Its threads see only what has been committed."""
    return live_server.url


@pytest.fixture
def new_context(site_url, new_context):
    """A browser profile that no other test gets: for `page.clock`, or hooks on all its pages."""
    return partial(new_context, **NO_MOTION)


@pytest.fixture(scope="session")
def profiles(browser, browser_context_args):
    return Profiles(partial(browser.new_context, **browser_context_args))


@pytest.fixture
def new_page(site_url, profiles):
    """A page with cookies and storage of its own. It takes the options of `new_context`."""
    with ExitStack() as pages:
        yield lambda **options: pages.enter_context(profiles.page(**NO_MOTION | options))


@pytest.fixture
def page(new_page):
    return new_page()


def pytest_itemcollected(item):
    if "playwright" in getattr(item, "fixturenames", ()):
        item.add_marker("browser")
