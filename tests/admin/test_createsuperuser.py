import pytest
from django.core.management import CommandError, call_command

from tables.models import Player


@pytest.fixture(autouse=True)
def _database_is_ready(monkeypatch):
    monkeypatch.setattr("tables.management.commands.createsuperuser.prepare_data", lambda: None)


def test_the_name_is_tidied(db):
    call_command("createsuperuser", name=" Pat   O’Brien ", interactive=False)
    assert Player.objects.get(is_superuser=True).name == "Pat O'Brien"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("JÜRGEN", "taken"),
        ("Jürgеn", "looks just like"),
        (" bank", "taken"),
        ("\u3164", "blank"),
        ("ﬃ" * 11, "at most 30"),
    ],
)
def test_a_name_that_no_player_could_have_is_refused(player, name, message):
    with pytest.raises(CommandError, match=message):
        call_command("createsuperuser", name=name, interactive=False)
