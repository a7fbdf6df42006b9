import pytest
from django.contrib.auth.models import Permission

from tables.models import Player
from tests.conftest import client_of


@pytest.fixture
def clerk(games):
    return Player.objects.create_user("Clerk", is_staff=True)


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
