import pytest
from django.contrib.auth.models import Permission

from tests.conftest import client_of
from tests.helpers import new_player


@pytest.fixture
def clerk(games):
    return new_player("Clerk", is_staff=True)


@pytest.fixture
def clerk_with(clerk):
    """A staff client with just these permissions or, given `but`, with all others."""

    def make(*codenames, but=None):
        rights = Permission.objects.all()
        clerk.user_permissions.set(
            rights.filter(codename__in=codenames) if but is None else rights.exclude(codename=but)
        )
        return client_of(clerk)

    return make
