"""Chips under the audit, and matches through a restore."""

from pathlib import Path

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tables.core import ledger
from tables.matches.services import entries, lifecycle
from tables.models import Account, Bet, Entry, Match, Round, Table, Transfer
from tables.upkeep.restore import call_off_shown_seeds
from tests.clock import wait
from tests.helpers import delete_player
from tests.matches.helpers import chips, entry_of, now, play_alone, play_as_dealt, start_match

from .helpers import audit, faults
from .scene import add_matches


@pytest.fixture
def made(player, other):
    return add_matches(player, other)


def test_matches_pass_at_every_stage(made, player, other):
    assert "No faults" in audit()
    entries.remove(made["table"].pk, player, entry_of(made["table"], other).pk)
    delete_player(player)
    assert "No faults" in audit()
    wait(8 * 24 * 60 * 60)
    lifecycle.settle_all(Match.objects.all())
    assert not Match.objects.open()
    assert "No faults" in audit()


def test_going_broke_is_no_fault(games):
    match, (ada, _bo) = start_match(starting_balance=1000)
    play_alone(match, ada, "T T 9 T")
    assert entry_of(match, ada).finished
    assert "No faults" in audit()


def test_each_damage_to_a_match_is_named(made, player, other):
    match = made["ended"]
    entry, behind = entry_of(match, player), entry_of(match, other)
    own = Entry.objects.filter(pk=entry.pk)
    first, second = entry.table.rounds.order_by("number")[:2]
    rounds, bets = Round.objects.filter(pk=second.pk), second.bets
    account = Account.objects.filter(entry=entry)

    def top_up():
        ledger.save(entry.account, ledger.enter(entry.account, Transfer.Kind.TOP_UP, 100))

    def change(rows, **values):
        return lambda: rows.update(**values)

    this, guests = Match.objects.filter(pk=match.pk), Entry.objects.filter(pk=behind.pk)
    damages = [
        (top_up, "did not get exactly the starting chips"),
        (change(this, starting_balance=999_00), "did not get exactly the starting chips"),
        (change(own, account=player.account), "both a player's euros and an entry's chips"),
        (change(own, account=None, table=None), "belongs to no player and to no entry"),
        (change(own, account=None, table=None), "has no chips and no table"),
        (change(own, table=made["table"].tables.get()), "not at a table of this match"),
        (change(bets, account=player.account), "is not paid from its player's chips"),
        (change(bets, account=behind.account), "is not paid from its player's chips"),
        (change(bets, match=None), "has the match None"),
        (change(bets, number=1), "a place in the history"),
        (change(this, rounds=4), "comes after the last round"),
        (change(account, balance=F("balance") + 1), "but its transfers give"),
        (change(account, net=F("net") + 1), "its total 'net'"),
        (change(account, rounds=4), "its total 'rounds'"),
        (change(own, rounds_done=4), "4 rounds done, unlike its table"),
        (change(guests, rounds_done=3), "3 rounds done, unlike its table"),
        (change(own, finished=False), "is not marked as finished"),
        (change(guests, finished=True), "wrongly marked as finished"),
        (change(own, chips_place=2), "does not fit its chips"),
        (change(own, skill_place=2), "does not fit its skill"),
        (change(own, first_bets=0), "does not fit its bets"),
        (change(made["table"].entries, chips_place=1), "has not ended, but has places"),
        (change(this, seed="0" * 64), "does not follow from the match's seed"),
        (change(this, client_seed="other"), "does not have the host's client seed"),
        (change(rounds, shoe=first.shoe), "has no new id for it"),
        (change(rounds, seen=first.dealer_cards), "seen cards are not the 0"),
        (change(Table.objects.filter(pk=entry.table_id), closed=False), "still takes bets"),
        (change(Match.objects.filter(mode="table"), ended_at=timezone.now()), "still in play"),
    ]
    for damage, fault in damages:  # In one test, because the scene takes most of the time.
        with transaction.atomic():
            damage()
            assert fault in faults()
            transaction.set_rollback(True)


def test_a_fault_in_an_open_duplicate_match_shows_nothing_of_the_play(made, other):
    match = made["duplicate"]
    entry = entry_of(match, other)
    played = entry.table.rounds.get(number=1)
    Round.objects.filter(pk=played.pk).update(dealer_cards="AS AS")
    Account.objects.filter(entry=entry).update(balance=77_777)
    withheld = "it has a fault, which the audit spells out once its match has ended"
    assert faults().splitlines() == [
        f"Account {entry.account_id}: {withheld}",
        f"Round {played.pk}: {withheld}",
    ]
    lifecycle.end(match.pk, match.host)
    assert "the balance is 77777" in faults()
    assert played.dealer_cards in faults()


def test_a_restore_ends_duplicate_matches_and_returns_their_stakes(made, player, other):
    stake, before = (
        Bet.objects.in_play().get(match=made["duplicate"]),
        chips(made["duplicate"], player),
    )
    call_off_shown_seeds()
    assert {name for name in made if not now(made[name]).ended_at} == {"table", "waiting table"}
    assert chips(made["duplicate"], player) == before + stake.staked
    play_as_dealt(made["table"], [player, other], rounds=3)  # The void round was the second.
    assert now(made["table"]).ended_at
    assert "No faults" in audit()


def test_a_second_restore_changes_no_result(made, player):
    def results():
        return [
            list(rows.order_by("pk").values())
            for rows in (Match.objects, Entry.objects, Account.objects, Bet.objects)
        ]

    lifecycle.end(made["table"].pk, player)
    call_off_shown_seeds()
    before = results()
    assert call_off_shown_seeds().matches_ended == 0
    assert results() == before


def test_matches_from_before_scores_were_stored_keep_their_podiums(site):
    """The figures are those that the backup's own release showed. Its decks are stacked."""
    site.run("restore", Path(__file__).parent / "backups/ended_matches.backup")
    assert site.do("match_scores") == {  # The two places, the skill and the moves.
        "Cy": [1, 1, 0, 4],  # The end stood the last round.
        "Ada": [2, 3, 329, 5],
        "Bo": [3, 1, 0, 2],  # Broke after two rounds of five.
        "Di": [None, None, 549, 2],  # The end stood the third round, which counted as flawless.
        "Flo": [1, 1, 0, 1],  # At one table, ended after one round of twenty.
        "Ed": [2, 1, 0, 1],
    }
