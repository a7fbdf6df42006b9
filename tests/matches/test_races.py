"""Two requests about one match, with the bad order forced."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from unittest.mock import patch

import pytest
from django.db import connection, transaction

from tables.core.refusals import Code, Refused
from tables.games.services.house_rules import lock_game, save_game
from tables.matches.services import entries, lifecycle, scoring
from tables.models import Transfer
from tables.play.services import voiding
from tests import books
from tests.helpers import move, new_player
from tests.matches.helpers import bet, chips, entry_of, now, open_match, play_alone, start_match

BLOCKED_AFTER = 0.5  # Seconds. A rival that needs longer is taken to be waiting for a lock.


@pytest.fixture(autouse=True)
def _sound_afterwards(transactional_db, games):
    yield
    books.assert_books_balance()
    books.assert_chips_are_conserved()
    books.assert_matches_are_sound()


def refusal(request):
    try:
        request()
    except Refused as refused:
        return refused.code
    return None


def race(request, rival, before):
    """Hold the request just before this SQL, while the rival gets as far as it can.

    Returns the refusal of each, or None.
    """
    started = []

    def on_its_own_connection():
        try:
            return refusal(rival)
        finally:
            connection.close()

    def hold(execute, sql, *args):
        if not started and sql.replace('"', "").startswith(before):
            started.append(pool.submit(on_its_own_connection))
            wait(started, BLOCKED_AFTER)
        return execute(sql, *args)

    with ThreadPoolExecutor(1) as pool, connection.execute_wrapper(hold):
        refused = refusal(request)
    assert started, f"The request never came to {before}"
    return refused, started[0].result()


@pytest.mark.parametrize("mode", ["table", "duplicate"])
def test_a_double_start_hands_out_chips_once(mode):
    match, (ada, _bo) = open_match(mode)
    first, second = (partial(lifecycle.start, match.pk, ada, seed) for seed in ("first", "second"))
    assert race(first, second, before="UPDATE tables_match") == (None, None)
    assert Transfer.objects.filter(account__player=None).count() == 2
    assert now(match).client_seed == ("first" if match.duplicate else "")


@pytest.mark.parametrize("mode", ["table", "duplicate"])
def test_a_race_for_the_last_place_has_one_winner(mode, monkeypatch):
    monkeypatch.setattr("tables.models.matches.MOST_IN_DUPLICATE", 7)
    match, _players = (start_match if mode == "duplicate" else open_match)(mode, "A B C D E F")
    first, second = (partial(entries.join, match.pk, new_player(name)) for name in "GH")
    assert race(first, second, before="INSERT INTO tables_entry") == (None, Code.MATCH_FULL)
    assert match.entries.count() == 7


def test_whoever_joins_as_the_host_starts_gets_a_seat():
    match, (ada, _bo) = open_match("table")
    join = partial(entries.join, match.pk, cy := new_player("Cy"))
    start = partial(lifecycle.start, match.pk, ada)
    assert race(join, start, before="INSERT INTO tables_entry") == (None, None)
    assert entry_of(match, cy).table.size == 3


def test_a_bet_that_the_end_overtakes_is_refused(overtake):
    match, (ada, bo) = start_match()
    overtake(partial(lifecycle.end, match.pk, ada))
    assert refusal(partial(bet, match, bo)) is Code.OUT_OF_MATCH
    assert now(match).ended_at
    assert not match.bets.exists()


def test_a_bet_that_is_being_saved_as_the_host_ends_is_played_out():
    match, (ada, bo) = start_match()
    deal, end = partial(play_alone, match, bo, moves=""), partial(lifecycle.end, match.pk, ada)
    assert race(deal, end, before="INSERT INTO tables_bet") == (None, None)
    assert now(match).ended_at
    assert chips(match, bo) == 1010_00


def test_a_latecomer_who_is_being_seated_as_the_host_ends_gets_no_bet_in():
    match, (ada, _bo) = start_match()
    join = partial(entries.join, match.pk, cy := new_player("Cy"))
    end = partial(lifecycle.end, match.pk, ada)
    assert race(join, end, before="INSERT INTO tables_entry") == (None, None)
    assert now(match).ended_at
    assert refusal(partial(bet, match, cy)) is Code.OUT_OF_MATCH


def test_a_latecomer_is_refused_while_the_end_closes_the_tables():
    match, (ada, _bo) = start_match()
    join = partial(entries.join, match.pk, new_player("Cy"))
    end = partial(lifecycle.end, match.pk, ada)
    assert race(end, join, before="UPDATE tables_table") == (None, Code.MATCH_OVER)
    assert now(match).ended_at


def test_two_last_finishers_at_once_end_the_match():
    match, players = start_match(rounds=1)
    for player in players:
        play_alone(match, player, moves="")
    lifecycle.close_joining(match.pk, players[0])
    stands = [partial(move, entry_of(match, each).table, each, "stand") for each in players]
    assert race(*stands, before="INSERT INTO tables_round") == (None, None)
    assert now(match).ended_at


def test_a_removal_does_not_deadlock_with_voiding_the_last_round():
    match, (ada, bo) = start_match("table", rounds=1)
    void = partial(voiding.void, bet(match, bo).round)
    remove = partial(entries.remove, match.pk, ada, entry_of(match, bo).pk)
    assert race(void, remove, before="UPDATE tables_bet") == (None, Code.MATCH_OVER)


def test_a_bet_does_not_deadlock_with_an_edit_of_its_game():
    match, (_ada, bo) = start_match("table")
    edit = transaction.atomic(lambda: save_game(lock_game(match.game), ["name"]))
    assert race(edit, partial(bet, match, bo), before="UPDATE tables_round") == (None, None)
    assert match.bets.count() == 1


def test_two_taps_on_rematch_open_one():
    match, players = start_match()
    lifecycle.end(match.pk, players[0])
    taps = [partial(entries.rematch, match.pk, player) for player in players]
    assert race(*taps, before="INSERT INTO tables_match") == (None, None)
    assert now(match).rematch.entries.count() == 2


def test_two_requests_that_end_a_match_score_it_once():
    match, (ada, _bo) = start_match(rounds=1)
    play_alone(match, ada)
    end = partial(lifecycle.end, match.pk, ada)
    with patch.object(scoring, "store_scores", wraps=scoring.store_scores) as store:
        assert race(end, end, before="UPDATE tables_match SET ended_at") == (None, None)
    assert store.call_count == 1
    assert entry_of(match, ada).chips_place == 1


def test_a_player_who_is_let_back_in_as_the_last_one_finishes_keeps_the_match_open():
    match, (ada, bo) = start_match(rounds=1)
    entry_id = entry_of(match, bo).pk
    entries.remove(match.pk, ada, entry_id)
    lifecycle.close_joining(match.pk, ada)
    play_alone(match, ada, moves="")
    readmit = partial(entries.readmit, match.pk, ada, entry_id)
    stand = partial(move, entry_of(match, ada).table, ada, "stand")
    assert race(readmit, stand, before="UPDATE tables_table") == (None, None)
    assert not now(match).ended_at
