"""Shared tables, through two workers. Each race is run several times, as the order varies."""

import time
from datetime import UTC, datetime, timedelta
from uuid import UUID

from tests.http_client import Stream

from . import stored
from .load import at_once, share_a_table, streams_of
from .nginx import documented_nginx

TRIES = 4


def set_deadline(site, client, when):
    """The one write that goes past the server: no test can wait for a real turn to end."""
    round_id = UUID(client.page.fields["round"]).hex
    place, value = ("%s", when) if site.database_url else ("?", f"{when:%Y-%m-%d %H:%M:%S.%f}")
    with stored.connect(site) as connection:
        sql = f"UPDATE tables_round SET deadline = {place} WHERE id = {place}"
        connection.execute(sql, (value, round_id))
        # Or a server that started moments ago would give the turn its time back.
        table = f"SELECT table_id FROM tables_round WHERE id = {place}"
        connection.execute(
            f"UPDATE tables_table SET turn_seconds = 0 WHERE id = ({table})", (round_id,)
        )
        connection.commit()


def test_simultaneous_bets_all_count(site, join):
    for _ in range(TRIES):
        friends = share_a_table([join(site) for _ in range(7)], "17-und-4")
        round_id = friends[0].page.fields["round"]
        bet = {"move": "deal", "bet": "5"}
        with streams_of(friends) as streams:
            answers = at_once(*[(each, each.table, each.page.fields | bet) for each in friends])
            dealt = friends[0].look()
            assert [stream.tells_of(dealt) for stream in streams] == [True] * 7
        assert [(answer.status, answer.refusal) for answer in answers] == [(200, "")] * 7
        assert [stored.bets(site)[round_id, each.name] for each in friends] == [("playing", [])] * 7


def test_a_race_for_the_last_seat_has_one_winner(site, join):
    for _ in range(TRIES):
        (host,) = share_a_table([join(site)], "classic", seats=2)
        answers = at_once(*[(join(site), host.table + "sit/", {}) for _ in range(5)])
        assert sorted(answer.state for answer in answers) == ["betting", *["waiting"] * 4]
        assert sum("Every seat is taken" in answer.refusal for answer in answers) == 4


def test_a_move_against_its_own_timeout_ends_one_way(site, join):
    for lead in (-0.01, 0.005, 0.01, 0.02, 0.04, 5):
        first, second = share_a_table([join(site), join(site)], "17-und-4")
        first.bet()
        second.bet()
        form = first.look().fields | {"move": "hit"}
        set_deadline(site, first, datetime.now(UTC) + timedelta(seconds=lead))
        hit, *_ = at_once((first, first.table, form), *[(second, second.table + "sit/", {})] * 3)
        time.sleep(0.05)
        second.look()
        _, moves = stored.bets(site)[form["round"], first.name]
        assert moves[0] == ("stand" if hit.refusal else "hit")
        assert "hit" not in moves[1:]
        assert bool(hit.refusal) == (lead < 0) or 0 < lead < 5


def test_two_tables_with_the_same_players_settle_at_once(site, join):
    """The seats are in opposite orders, which would deadlock if accounts were locked by seat."""
    ada, bo = join(site), join(site)
    for _ in range(TRIES):
        last_moves = []
        for first, last in ((ada, bo), (bo, ada)):
            share_a_table([first, last], "17-und-4")
            first.bet()
            last.bet()
            first.look()
            first.move("stand")
            last_moves.append((last, last.table, last.look().fields | {"move": "stand"}))
        answers = at_once(*last_moves)
        assert [(answer.status, answer.state) for answer in answers] == [(200, "betting")] * 2


def test_a_deadline_sends_an_event_though_nobody_asks(site, join):
    first, second = share_a_table([join(site), join(site)], "17-und-4")
    first.bet()
    dealt = second.bet()
    with Stream(second) as stream:
        assert stream.first_event == dealt.version
        deadline = datetime.now(UTC) + timedelta(seconds=0.5)
        set_deadline(site, first, deadline)
        assert stream.next_event() == f"{dealt.version} due"
        assert datetime.now(UTC) >= deadline

        fetched = second.get(dealt.hook("poll"), htmx=True)
        assert fetched.version != dealt.version


def test_events_pass_through_the_documented_nginx_one_by_one(site, join, tmp_path):
    mover, watcher = share_a_table([join(site), join(site)], "17-und-4")
    with documented_nginx(site, tmp_path) as port, Stream(watcher.tab(port)) as stream:
        assert stream.first_event == watcher.page.version
        after_the_bet = mover.bet()
        assert stream.next_event() == after_the_bet.version
