import os
import runpy

import pytest

from blackjack_site import settings as site_settings

FROM_THE_HOST = ("SITE_", "ALLOWED_", "SECURE_", "CSRF_", "SESSION_", "SIGN_UP_", "INVITATION_")


@pytest.fixture
def read_settings(monkeypatch):
    """What settings.py makes of these environment variables."""

    def read(**variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", variables)
            return runpy.run_path(site_settings.__file__)

    return read


@pytest.fixture
def configure(read_settings, settings):
    """Run the site under test as if it had been started with these variables."""

    def apply(**variables):
        for name, value in read_settings(**variables).items():
            if name.startswith(FROM_THE_HOST):
                setattr(settings, name, value)

    return apply
