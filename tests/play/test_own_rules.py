import json
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import translation

from tables.engine import PRESETS
from tables.games.forms import RulesForm
from tables.games.services import unlisted_games
from tables.games.services.house_rules import retire
from tables.models import HouseRules, StoredStrategy, Table
from tables.models.game_names import name_from_rules
from tables.models.games import columns_for
from tables.play.views.own_rules import address_for
from tests.helpers import delete_player, play_round
from tests.markup import attributes, links, one, select, text, texts
from tests.web_client import HTMX, fill, submit

RULES = replace(PRESETS["classic"], dealer_hits_soft_17=True)
OTHER_RULES = replace(RULES, dealer_wins_ties=True)
GENEROUS = replace(PRESETS["classic"], blackjack_pays=2, double="any")
ADMIN = "/admin/tables/houserules/"


def choose(client, rules=RULES, then="play", **typed):
    return submit(client.get(address_for(rules)), f"[name=then][value={then}]", **typed)


def unlisted():
    return HouseRules.objects.filter(unlisted=True)


@pytest.fixture
def game(owner):
    owner.post("/own-table/", RulesForm.query_for(RULES))
    return unlisted().get()


def test_a_visitor_sees_the_edge_of_the_rules_they_tap(visitor):
    answer = visitor.get(address_for(PRESETS["skat"]), headers=HTMX)
    assert text(answer, ".edge") == "House edge 3.15%"


def test_without_javascript_a_button_works_out_the_edge(visitor):
    skat = RulesForm.query_for(PRESETS["skat"])
    assert text(choose(visitor, then="edge", **skat), ".edge b") == "3.15%"


def test_a_listed_game_is_a_starting_point(visitor):
    assert address_for(PRESETS["skat"]) in links(visitor.get(address_for(RULES)))


def test_looking_makes_no_game(owner):
    choose(owner, then="edge")
    assert not unlisted()


def test_a_visitor_without_a_name_makes_no_game(visitor):
    assert "Type a name to play." in text(choose(visitor))
    assert not unlisted()


def test_a_visitor_who_types_a_name_sits_down_at_once(visitor):
    assert one(choose(visitor, name="Ada"), "#table")["data-state"] == "betting"


def test_an_unknown_value_is_marked_and_makes_no_game(owner):
    page = choose(owner, decks="9")
    assert "“9” is not one" in text(page, "[data-rule=decks]")
    assert not unlisted()


def test_a_listed_games_rules_lead_to_that_game(owner):
    assert choose(owner, PRESETS["classic"], "rules").wsgi_request.path == "/games/classic/"


def test_equal_rules_share_one_game(owner, stranger):
    choose(owner)
    choose(stranger)
    assert unlisted().get().rules == RULES


def test_the_form_counts_once_when_sent_twice(owner):
    form = fill(owner.get(address_for(RULES)), "[value=play]")
    assert form.send().url == form.send().url


def test_whoever_loses_the_race_gets_the_winners_game(game, other):
    assert unlisted_games.make(other, RULES) == game
    assert unlisted().count() == 1


def test_the_database_refuses_a_second_game_with_equal_rules(game):
    with pytest.raises(IntegrityError), transaction.atomic():
        HouseRules.objects.create(name="x", slug="x", unlisted=True, **columns_for(RULES))


def test_bets_are_1_to_500(game):
    assert game.min_bet == 1_00
    assert game.max_bet == 500_00


def test_the_strategy_is_ready_before_the_first_move(game):
    assert StoredStrategy.objects.filter(game=game).exists()


def test_rules_that_favour_the_player_get_no_table(owner):
    assert "favour the player by over 0.5%," in text(choose(owner, GENEROUS), "#verdict")
    assert not unlisted()


def test_a_slight_edge_for_the_player_gets_a_table(owner):
    page = choose(owner, replace(RULES, blackjack_pays=2, dealer_hits_soft_17=False), "rules")
    assert "Player’s edge" in text(page)
    assert unlisted()


def test_a_player_makes_only_so_many_games_a_day(game, owner, monkeypatch):
    monkeypatch.setattr(unlisted_games, "MOST_A_DAY", 1)
    assert "in 24 hours" in text(choose(owner, OTHER_RULES), ".message")
    assert select(choose(owner, RULES), "#table")
    unlisted().update(made_at=F("made_at") - timedelta(days=1))
    assert select(choose(owner, OTHER_RULES), "#table")


@pytest.mark.parametrize(
    ("language", "changes", "name"),
    [
        ("en", {"decks": 8, "dealer_hits_soft_17": True}, "Blackjack, 8 decks, hits soft 17"),
        ("de", {"decks": 1, "surrender": False}, "Blackjack, 1 Deck, ohne Aufgeben"),
        (
            "en",
            {"blackjack_pays": 1, "max_hands": 2, "insurance": False},
            "Blackjack, 6 decks, 1:1, split to 2, no insurance",
        ),
    ],
)
def test_a_game_is_named_after_its_rules(language, changes, name):
    with translation.override(language):
        assert name_from_rules(replace(PRESETS["casino"], **changes)) == name


@pytest.mark.parametrize("path", ["/", "/tables/new/", "/history/", "/own-table/?decks=1"])
def test_only_its_players_are_shown_an_unlisted_game(game, owner, stranger, player, other, path):
    play_round(player)
    play_round(other)
    assert str(game) in text(owner.get(path))
    assert str(game) not in text(stranger.get(path))


def test_an_unlisted_game_has_no_leaderboard(game, owner):
    board = f"/games/{game.slug}/leaderboard/"
    assert board not in links(owner.get(f"/games/{game.slug}/"))
    assert owner.get(board).status_code == 404


def test_its_rules_page_has_the_link_to_pass_on(game, visitor):
    path = f"/games/{game.slug}/"
    assert attributes(visitor.get(path), "#link", "value") == [f"http://testserver{path}"]


def test_whoever_has_the_link_can_open_a_shared_table(game, stranger):
    submit(stranger.get(f"/tables/new/?game={game.slug}"), "main form", seats="2")
    assert Table.objects.get(size=2).game == game


def test_playing_with_friends_has_the_game_chosen(owner):
    page = choose(owner, then="friends")
    assert texts(page, "[name=game] [selected]") == [str(unlisted().get())]


@pytest.mark.parametrize("page", ["practice", "statistics"])
def test_the_coach_knows_an_unlisted_game(game, player, owner, page):
    play_round(player, slug=game.slug)
    assert str(game) in text(owner.get(f"/games/{game.slug}/{page}/"), "main")


def test_its_rounds_are_exported(game, player, owner):
    play_round(player, slug=game.slug)
    export = b"".join(owner.get(f"/history.json?game={game.slug}")).decode()
    assert json.dumps(game.slug) in export


def test_the_game_outlives_its_maker_but_forgets_them(game, player, stranger):
    delete_player(player)
    assert unlisted().get().maker is None
    assert select(stranger.get(f"/play/{game.slug}/", follow=True), "#table")


def test_a_retired_games_page_leads_to_a_new_table_with_its_rules(game, owner):
    retire(game)
    assert address_for(RULES) in links(owner.get(f"/games/{game.slug}/"))
    choose(owner)
    assert unlisted().get(retired=False).rules == RULES


def test_a_retired_listed_games_rules_get_a_table(games, owner):
    retire(games["classic"])
    choose(owner, PRESETS["classic"])
    assert unlisted().get().rules == PRESETS["classic"]


def test_an_admin_can_filter_for_unlisted_games(game, staff):
    assert texts(staff.get(ADMIN, {"unlisted__exact": "1"}), ".field-title") == [str(game)]


def test_an_admin_can_list_a_game(game, staff):
    staff.post(ADMIN, {"action": "list_in_lobby", "_selected_action": game.pk})
    assert game in HouseRules.objects.offered()


def test_saving_a_game_in_the_admin_leaves_it_unlisted(game, staff):
    submit(staff.get(f"{ADMIN}{game.pk}/change/"), "[name=_save]", name="Club night")
    assert str(unlisted().get()) == "Club night"


def test_a_retired_game_cannot_come_back_beside_its_successor(game, player, staff):
    retire(game)
    unlisted_games.make(player, RULES)
    page = submit(staff.get(f"{ADMIN}{game.pk}/change/"), "[name=_save]", retired=[])
    assert "Another unlisted game has these rules" in text(page)


@pytest.mark.parametrize(("decks", "seats"), [("1", "2"), ("6", "5")])
def test_friends_are_offered_no_more_seats_than_the_cards_allow(owner, decks, seats):
    form = owner.post("/own-table/", {"decks": decks, "then": "friends"}).url
    assert attributes(owner.get(form), "[name=seats] [selected]", "value") == [seats]
