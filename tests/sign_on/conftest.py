from ipaddress import ip_network

import pytest


@pytest.fixture(autouse=True)
def _sign_on(settings, games):
    settings.USER_HEADER, settings.TRUSTED_PROXIES = "Remote-User", [ip_network("127.0.0.1")]
