"""Firefox and WebKit against a real `blackjack serve`. Only `make test-engines` runs these."""

import pytest

from tests.live.site import Site

from . import browsers
from .tab import Tab


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site
        assert "Traceback" not in site.log


@pytest.fixture(params=[browsers.firefox, browsers.webkit])
def tab(request, tmp_path_factory):
    """A new browser, which has no cookies and nothing stored."""
    with request.param(tmp_path_factory.mktemp("home")) as browser:
        yield Tab(browser)
