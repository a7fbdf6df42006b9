import pytest

from .helpers import Api, new_bot


@pytest.fixture
def bot(player):
    return new_bot(player)


@pytest.fixture
def api(bot):
    return Api(bot)
