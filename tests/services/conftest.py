from contextlib import contextmanager

import pytest

from tables.core.refusals import Code, Refused, explain
from tables.play.services import advance

from .books import dump


@pytest.fixture
def refused(db):
    """Like `pytest.raises`, and no row may have changed. Give a code, or words of the message."""

    @contextmanager
    def check(reason=None, error=Refused):
        before = dump()
        with pytest.raises(error) as raised:
            yield
        if isinstance(reason, Code):
            assert raised.value.code is reason
        elif reason:
            assert reason in explain(raised.value)
        assert dump() == before

    return check


@pytest.fixture
def overtake(monkeypatch):
    """Run something between a service's read and its write, once."""

    def arrange(rival):
        to_next_decision = advance.to_next_decision

        def late(*args):
            monkeypatch.setattr(advance, "to_next_decision", to_next_decision)
            rival()
            to_next_decision(*args)

        monkeypatch.setattr(advance, "to_next_decision", late)

    return arrange
