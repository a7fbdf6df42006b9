"""What is pushed to whom. tests/live/test_pushed_stream.py has the stream of a real server."""

import asyncio
import gzip
import re
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session

from blackjack_site import pusher
from blackjack_site.event_format import GzipBody, encode_event
from blackjack_site.events import ACCEPTS_GZIP
from tables.play.services import hints
from tables.play.views import pushed
from tests import clock
from tests.conftest import client_of
from tests.helpers import delete_player, move, open_round, set_coach, set_suspended
from tests.play.shared_table import bet, deal, gather
from tests.web_client import HTMX, Browser

TOKEN = re.compile(r'<input type="hidden" name="csrfmiddlewaretoken" value="\w+">')


def viewer_of(client, table):
    response = client.get(f"{table.get_absolute_url()}pushed/")
    assert response.status_code == 204  # Without `blackjack serve`, the browser polls.
    return response.viewer


def push(table, viewers):
    return pushed.render_news(table.pk, dict.fromkeys(viewers))[1]


def take_hint(table, player):
    round_ = open_round(table)
    hints.take_hint(table.pk, player, round_.pk, round_.step)


@pytest.mark.parametrize("slug", ["classic", "shoe"])
def test_a_push_is_the_viewers_own_fragment_but_for_the_token(games, other, slug):
    clock.wait(0, tick=False)
    table, players = gather(size=4, slug=slug)
    set_coach(players[1], "always")
    clients = [*map(client_of, [*players, other]), Browser()]
    clients[2].cookies["django_language"] = "de"
    viewers = [viewer_of(client, table) for client in clients]

    def compare():
        fragments = push(table, viewers)
        for client, viewer in zip(clients, viewers, strict=True):
            address = f"{table.get_absolute_url()}poll/"
            assert fragments[viewer].html == TOKEN.sub("", client.get(address, headers=HTMX).text)

    compare()
    bet(table, players[0])
    compare()
    for player in players[1:]:
        bet(table, player)
    compare()
    while open_round(table).state != "betting":
        state = pushed.render_news(table.pk, {})[0]
        take_hint(table, state.bet_to_move.player)
        compare()
        move(table, state.bet_to_move.player, "stand" if "stand" in state.options else "decline")
    compare()


def test_a_hint_is_news_only_to_the_player_who_asked(games):
    table, players = gather(size=4)
    deal(table, players, "T T T T 6 6 6 7")
    viewers = [viewer_of(client_of(player), table) for player in players]
    sent = {viewer: fragment.progress for viewer, fragment in push(table, viewers).items()}
    assert pushed.render_news(table.pk, sent)[1] == {}
    take_hint(table, players[0])
    assert list(pushed.render_news(table.pk, sent)[1]) == viewers[:1]
    move(table, players[0], "stand")
    assert list(pushed.render_news(table.pk, sent)[1]) == viewers


def change_password(client, player):
    player.set_password("another one")
    player.save()


ENDINGS = {
    "logout": lambda client, player: client.logout(),
    "expiry": lambda client, player: Session.objects.filter(pk=client.session.session_key).update(
        expire_date="2020-01-01T00:00Z"
    ),
    "password": change_password,
    "suspension": lambda client, player: set_suspended(player, True),
    "deletion": lambda client, player: delete_player(player),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ended_login_is_found_among_the_others(games, monkeypatch, ending):
    monkeypatch.setattr(pushed, "LOGINS_IN_A_QUERY", 2)
    table, players = gather(size=4)
    clients = [client_of(player) for player in players]
    viewers = [viewer_of(client, table) for client in [*clients, Browser()]]
    assert pushed.logged_out(viewers) == set()
    ENDINGS[ending](clients[2], players[2])
    assert pushed.logged_out(viewers) == {viewers[2]}


def test_events_join_into_one_gzip_file_and_no_line_break_ends_one():
    body = GzipBody()
    events = [encode_event("table", "a\r\rb\n\nevent: c"), encode_event("table", "ä")]
    text = gzip.decompress(b"".join(map(body.add, events)) + body.end()).decode()
    assert text == (
        "event: table\ndata: a\ndata: \ndata: b\ndata: \ndata: event: c\n\n"
        "event: table\ndata: ä\n\n"
    )


def test_gzip_is_used_only_where_it_is_accepted():
    headers = [b"gzip, br", b"br, gzip;q=0.5", b"", b"br", b"gzip;q=0", b"gzip; q=0.0, br"]
    assert [header for header in headers if ACCEPTS_GZIP.search(header)] == headers[:2]


class Tables:
    """Stands in for the database: the watcher's news, and each table's rendering."""

    def __init__(self, monkeypatch):
        self.revision, self.listeners, self.logged_out = 0, [], set()
        self.watcher = SimpleNamespace(watch=self.watch)
        monkeypatch.setattr(pushed, "render_news", self.render_news)
        monkeypatch.setattr(pushed, "logged_out", lambda viewers: self.logged_out)
        monkeypatch.setattr(pusher, "close_old_connections", lambda: None)

    @asynccontextmanager
    async def watch(self, table_id, listener):
        self.listeners.append(listener)
        listener(f"round {self.revision}")
        yield

    def change(self):
        self.revision += 1
        for listener in self.listeners:
            listener(f"round {self.revision}")

    def render_news(self, table_id, sent):
        if table_id == "broken":
            raise ValueError
        state = SimpleNamespace(round=SimpleNamespace(pk="round", revision=self.revision))
        return state, dict.fromkeys(sent, ((self.revision,), str(self.revision)))


Someone = namedtuple("Someone", "name table_id")


async def heard(listener):
    event = await asyncio.wait_for(listener.newest.get(), 60)
    return event and event.plain.decode().split()[-1]


def run(scenario):
    """In a thread, since Playwright may have an event loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, scenario).result()


def test_a_slow_reader_holds_only_the_newest_and_a_fault_stays_at_its_table(monkeypatch):
    tables = Tables(monkeypatch)

    async def scenario():
        listen = pusher.Pusher(tables.watcher).listen
        async with (
            listen(Someone("Ada", "broken")) as unlucky,
            listen(Someone("Bo", "table")) as slow,
            listen(Someone("Cy", "table")) as quick,
        ):
            assert await heard(unlucky) is None
            assert await heard(quick) == "0"
            for revision in "123":
                tables.change()
                assert await heard(quick) == revision
            assert await heard(slow) == "3"
            assert slow.newest.empty()

    run(scenario())


def test_a_stream_ends_with_its_login_and_the_others_go_on(monkeypatch):
    tables = Tables(monkeypatch)
    monkeypatch.setattr(pusher, "SECONDS_BETWEEN_LOGIN_CHECKS", 0.01)

    async def scenario():
        listen = pusher.Pusher(tables.watcher).listen
        async with listen(Someone("Ada", "table")) as ada, listen(Someone("Bo", "table")) as bo:
            assert (await heard(ada), await heard(bo)) == ("0", "0")
            tables.logged_out = {ada.viewer}
            assert await heard(ada) is None
            tables.change()
            assert await heard(bo) == "1"
            assert ada.newest.empty()

    run(scenario())
