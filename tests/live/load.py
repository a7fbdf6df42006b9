"""Players who keep playing through whatever befalls the server, and remember what it confirmed."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from tests.http_client import NO_ANSWER, Stream, together

from . import stored
from .site import PATIENCE, wait_until


class Confirmed(NamedTuple):
    name: str
    round: str
    step: int | None  # None for a bet.
    move: str


class Regular:
    """Plays at whichever table the client is at. Override `choose` for other habits."""

    def __init__(self, client):
        self.client = client
        self.random = random.Random(client.name)
        self.confirmed = []

    @property
    def finished(self):
        """Only a match comes to an end."""
        return self.client.page.has("#to-match")

    def choose(self, page):
        """The fields to send with the table's form, or None to wait and look again."""
        if self.finished:
            return None
        if page.state == "game-over":
            return {}
        if "deal" in page.moves:  # With €2.50 left, the game is not over, and 5 would be refused.
            return {"move": "deal", "bet": "5" if page.balance >= 5_00 else "1"}
        return {"move": self.random.choice(page.moves)} if page.moves else None

    def act(self):
        page = self.client.page
        fields = self.choose(page)
        try:
            answer = self.client.look() if fields is None else self.client.send(**fields)
        except NO_ANSWER:
            answer = None  # The old form is sent again, whether or not it had got through.
        assert not answer or answer.status in (200, 204, 503), (answer.status, answer.text)
        if not answer or answer.status != 200 or fields is None:
            time.sleep(0.05)
        elif "move" in fields and not answer.refusal:
            step = None if fields["move"] == "deal" else int(page.fields["step"])
            self.confirmed.append(
                Confirmed(self.client.name, page.fields["round"], step, fields["move"])
            )


class Load:
    def __init__(self, players, running):
        self.players, self._running = players, running

    @property
    def confirmed(self):
        return [action for player in self.players for action in player.confirmed]

    def play_on(self, actions=3):
        """Return when every player has had so many more bets and moves confirmed."""
        goals = [(player, len(player.confirmed) + actions) for player in self.players]

        def everyone_has_played():
            for future in self._running:
                if future.done():
                    future.result()
            return all(player.finished or len(player.confirmed) >= goal for player, goal in goals)

        wait_until(everyone_has_played)


@contextmanager
def playing(players, pause=0.0):
    """A pause between a player's clicks leaves some of a small machine to other commands."""
    stop, deadline = threading.Event(), time.monotonic() + 3 * PATIENCE

    def play(player):
        while not stop.wait(pause) and time.monotonic() < deadline:
            player.act()

    with ThreadPoolExecutor(len(players)) as pool:
        running = [pool.submit(play, player) for player in players]
        try:
            yield Load(players, running)
        finally:
            stop.set()
    for future in running:
        future.result()


def share_a_table(clients, game, seats=None):
    """The first opens a table, and the others sit down at it in order."""
    opened = clients[0].post("/tables/new/", {"game": game, "seats": seats or len(clients)})
    for client in clients:
        client.post(opened.location + "sit/", {})
        client.visit(opened.location)
    return clients


def start_a_match(clients, game, mode, **fields):
    """The first is the host. Returns the match's link."""
    opened = clients[0].post("/matches/new/", {"game": game, "mode": mode, "rounds": 50} | fields)
    link = opened.location
    for client in clients[1:]:
        client.post(link, {})
    clients[0].post(link + "start/", {})
    for client in clients:
        client.visit(link + "play/")
    return link


@contextmanager
def streams_of(clients):
    with ExitStack() as stack:
        yield [stack.enter_context(Stream(client)) for client in clients]


@contextmanager
def watched_table(host):
    """Streams stay open at a new table, and must tell of a bet that is placed there afterwards."""
    share_a_table([host], "classic", seats=2)
    with streams_of([host] * 4) as streams:
        yield
        after_the_bet = host.bet()
        assert after_the_bet.version != streams[0].first_event
        for stream in streams:
            assert stream.tells_of(after_the_bet)


def lost(site, confirmed):
    """Those of the confirmed bets and moves that are not stored, each at its step."""
    bets = stored.bets(site)

    def is_there(name, round_id, step, move):
        bet = bets.get((round_id, name))
        return bet and (step is None or bet[1][step : step + 1] == [move])

    return [action for action in confirmed if not is_there(*action)]


def at_once(*requests):
    """Send each (client, path, form) at the same moment, on a connection of its own."""
    barrier = threading.Barrier(len(requests), timeout=PATIENCE)

    def send(request):
        client, path, form = request
        with client.tab() as tab:
            tab.connection.connect()
            barrier.wait()
            return tab.post(path, form, htmx=True)

    return together(send, requests)
