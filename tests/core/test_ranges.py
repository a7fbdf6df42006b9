"""Services refuse what their forms would, and no retry goes on for ever."""

import uuid
from datetime import date
from unittest.mock import Mock

import pytest
from django.db import IntegrityError
from django.utils import timezone

from tables.accounts.services.players import set_preferences
from tables.core import ledger, locking
from tables.core.refusals import Code, Refused, explain
from tables.core.sign_ups import create_player
from tables.lobby import services as site_details
from tables.matches.services import lifecycle
from tables.models import Match, Player, Round, Seat
from tables.play import formats
from tables.play.services import bets_and_moves, count_questions, hints, reactions, shared_tables
from tables.play.services.commit import commit
from tables.play.services.table_state import TableState
from tables.trainer.counting.services import keep_answer
from tables.trainer.daily import services as daily
from tests.helpers import adjust_balance, table_of
from tests.matches.helpers import entry_of, start_match


def open_match(host, games, **settings):
    return lifecycle.open_match(
        host, games["casino"].pk, **{"mode": "table", "rounds": 5} | settings
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rounds", -1),
        ("rounds", 4),
        ("rounds", 51),
        ("rounds", 5.5),
        ("hours", 0),
        ("hours", 169),
        ("starting_balance", -1),
        ("starting_balance", 1_000_000_01),
        ("mode", "league"),
    ],
)
def test_a_match_with_a_setting_out_of_range_is_refused_by_name(player, games, name, value):
    with pytest.raises(Refused) as refused:
        open_match(player, games, **{name: value})
    assert f"“{name}” must be" in explain(refused.value)
    assert not Match.objects.exists()


def test_the_ends_of_each_range_are_taken(player, games):
    open_match(player, games, rounds=5, hours=1, starting_balance=games["casino"].min_bet)
    open_match(player, games, rounds=50, hours=168, starting_balance=1_000_000_00)
    assert Match.objects.count() == 2


def test_the_other_services_check_their_arguments(player, games):
    table = shared_tables.open_table(player, games["shoe"].pk, 3).pk
    round_id = TableState.load(table).round.pk
    for code, call in [
        (Code.NOT_A_CHOICE, lambda: shared_tables.set_turn_time(table, player, 1)),
        (Code.NOT_A_CHOICE, lambda: reactions.react(table, player, "boo", 0)),
        (Code.NOT_A_CHOICE, lambda: hints.set_coach(player, "loud")),
        (Code.NOT_A_CHOICE, lambda: set_preferences(player, pace="", sound=True, use_keys=True)),
        (Code.OUT_OF_RANGE, lambda: count_questions.answer(table, player, round_id, 10**6)),
        (Code.OUT_OF_RANGE, lambda: daily.answer(player, date(2026, 1, 1), 10, "hit")),
        (Code.OUT_OF_RANGE, lambda: create_player("x" * 31)),
        (Code.OUT_OF_RANGE, lambda: site_details.save(name="x" * 41, legal_notice="", privacy="")),
        (Code.OUT_OF_RANGE, lambda: keep_answer(player, "running", 2**62 + 1, "1", None)),
        (Code.OUT_OF_RANGE, lambda: adjust_balance(player, 1, reason="x" * 201)),
        (Code.BAD_NAME, lambda: create_player("#7")),
        (
            Code.BAD_CLIENT_SEED,
            lambda: bets_and_moves.place_bet(table, player, round_id, 500, "\n"),
        ),
        (Code.BAD_CLIENT_SEED, lambda: lifecycle.start(uuid.uuid4(), player, "x" * 65)),
        (
            Code.OUT_OF_RANGE,
            lambda: ledger.adjust(player, 2**63, reason="", author=player, key=uuid.uuid4()),
        ),
    ]:
        with pytest.raises(Refused) as refused:
            call()
        assert refused.value.code is code
    assert Player.objects.count() == 1


def test_only_a_used_code_makes_opening_a_match_try_again(player, games, monkeypatch):
    monkeypatch.setattr(lifecycle, "FEWEST_ROUNDS", -1)
    with pytest.raises(IntegrityError):
        open_match(player, games, rounds=-1)


def test_a_service_that_always_conflicts_gives_up():
    attempts = []

    @locking.retry_on_conflict
    def service():
        attempts.append(1)
        raise locking.WriteConflict

    with pytest.raises(locking.TooManyConflicts):
        service()
    assert len(attempts) == locking.MOST_ATTEMPTS


def test_a_table_that_only_conflicts_fails_no_other_page(owner, player, games, monkeypatch):
    shared_tables.open_table(player, games["casino"].pk, 3)
    Round.objects.update(deadline=timezone.now())
    stuck = Mock(side_effect=locking.TooManyConflicts)
    monkeypatch.setattr("tables.play.services.deadlines.load_and_settle", stuck)
    assert owner.get("/").status_code == 200
    assert stuck.called


def test_commit_keeps_a_count_answer_that_came_after_the_table_was_read(player, games):
    table = shared_tables.open_table(player, games["shoe"].pk, 3)
    state = TableState.load(table.pk)
    state.update(state.seat_of(player.pk), missed=2)
    Seat.objects.update(count_answer=-3)
    commit(state)
    assert Seat.objects.values_list("missed", "count_answer").get() == (2, -3)


def test_each_kind_of_table_gets_its_format(player, games):
    at_one_table, (ada, _bo) = start_match("table")
    duplicate, (cy, _di) = start_match("duplicate", "Cy Di")
    tables = {
        formats.ALONE: table_of(player),
        formats.SHARED: shared_tables.open_table(player, games["casino"].pk, 2),
        formats.TABLE_MATCH: entry_of(at_one_table, ada).table,
        formats.DUPLICATE: entry_of(duplicate, cy).table,
    }
    states = [TableState.load(table.pk) for table in tables.values()]
    assert [state.format for state in states] == list(tables)
    assert [state.owner_id for state in states] == [player.pk, None, None, cy.pk]
    assert [state.host_id for state in states] == [None, player.pk, None, None]
