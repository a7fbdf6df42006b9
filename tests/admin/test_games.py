import re

import pytest

from tables.models import HouseRules
from tables.services import play
from tests.helpers import move, play_round, table_of
from tests.pages.table_client import Sitting, offered, text

GAMES = "/admin/tables/houserules/"
CLUB = {
    "name": "Club <night>",
    "slug": "club",
    "min_bet": "2,50",
    "max_bet": "50 €",
    "variant": "blackjack",
    "decks": 2,
    "dealer_stands_on": 17,
    "blackjack_pays": "6/5",
    "double": "9-11",
    "max_hands": 1,
}


@pytest.fixture
def club(staff):
    assert staff.post(GAMES + "add/", CLUB).status_code == 302
    return HouseRules.objects.get(slug="club")


def test_a_new_game_is_in_the_lobby_with_its_rules(club, visitor):
    lobby = visitor.get("/")
    assert b"Club &lt;night&gt;" in lobby.content
    for words in ("€2.50 to €50", "Blackjack pays 6:5", "Double on hard 9 to 11", "2 decks"):
        assert words in text(lobby)


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ({"variant": "17-und-4"}, {"blackjack_pays", "double"}),
        ({"dealer_stands_on": 16, "dealer_hits_soft_17": "on"}, {"dealer_hits_soft_17"}),
        ({"double_after_split": "on"}, {"double_after_split"}),
        ({"min_bet": "10"}, {"min_bet"}),
        ({"min_bet": "1,25"}, {"min_bet"}),
        ({"max_bet": "1"}, {"max_bet"}),
        ({"max_bet": "99999999999"}, {"max_bet"}),
        ({"slug": "casino"}, {"slug"}),
        ({"name": "casino BLACKJACK"}, {"name"}),
        ({"decks": 9}, {"decks"}),
    ],
)
def test_nonsense_gets_a_message_at_its_field(staff, change, fields):
    assert set(staff.post(GAMES + "add/", CLUB | change).context["adminform"].form.errors) == fields


def test_a_copy_starts_from_the_original(staff, games):
    form = staff.get(GAMES + "add/", {"copy": "casino"}).context["adminform"].form
    assert (form["decks"].value(), form["surrender"].value()) == (6, True)
    assert form["max_bet"].value() == "500"


def test_rules_change_until_the_first_bet_and_never_after(staff, club, player):
    staff.post(f"{GAMES}{club.pk}/change/", CLUB | {"decks": 3})
    play_round(player, moves="", slug="club")
    page = staff.post(f"{GAMES}{club.pk}/change/", CLUB | {"max_bet": "5"}, follow=True)
    assert "rules stay as they were" in text(page)
    club.refresh_from_db()
    assert (club.decks, club.max_bet) == (3, 500)


def test_a_first_bet_that_races_an_edit_plays_by_the_new_rules(club, player, monkeypatch):
    table, deal = table_of(player, "club"), play.rounds.deal

    def edit_then_deal(state):
        HouseRules.objects.filter(pk=club.pk).update(decks=8)
        deal(state)

    monkeypatch.setattr(play.rounds, "deal", edit_then_deal)
    state = play.place_bet(table.pk, player, table.rounds.get().pk, 500)
    assert state.game.rules.decks == 8


def test_a_retired_game_leaves_the_lobby_and_lets_a_round_finish(staff, club, owner, player):
    round_ = play_round(player, moves="", slug="club")
    staff.post(GAMES, {"action": "retire", "_selected_action": club.pk})
    assert "/play/club/" not in text(owner.get("/"))
    assert move(round_.table, player, "stand").previous.seated_bets[0].payout == 2000
    at = Sitting(owner, player, "club")
    assert offered(at.get()) == set()
    assert "retired" in text(at.deal())
    assert player.bets.count() == 1


def test_a_game_cannot_be_deleted(staff, club):
    assert staff.post(f"{GAMES}{club.pk}/delete/", {"post": "yes"}).status_code == 403


def test_no_bet_is_taken_from_a_page_that_showed_other_rules(staff, club, owner, player):
    at = Sitting(owner, player, "club")
    bet = at.form("deal", bet="5")
    staff.post(f"{GAMES}{club.pk}/change/", CLUB | {"blackjack_pays": "1"})
    page = text(at.send(bet))
    assert ("already moved on" in page, "pays 1:1" in page) == (True, True)
    assert not player.bets.exists()


@pytest.mark.parametrize("path", ["", "add/"])
def test_the_pages_have_no_stray_none(staff, path):
    assert not re.search(r">\s*None\s*<", text(staff.get(GAMES + path)))


@pytest.mark.parametrize("chosen", ["abc", "", "9" * 30, "1\0"])
def test_an_action_on_something_that_is_no_game_is_refused(staff, chosen):
    form = {"action": "retire", "index": 0, "_selected_action": chosen}
    assert staff.post(GAMES, form).status_code == 400
    assert not HouseRules.objects.filter(retired=True).exists()
