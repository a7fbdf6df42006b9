from datetime import UTC, datetime

from tables.models import Round
from tests.helpers import play_round

from .table_client import text


def test_a_round_is_shown_to_its_player_alone(owner, stranger, visitor, player):
    url = play_round(player).get_absolute_url()
    page = text(owner.get(url))
    assert page.count("data-card=") == 4
    assert "20 beats 19" in page
    assert "€110.00" in page
    assert stranger.get(url).status_code == 404
    assert visitor.get(url).url.startswith("/login/")


def test_an_open_round_leads_to_its_table(owner, player):
    round_ = play_round(player, moves="")
    assert owner.get(round_.get_absolute_url()).url == round_.table.get_absolute_url()


def test_times_are_in_the_players_zone_and_form(owner, player):
    url = play_round(player).get_absolute_url()
    Round.objects.update(finished_at=datetime(2026, 3, 1, 23, 30, tzinfo=UTC))
    owner.cookies["zone"] = "Europe/Berlin"
    assert "2. März 2026 00:30" in text(owner.get(url, headers={"Accept-Language": "de-AT"}))
    owner.cookies["zone"] = "../nowhere"
    assert "March 1, 2026, 11:30 p.m." in text(owner.get(url))
