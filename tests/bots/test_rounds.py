"""Rounds with computer players: their cards count, and they replay, verify, audit and restore."""

import json

import pytest
from django.db import transaction
from django.db.models import F

from tables.engine import PRESETS
from tables.engine.cards import codes
from tables.models import Bet, Round
from tables.play.services import voiding
from tables.play.services.count_questions import counted_cards
from tables.play.services.grading import decisions_of
from tables.play.services.table_state import TableState
from tables.records.check import check_round
from tests import books
from tests.helpers import balance, open_round, play_round, share_token
from tests.markup import rows, select, text
from tests.records.conftest import verify  # noqa: F401
from tests.shoes import cards_of, play_at
from tests.upkeep.helpers import audit, faults

from .helpers import finished_and_open, in_mid_round, stand, with_computers


@pytest.mark.parametrize("slug", PRESETS)
def test_a_full_table_replays_exports_verifies_and_audits(owner, player, verify, slug):  # noqa: F811
    computers = PRESETS[slug].max_seats - 1
    table = with_computers(player, slug, computers)
    for _ in range(4):
        play_at(table, player)
    books.assert_books_balance()
    books.assert_rounds_replay()
    books.assert_shoes_go_on()
    assert "No faults" in audit()
    document = json.loads(owner.get("/history.json").getvalue())
    assert len(document["rounds"]) == 4
    assert verify(document)[0] == 0
    seats = document["rounds"][0]["seats"]
    assert "computer" not in seats[document["rounds"][0]["seat"]]
    assert [seat["client_seed"] for seat in seats if "computer" in seat] == [""] * computers
    next(seat for seat in seats if "computer" in seat)["payout"] += 100
    assert verify(document)[0] == 1


def test_a_rounds_page_and_its_link_name_them_as_computers(owner, visitor, player):
    round_ = play_at(with_computers(player), player)
    link = f"/shared/{share_token(round_.bets.get(player=player))}/"
    for page in (owner.get(round_.get_absolute_url()), visitor.get(link)):
        assert "By the Book 2 (computer)" in text(page, "main")
        assert len(select(page, "[data-computer] .emblem")) == 6
        assert select(page, 'link[href*="felt/company"]')  # Without it, other seats show no cards.
        assert "#chart" not in page.text
    record = visitor.get(link + "record.json").json()["rounds"][0]
    assert len(check_round(record).players) == 7


def test_their_cards_count_for_the_count_the_coach_and_the_review(owner, player):
    table = with_computers(player, computers=2)
    first = play_round(player, "5 T 6 6 5 2 4 9 3 2 4 4", slug="shoe")
    assert sorted(open_round(table).seen.split()) == cards_of(first)

    second = in_mid_round(table, player)
    state = TableState.load(table.pk)
    theirs = [
        card
        for bet, seat in zip(second.seated_bets, state.engine.players, strict=True)
        if bet.computer
        for hand in seat.hands
        for card in hand.cards
    ]
    situation = state.situation()
    assert sorted(codes(situation.seen).split()) == sorted(cards_of(first) + codes(theirs).split())
    assert len(counted_cards(state)) == len(situation.seen) + 3  # The hand and the upcard.

    stand(table, player)
    second = Round.objects.get(pk=second.pk)
    [decision, *_] = decisions_of(second.bet_of(player.pk), second.replay())
    assert decision.situation.seen == situation.seen
    low = sum(code[0] in "23456" for code in cards_of(first))
    high = sum(code[0] in "TJQKA" for code in cards_of(first))
    true_count = (low - high) * 52 / (312 - len(cards_of(first)))
    assert rows(owner.get(f"/shoes/{first.shoe}/"))[1][1] == f"{true_count:+.1f}"


def test_the_audit_names_each_change_to_a_computers_bet(player):
    finished, _open = finished_and_open(player)
    assert "No faults" in audit()
    bet = finished.bets.get(computer="dealer")
    for change in (
        {"payout": F("payout") + 100},
        {"staked": F("staked") + 100},
        {"amount": F("amount") + 100},
        {"cards": "AS KS"},
        {"computer": "chart"},
        {"client_seed": "chosen"},
        {"account": player.account},
        {"number": 1},
    ):
        with transaction.atomic():
            Bet.objects.filter(pk=bet.pk).update(**change)
            assert f"Round {finished.pk}" in faults(), change
            transaction.set_rollback(True)


def test_the_audit_names_a_persons_bet_that_passes_for_a_computers(player):
    play_round(player).bets.update(computer="chart")
    assert "has the bot 'chart'" in faults()


def test_a_void_round_returns_the_persons_stake_and_play_goes_on(player):
    _finished, round_ = finished_and_open(player)
    before = balance(player)
    assert voiding.void_open_rounds() == 1
    assert balance(player) == before + 100
    assert set(round_.bets.values_list("result", flat=True)) == {"void"}
    assert play_at(round_.table, player).bets.count() == 7
    assert "No faults" in audit()


def test_an_admin_voids_a_broken_round(staff, player):
    _finished, round_ = finished_and_open(player)
    Round.objects.filter(pk=round_.pk).update(moves="fly")
    assert "Copycat" not in staff.get("/admin/tables/bet/broken/").text
    staff.post(f"/admin/tables/bet/broken/{round_.pk}/void/")
    assert not Bet.objects.in_play().exists()
    assert "No faults" in audit()
