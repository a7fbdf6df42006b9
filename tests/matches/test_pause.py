"""A table match pauses when only the clock plays."""

import pytest

from tables.matches.services import lifecycle
from tables.models import Round
from tables.play.services import deadlines
from tests import clock
from tests.helpers import move, rig

from .helpers import bet, chips, entry_of, now, start_match

pytestmark = pytest.mark.usefixtures("games")


def table_of(match):
    return deadlines.load_and_settle(match.tables.get().pk)


@pytest.fixture
def paused():
    match, players = start_match("table", rounds=20)
    clock.wait(3600)
    assert table_of(match).paused
    return match, players


def test_an_abandoned_match_costs_three_rounds(django_assert_max_num_queries):
    match, players = start_match("table", "Ada Bo Cy Di Ed Flo Gus", rounds=50)
    clock.wait(20 * 3600)
    with django_assert_max_num_queries(350):
        assert not lifecycle.load_and_settle(match.pk).ended_at
    assert [entry_of(match, each).rounds_done for each in players] == [3] * 7
    assert not match.bets.in_play()


def test_table_and_board_say_so_and_looking_resumes_nothing(paused, client):
    match, (ada, _bo) = paused
    before = table_of(match).round
    for _viewer in ("a visitor", "an entrant"):
        assert "Paused until a player bets" in client.get(f"{match.get_absolute_url()}play/").text
        assert "Paused, since nobody played" in client.get(match.get_absolute_url()).text
        clock.wait(600)
        client.force_login(ada)
    after = table_of(match).round
    assert (after.pk, after.revision) == (before.pk, before.revision)


def test_a_bet_resumes_it_and_the_others_get_their_time_to_bet(paused):
    match, (ada, bo) = paused
    assert not bet(match, ada, 700).paused
    clock.wait(14)
    assert table_of(match).betting
    clock.wait(3600)
    assert table_of(match).paused
    assert entry_of(match, bo).rounds_done == 3 + 1 + 3
    assert bo.bets.get(round__number=4).amount == 100


def test_a_move_in_the_third_round_counts_as_playing():
    match, (ada, _bo) = start_match("table", rounds=20)
    while (state := table_of(match)).round.number < 3:
        clock.wait(5)
    rig(state.table, "T T T T T 9")
    clock.wait(16)
    move(state.table, ada, "stand")
    clock.wait(3600)
    assert table_of(match).round.number == 3 + 3 + 1


def test_one_who_stays_away_cannot_pause_it():
    match, (ada, bo) = start_match("table", rounds=5)
    while not (state := table_of(match)).table.closed:
        assert not state.paused
        if state.betting and not state.round.seated_bets:
            bet(match, ada)
        clock.wait(10)
    assert entry_of(match, bo).rounds_done == 5


def test_it_ends_at_its_deadline_with_the_chips_as_they_are(paused):
    match, players = paused
    before, round_ = [chips(match, each) for each in players], table_of(match).round
    clock.wait(24 * 3600)
    assert not Round.objects.unchanged(round_.pk, round_.revision)  # So an open page asks again.
    assert table_of(match).table.closed and now(match).ended_at
    assert [chips(match, each) for each in players] == before
    assert all(entry_of(match, each).chips_place for each in players)
