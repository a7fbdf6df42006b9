"""A house game with a later rule plays, is graded, and has its pages and its record."""

from dataclasses import asdict

import pytest
from django.core.management import call_command

from tables.engine import PRESETS
from tables.models import HouseRules
from tables.records.check import Mismatch, check_round
from tables.records.write import record
from tests.helpers import balance, play_round
from tests.markup import text, texts
from tests.web_client import Sitting


def house_game(name):
    return HouseRules.objects.create(name="House", slug="house", **asdict(PRESETS[name]))


@pytest.mark.parametrize(
    ("name", "cards", "moves", "end"),
    [
        ("european", "6S TH 5D 9C AS", "double", 80_00),
        ("shoe", "AS 9H AD 9C AH TS 9S 5S", "split split", 110_00),
        ("skat", "AS TH AD TD", "hit", 110_00),
    ],
)
def test_a_round_is_paid_recorded_and_shown(player, owner, name, cards, moves, end):
    house_game(name)
    round_ = play_round(player, cards, moves, slug="house")
    assert balance(player) == end
    assert player.bets.get().unaided == len(moves.split())
    written = record(player.bets.get())
    assert written["shuffle"] == 2
    assert check_round(written).finished
    with pytest.raises(Mismatch, match="version"):
        check_round(written | {"shuffle": 1})
    call_command("audit", verbosity=0)
    pages = ["/games/house/", "/games/house/practice/", "/games/house/statistics/", "/history/"]
    for path in [round_.get_absolute_url(), *pages]:
        assert owner.get(path).status_code == 200, path


def test_with_no_hole_card_insurance_is_not_lost_before_the_end(player, owner):
    house_game("european")
    at = Sitting(owner, player, "house")
    at.deal("TS AH 6D")
    assert "insurance of €5 waits" in text(at.press("insure"), ".result")


def test_the_skat_chart_has_the_packs_upcards(visitor):
    house_game("skat")
    headings = texts(visitor.get("/games/house/"), ".strategy thead th")
    assert headings == ["J", "Q", "K", "7", "8", "9", "10", "A"]
