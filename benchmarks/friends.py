"""Players at a shared table."""

import asyncio
import time

from .browser import GAMES, EventStream, Player

SEATS = 5


class Friend(Player):
    def __init__(self, port):
        super().__init__(port)
        self.busy = asyncio.Lock()  # Clicks and fetches take turns on the one socket.
        self._has_changed = asyncio.Event()
        self._arrivals = {}  # When each version of the table first came.

    @property
    def version(self):
        return self.page.table["data-version"]

    async def poll(self, expect=(200, 204)):
        address = self.page.table["data-poll"]
        reply = await self.request(address, headers="HX-Request: true\r\n", expect=expect)
        if reply.status == 200:
            self._see(reply)
        return reply.status

    async def open_stream(self):
        return await EventStream.open(self, self.page.table["data-events"])

    async def follow(self, stream):
        """Fetch the table whenever an event names another version than the one on the screen."""
        while True:
            event = await stream.next_event()
            async with self.busy:
                if event != self.version:
                    await self.poll()

    async def arrival_of(self, version):
        while version not in self._arrivals:
            self._has_changed.clear()
            await self._has_changed.wait()
        return self._arrivals[version]

    def _see(self, reply):
        super()._see(reply)
        self._arrivals.setdefault(self.page.table.get("data-version"), time.monotonic())
        self._has_changed.set()


async def gather(port, number, players=SEATS):
    """So many new players at a new table. The first is its host."""
    game = GAMES[number % len(GAMES)]
    friends = [await Friend.join(port, f"Friend {number} {n}", game) for n in range(players)]
    form = friends[0].page.fields | {"game": game, "seats": SEATS}
    table = (await friends[0].request("/tables/new/", form, expect=302)).headers["location"]
    for friend in friends:
        friend.table = table
        await friend.post(table + "sit/", {})
    return friends
