"""Players at a shared table."""

import threading
import time

from .players import GAMES, PATIENCE, Failed, Player

SEATS = 5


class Friend(Player):
    def __init__(self, *arguments):
        self.busy = threading.Lock()  # Clicks and fetches take turns on the one connection.
        self._has_changed = threading.Condition()
        self._arrivals = {}  # When each version of the table first came.
        super().__init__(*arguments)

    def poll(self, expect=(200, 204)):
        return self.keep(self.get(self.page.hook("poll"), htmx=True, expect=expect)).status

    def follow(self, stream):
        """Fetch the table whenever an event names another version than the one on the screen."""
        while event := stream.next_event():
            with self.busy:
                if event != self.page.version:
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


def gather(port, number, players=SEATS):
    """So many new players at a new table. The first is its host."""
    game = GAMES[number % len(GAMES)]
    friends = [Friend(port, f"Friend {number} {n}", game) for n in range(players)]
    table = friends[0].post("/tables/new/", {"game": game, "seats": SEATS}).location
    for friend in friends:
        friend.table = table
        friend.press("sit")
    return friends
