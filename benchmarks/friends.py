"""Players at a shared table."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from tests.http_client import Fragment, PushedStream, Stream

from .players import GAMES, PATIENCE, Failed, Player

SEATS = 5


class Friend(Player):
    def __init__(self, *arguments):
        self.busy = threading.Lock()  # Clicks and fetches take turns on the one connection.
        self._has_changed = threading.Condition()
        self._arrivals = {}  # When each version of the table first came.
        self.pushes = 0
        super().__init__(*arguments)

    def poll(self, expect=(200, 204)):
        return self.keep(self.get(self.page.hook("poll"), htmx=True, expect=expect)).status

    def open_stream(self):
        """The pushed stream, or in a release without one the stream that names versions."""
        return (PushedStream if self.page.has("#table[data-pushed]") else Stream)(self)

    def follow(self, stream):
        """Shows each pushed fragment that is news, or fetches the version that an event names."""
        while event := stream.next_event():
            with self.busy:
                if isinstance(event, Fragment):
                    self.pushes += 1
                    if _progress(event) > _progress(self.page):
                        self.keep(event)
                elif event != self.page.version:
                    self.poll()

    def arrival_of(self, version):
        with self._has_changed:
            if not self._has_changed.wait_for(lambda: version in self._arrivals, PATIENCE):
                raise Failed("A move never reached another player")
        return self._arrivals[version]

    def keep(self, page):
        if page.status == 200:
            with self._has_changed:
                version = page.first("#table").get("data-version")
                self._arrivals.setdefault(version, time.monotonic())
                self._has_changed.notify_all()
        return super().keep(page)


def _progress(page):
    return int(page.hook("round-number")), int(page.hook("poll").rpartition("=")[2])


def gather(port, number, players=SEATS):
    """So many new players at a new table. The first is its host."""
    game = GAMES[number % len(GAMES)]
    friends = [Friend(port, f"Friend {number} {n}", game) for n in range(players)]
    table = friends[0].post("/tables/new/", {"game": game, "seats": SEATS}).location
    for friend in friends:
        friend.table = table
        friend.press("sit")
    return friends


@contextmanager
def following(tables):
    """Everyone at these tables follows their stream. Yields the streams."""
    everyone = [friend for friends in tables for friend in friends]
    with ThreadPoolExecutor(len(everyone)) as pool, ExitStack() as stack:
        streams, followers = [], []
        for friend in everyone:
            streams.append(stack.enter_context(friend.open_stream()))
            friend.poll()
            followers.append(pool.submit(friend.follow, streams[-1]))
        yield streams
        if ended := [follower for follower in followers if follower.done()]:
            raise Failed("An event stream ended early") from ended[0].exception()


def move(friends):
    """The next player bets or moves. Returns the ms until they had it, and until each other had."""
    mover = next((friend for friend in friends if friend.page.state != "waiting"), None)
    if not mover:
        raise Failed("Nobody has seen the deal yet")
    sent = time.monotonic()
    with mover.busy:
        kind, version = mover.click(), mover.page.version
    answer = 1000 * (time.monotonic() - sent)
    if kind == "top-up":  # That is none of the table's business.
        return answer, []
    others = [friend for friend in friends if friend is not mover]
    return answer, [1000 * (other.arrival_of(version) - sent) for other in others]
