"""One request closes an overdue match's tables, and no other waits for it."""

import pytest

from tables.core.locking import WriteConflict
from tables.matches.services import ending, lifecycle
from tables.play.services import deadlines
from tables.play.services.commit import commit
from tests import clock
from tests.helpers import rig

from .helpers import TWENTY_BEATS_19, bet, entry_of, now, start_match

pytestmark = pytest.mark.usefixtures("games")
DAY = 24 * 3600


def match_of(size, hands):
    match, players = start_match(names=" ".join(f"Player{number}" for number in range(size)))
    for player in players[:hands]:
        rig(entry_of(match, player).table, TWENTY_BEATS_19, match.client_seed)
        bet(match, player)
    return match, players


def test_tables_between_rounds_are_closed_together(django_assert_max_num_queries):
    match, players = match_of(40, hands=0)
    with django_assert_max_num_queries(36):
        lifecycle.end(match.pk, players[0])
    assert now(match).ended_at


def test_what_was_read_before_the_end_cannot_be_saved_after_it():
    match, (ada, bo) = match_of(2, hands=0)
    state = deadlines.load_and_settle(entry_of(match, bo).table_id)
    lifecycle.end(match.pk, ada)
    with pytest.raises(WriteConflict):
        commit(state)


def test_a_poll_during_the_end_closes_nothing(client, monkeypatch, django_assert_max_num_queries):
    match, players = match_of(3, hands=3)
    close, closed = ending._close, []

    def poll_then_close(table_id):
        closed.append(table_id)
        with django_assert_max_num_queries(6):
            assert "The match is over." in client.get(match.get_absolute_url()).text
        close(table_id)

    monkeypatch.setattr(ending, "_close", poll_then_close)
    lifecycle.end(match.pk, players[0])
    assert len(closed) == 3 and now(match).ended_at


def test_a_later_request_finishes_for_a_worker_that_was_killed():
    match, players = match_of(3, hands=3)
    clock.wait(DAY)
    as_both_read = now(match)
    assert ending.claim(as_both_read) and not ending.claim(as_both_read)
    deadlines.load_and_settle(entry_of(match, players[0]).table_id)
    assert not lifecycle.load_and_settle(match.pk).ended_at
    clock.wait(11)
    assert lifecycle.load_and_settle(match.pk).ended_at
    assert match.bets.played_out().count() == 3


@pytest.mark.parametrize("path", ["/", "/friends/", "/me/", "/history/matches/"])
def test_a_list_of_matches_stands_only_a_few_hands(client, monkeypatch, path):
    monkeypatch.setattr(deadlines, "MOST_SETTLED", 2)
    match, players = match_of(3, hands=3)
    clock.wait(DAY)
    client.force_login(players[0])
    page = client.get(path).text
    assert match.bets.in_play().count() == 1
    assert "time is up" in page.lower()
    client.get(path)
    assert now(match).ended_at
