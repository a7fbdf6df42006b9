"""What Fair and a round's page show of a shoe, and what leaves the shoe as it is."""

import hashlib

import pytest

from tables.models import Round
from tests.conftest import client_of
from tests.helpers import delete_player, open_round, table_of
from tests.markup import one, select, text
from tests.play.shared_table import gather, sit_down
from tests.shoes import bet_at, cards_of, play_at
from tests.web_client import Sitting


@pytest.fixture
def at(owner, player):
    return Sitting(owner, player, "shoe")


def shown_hash(page):
    return text(page, "#seen-hash")


def test_fair_shows_the_hash_that_the_record_will_hold(at, owner, player):
    first = play_at(at.table, player)
    before_the_bet = shown_hash(at.get())
    address = play_at(at.table, player).get_absolute_url() + "record.json"
    (record,) = owner.get(address).json()["rounds"]
    assert sorted(record["seen"]) == cards_of(first)
    assert before_the_bet == hashlib.sha256(" ".join(record["seen"]).encode()).hexdigest()
    assert before_the_bet == record["seen_hash"]


def test_the_hash_tells_nothing_of_the_round_in_play(at, player):
    play_at(at.table, player)
    before = shown_hash(at.get())
    assert bet_at(at.table, player).state == "playing"
    assert shown_hash(at.get()) == before


def test_a_game_without_a_shoe_shows_no_hash(owner, player):
    assert not select(Sitting(owner, player).get(), "#seen-hash")


def test_leaving_and_coming_back_on_another_device_keeps_the_shoe(at, player):
    first = play_at(at.table, player)
    at.leave()
    page = client_of(player).get("/play/shoe/", follow=True)
    assert one(page, "#seen-hash")["data-shoe"] == str(first.shoe)
    assert one(page, "#seen-hash")["data-count"] == str(len(cards_of(first)))


def test_each_table_has_its_own_shoe(at, player, other):
    first = play_at(at.table, player)
    assert play_at(table_of(other, "shoe"), other).shoe != first.shoe


def test_a_latecomer_joins_the_shoe_with_everyones_cards_out(other):
    table, players = gather("Ada Bo", "shoe", size=3)
    first = play_at(table, *players)
    sit_down(table, other)
    second = play_at(table, *players, other)
    assert second.shoe == first.shoe
    assert sorted(second.seen.split()) == cards_of(first)


def test_a_deleted_players_cards_stay_among_the_discards(games):
    table, players = gather("Ada Bo", "shoe")
    round_ = bet_at(table, *players)
    for player in players:
        delete_player(player)
    round_.refresh_from_db()
    assert sorted(open_round(table).seen.split()) == cards_of(round_)


def test_a_rounds_page_lists_the_discards(at, owner, player):
    play_at(at.table, player)
    second = play_at(at.table, player)
    assert second.seen in text(owner.get(second.get_absolute_url()), "#discards")


def test_a_finished_round_with_a_damaged_shoe_says_so_and_blocks_nothing(at, owner, player):
    round_ = play_at(at.table, player)
    Round.objects.filter(pk=round_.pk).update(seen="junk")
    assert "cannot be replayed" in text(owner.get(round_.get_absolute_url()))
    assert at.get().status_code == 200


def test_the_rules_tell_when_the_shoe_is_shuffled(visitor):
    assert "A shoe of 6 decks, shuffled once 75% of it is dealt" in text(
        visitor.get("/games/shoe/")
    )
