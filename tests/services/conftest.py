from contextlib import contextmanager

import pytest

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
