import pytest
from django.utils import translation

from tables.models import HouseRules
from tables.play.services import advance, bets_and_moves
from tests.helpers import (
    move,
    open_round,
    play_round,
    table_of,
)
from tests.markup import attributes, links, text, texts
from tests.web_client import Sitting, fill, offered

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
    assert "Club <night>" in texts(lobby, ".main-game b")
    for words in ("€2.50 to €50", "Blackjack pays 6:5", "Double on hard 9 to 11", "2 decks"):
        assert words in text(visitor.get("/games/club/"))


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
        ({"penetration": 90}, {"penetration"}),
        ({"resplit_aces": "on", "max_hands": 2}, {"resplit_aces"}),
        ({"pack": "skat"}, {"pack"}),
    ],
)
def test_nonsense_gets_a_message_at_its_field(staff, change, fields):
    page = staff.post(GAMES + "add/", CLUB | change)
    assert set(attributes(page, ".errorlist", "id")) == {f"id_{name}_error" for name in fields}


def test_a_form_without_the_later_rules_gives_their_defaults(club):
    assert club.rules.shuffle_version == 1


def test_a_copy_of_a_shoe_keeps_its_rules(staff, games):
    page = staff.get(GAMES + "add/", {"copy": "shoe"})
    fill(page, "[name=_save]", name="Copy", slug="copy").send()
    assert HouseRules.objects.get(slug="copy").rules == games["shoe"].rules


def test_no_list_of_rules_has_an_empty_choice(staff):
    assert "" not in attributes(staff.get(GAMES + "add/"), "fieldset option", "value")


def test_a_shoe_that_is_added_before_the_first_bet_lasts(staff, club, player):
    table = table_of(player, "club")
    staff.post(f"{GAMES}{club.pk}/change/", CLUB | {"penetration": 60})
    play_round(player, slug="club")
    assert len(open_round(table).seen_cards) == 4


def test_a_game_can_be_edited_though_a_preset_has_its_name_in_german(staff, club, games):
    with translation.override("de"):
        club.name = str(games["european"])
    club.save()
    form = CLUB | {"name": club.name}
    reply = staff.post(f"{GAMES}{club.pk}/change/", form, headers={"Accept-Language": "de"})
    assert reply.status_code == 302


def test_a_copy_starts_from_the_original(staff, games):
    fields = fill(staff.get(GAMES + "add/", {"copy": "casino"}), "[name=_save]").fields
    assert fields["decks"] == "6"
    assert fields["surrender"] == "on"
    assert fields["max_bet"] == "500"


def test_rules_change_until_the_first_bet_and_never_after(staff, club, player):
    staff.post(f"{GAMES}{club.pk}/change/", CLUB | {"decks": 3})
    play_round(player, moves="", slug="club")
    page = staff.post(f"{GAMES}{club.pk}/change/", CLUB | {"max_bet": "5"}, follow=True)
    assert "rules stay as they were" in text(page)
    club.refresh_from_db()
    assert (club.decks, club.max_bet) == (3, 500)


def test_a_first_bet_that_races_an_edit_plays_by_the_new_rules(club, player, monkeypatch):
    table, deal = table_of(player, "club"), advance.deal

    def edit_then_deal(state):
        HouseRules.objects.filter(pk=club.pk).update(decks=8)
        deal(state)

    monkeypatch.setattr(advance, "deal", edit_then_deal)
    state = bets_and_moves.place_bet(table.pk, player, table.rounds.get().pk, 500)
    assert state.engine.rules.decks == 8


def test_a_retired_game_leaves_the_lobby_and_lets_a_round_finish(staff, club, owner, player):
    round_ = play_round(player, moves="", slug="club")
    staff.post(GAMES, {"action": "retire", "_selected_action": club.pk})
    assert "/play/club/" not in links(owner.get("/"))
    move(round_.table, player, "stand")
    assert player.bets.get().payout == 2000
    at = Sitting(owner, player, "club")
    assert offered(at.get()) == set()
    assert "retired" in text(at.send_unoffered(move="deal", bet="10"), ".notice")
    assert player.bets.count() == 1


def test_a_game_cannot_be_deleted(staff, club):
    assert staff.post(f"{GAMES}{club.pk}/delete/", {"post": "yes"}).status_code == 403


def test_no_bet_is_taken_from_a_page_that_showed_other_rules(staff, club, owner, player):
    at = Sitting(owner, player, "club")
    bet = at.form("deal", bet="5")
    staff.post(f"{GAMES}{club.pk}/change/", CLUB | {"blackjack_pays": "1"})
    page = text(bet.send(htmx=True))
    assert "already moved on" in page
    assert "pays 1:1" in page
    assert not player.bets.exists()


@pytest.mark.parametrize("path", ["", "add/"])
def test_the_pages_have_no_stray_none(staff, path):
    assert "None" not in texts(staff.get(GAMES + path), "body *")


@pytest.mark.parametrize("chosen", ["abc", "", "9" * 30, "1\0"])
def test_an_action_on_something_that_is_no_game_is_refused(staff, chosen):
    form = {"action": "retire", "index": 0, "_selected_action": chosen}
    assert staff.post(GAMES, form).status_code == 400
    assert not HouseRules.objects.filter(retired=True).exists()
