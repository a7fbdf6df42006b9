"""Playing a bot at a site, through its API."""

import json
import re
import time
from collections.abc import Callable
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from .loading import Bot
from .view import from_json

Seat = dict[str, Any]  # As the API describes it.

SECONDS_TO_WAIT = 25  # For a change, in one request.
SECONDS_FOR_AN_ANSWER = 15
SECONDS_TO_RIDE_OUT = 300  # A site that is away for longer ends the run.
TABLE_HAS_MOVED_ON = ("stale", "not_your_turn", "out_of_match")


class SiteSaidNo(Exception):
    """Its text is one line for the bot's owner."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class Site:
    def __init__(self, address: str, token: str, say: Callable[[str], object]) -> None:
        address = re.sub(r"(/api(/v1)?)?/*$", "", address.strip())
        self.url = (
            address if re.match(r"https?://", address, re.IGNORECASE) else f"http://{address}"
        )
        self.token, self.say, self.has_answered = token, say, False

    def ask(self, path: str, body: dict[str, Any] | None = None, *, wait: int = 0) -> Seat:
        """Tries again while the site is busy or away. That is safe: each move names its step."""
        give_up_at = None
        while True:
            try:
                answer = self._send(path, body, wait + SECONDS_FOR_AN_ANSWER)
            except HTTPError as error:
                if error.code == 429 and "Retry-After" in error.headers and self.has_answered:
                    self._pause(int(error.headers["Retry-After"]))
                    continue
                if error.code < 500 or not self.has_answered:
                    raise self._refusal(error) from None
                trouble = f"status {error.code}"
            except (OSError, HTTPException, ValueError) as error:
                trouble = str(getattr(error, "reason", error))
                if not self.has_answered:
                    raise SiteSaidNo(self._no_site(trouble)) from None
            else:
                self.has_answered = True
                return answer
            if give_up_at is None:
                give_up_at = time.monotonic() + SECONDS_TO_RIDE_OUT
                self.say(f"No answer ({trouble}). Trying again.")
            elif time.monotonic() > give_up_at:
                raise SiteSaidNo(f"{self.url} has not answered for five minutes: {trouble}")
            time.sleep(0.5)

    def _send(self, path: str, body: dict[str, Any] | None, seconds: int) -> Seat:
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/api/v1/{path}", data, {"Content-Type": "application/json"})
        # A redirect must not carry the token to another host.
        request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        with urlopen(request, timeout=seconds) as response:
            return dict(json.load(response))

    def _pause(self, seconds: int) -> None:
        if seconds > 5:
            self.say(f"The site's limit on requests is reached. Waiting {seconds} seconds.")
        time.sleep(seconds)

    def _refusal(self, error: HTTPError) -> SiteSaidNo:
        if not error.url.startswith(self.url):
            return SiteSaidNo(f"{self.url} leads to {error.url.partition('/api/')[0]}. Use that.")
        try:
            answer = json.load(error)
            return SiteSaidNo(answer["message"], answer["code"])
        except (ValueError, KeyError, TypeError):
            return SiteSaidNo(self._no_site(f"status {error.code}"))

    def _no_site(self, trouble: str) -> str:
        return f"No blackjack site answers at {self.url} ({trouble}). Check --site."


def play(site: Site, bot: Bot, seat: Seat, until: Callable[[Seat], bool]) -> Seat:
    """Bets, moves and waits at this seat, until the game is over or `until` holds before a bet."""
    address = f"seats/{seat['id']}"
    while seat["state"] != "game-over" and not (seat["state"] == "betting" and until(seat)):
        view = from_json(seat["view"])
        try:
            if seat["state"] == "betting":
                seat = site.ask(f"{address}/bet", {"round": seat["round"], "amount": bot.bet(view)})
            elif seat["state"] == "playing":
                move = {"round": seat["round"], "step": seat["step"], "move": bot.move(view)}
                seat = site.ask(f"{address}/move", move)
            else:
                seat = _next_change(site, address, seat)
        except SiteSaidNo as refusal:
            if refusal.code not in TABLE_HAS_MOVED_ON:
                raise
            seat = site.ask(address)  # The first sending counted, or the clock has played.
    return seat


def _next_change(site: Site, address: str, seat: Seat) -> Seat:
    query = urlencode({"after": seat["version"], "wait": SECONDS_TO_WAIT})
    changed = site.ask(f"{address}?{query}", wait=SECONDS_TO_WAIT)
    if changed["version"] == seat["version"]:
        time.sleep(0.5)  # A server that cannot wait has answered at once.
    return changed
