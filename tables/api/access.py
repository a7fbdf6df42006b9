"""Who may call the API, and how often."""

import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import HttpBearer

from tables.accounts.services import bots
from tables.core.refusals import Code, Refused
from tables.models import Player

from .errors import ApiError

# For each bot in each worker, within so many seconds. The hour's bounds the database's growth.
MOST_REQUESTS = {1: 100, 3600: 20_000}


class BotRequest(HttpRequest):
    auth: Player


class BotToken(HttpBearer):
    """A login cookie counts for nothing here, and a token for nothing elsewhere."""

    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        if not settings.BOTS_ALLOWED:
            raise Refused(Code.BOTS_OFF)
        if not (bot := bots.find(token.strip())):
            return None
        if not (bot.is_active and bot.owner and bot.owner.is_active):
            raise ApiError(403, "suspended", _("This account is suspended") + ".")
        _count_request(bot)
        return bot


def _count_request(bot: Player) -> None:
    now = int(time.time())
    for seconds, most in MOST_REQUESTS.items():
        key, left = f"api:{bot.pk}:{seconds}", seconds - now % seconds
        window, count = cache.get(key, (0, 0))
        count = count + 1 if window == now // seconds else 1
        if count > most:
            text = _("A bot may send %(most)d requests in %(seconds)d s. Wait %(left)d s.")
            text %= {"most": most, "seconds": seconds, "left": left}
            raise ApiError(429, "too_many_requests", text, retry_after=left)
        cache.set(key, (now // seconds, count), seconds)
