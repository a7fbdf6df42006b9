import pytest

from tests.conftest import client_of

from .helpers import new_group, new_member


@pytest.fixture
def group(player):
    """A class that `player` leads. `owner` is their browser."""
    return new_group(player, "class")


@pytest.fixture
def link(group):
    return group.get_absolute_url()


@pytest.fixture
def ada(group):
    return new_member(group, "Ada")


@pytest.fixture
def bo(group):
    return new_member(group, "Bo")


@pytest.fixture
def pupil(ada):
    return client_of(ada)
