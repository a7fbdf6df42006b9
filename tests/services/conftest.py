from contextlib import contextmanager

import pytest

from tables.services import rounds
from tables.services.errors import Refused

from .books import dump


@pytest.fixture
def refused(db):
    """Like `pytest.raises`, and no row may have changed."""

    @contextmanager
    def check(match=None, error=Refused):
        before = dump()
        with pytest.raises(error, match=match):
            yield
        assert dump() == before

    return check


@pytest.fixture
def overtake(monkeypatch):
    """Run something between a service's read and its write, once."""

    def arrange(rival):
        store = rounds.store

        def late_store(*args, **kwargs):
            monkeypatch.setattr(rounds, "store", store)
            rival()
            store(*args, **kwargs)

        monkeypatch.setattr(rounds, "store", late_store)

    return arrange
