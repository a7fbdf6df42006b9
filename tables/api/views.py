"""The API's five operations."""

from contextlib import suppress
from typing import Annotated, Any
from uuid import UUID, uuid4

from django.http import Http404
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Query
from ninja.responses import codes_4xx

from tables.core import ledger
from tables.core.refusals import Code, Refused
from tables.matches.services import entries, lifecycle
from tables.matches.views.code import CodeForm
from tables.models import Entry, HouseRules, Match, Player, Table
from tables.play.services import bets_and_moves, sittings

from . import presenters, refusals, schemas, waiting
from .access import BotRequest, BotToken
from .errors import ApiError

SEAT = {200: schemas.Seat, codes_4xx: schemas.Problem}

api = NinjaAPI(
    title="Blackjack",
    version="1",
    description="Take a seat, and then bet, move or wait, as its `state` says.",
    urls_namespace="api",
    auth=BotToken(),
    docs_url=None,  # Its page loads scripts from another site.
)
refusals.answer_with_json(api)


@api.get("me", response={200: schemas.Me, codes_4xx: schemas.Problem}, operation_id="me")
def me(request: BotRequest) -> dict[str, Any]:
    """Who am I?"""
    bot = request.auth
    return {"name": bot.name, "owner": str(bot.owner), "balance": bot.account.balance}


@api.post("seats", response=SEAT, operation_id="sit")
def sit(request: BotRequest, wanted: schemas.NewSeat) -> dict[str, Any]:
    """Sits down alone at a game, or joins a match. Asking again gives the same seat.

    Alone, it also starts a new game for a bot that has gone broke.
    """
    if bool(wanted.game) == bool(wanted.match):
        raise ApiError(422, "bad_request", _("Name either a game or a match."))
    bot = request.auth
    if wanted.game:
        table = sittings.table_alone(bot, _game(wanted.game))
        if bot.account.balance < table.game.min_bet:
            with suppress(Refused):  # It has a stake in play, or another request came first.
                ledger.top_up(bot, uuid4())
        return _read(bot, table.pk)
    match = _match(wanted.match, request.META.get("REMOTE_ADDR", ""))
    entries.join(match.pk, bot)
    return _read(bot, match.pk)


@api.get("seats/{uuid:seat_id}", response=SEAT, operation_id="read")
def read(
    request: BotRequest,
    seat_id: UUID,
    after: Annotated[str, Query(description="A `version` that you have seen")] = "",
    wait: Annotated[int, Query(ge=0, le=waiting.MOST_SECONDS, description="Seconds")] = 0,
) -> dict[str, Any]:
    """Reads the seat. With `after` and `wait`, it answers once that version is out of date."""
    seat = _read(request.auth, seat_id)
    if wait and seat["version"] == after:
        shared = Table.objects.with_company().filter(match=seat_id).values_list("pk", flat=True)
        waiting.ask_for(request, waiting.Wait(wait, shared.first(), after))
    return seat


@api.post("seats/{uuid:seat_id}/bet", response=SEAT, operation_id="bet")
def bet(request: BotRequest, seat_id: UUID, bet: schemas.NewBet) -> dict[str, Any]:
    """Bets in the named round. Sent again, it changes nothing and is refused as `stale`."""
    bot = request.auth
    table_id, in_match = _table_of(bot, seat_id)
    with refusals.worded_for(in_match):
        state = bets_and_moves.place_bet(table_id, bot, bet.round, bet.amount, bet.client_seed)
    return presenters.seat_at(state, bot)


@api.post("seats/{uuid:seat_id}/move", response=SEAT, operation_id="move")
def move(request: BotRequest, seat_id: UUID, move: schemas.NewMove) -> dict[str, Any]:
    """Moves at the named step. Sent again, it changes nothing and is refused as `stale`."""
    bot = request.auth
    table_id, in_match = _table_of(bot, seat_id)
    with refusals.worded_for(in_match):
        state = bets_and_moves.make_move(table_id, bot, move.round, move.step, move.move)
    return presenters.seat_at(state, bot)


def _game(typed: str) -> HouseRules:
    slug = typed.strip().lower().replace("17+4", "17-und-4")
    if slug.isprintable() and (game := HouseRules.objects.filter(slug=slug).first()):
        return game
    games = ", ".join(HouseRules.objects.offered().values_list("slug", flat=True))
    raise ApiError(404, "no_such_game", _("There is no such game. Choose from: %s.") % games)


def _match(code: str, address: str) -> Match:
    if not (form := CodeForm({"code": code})).is_valid():
        raise ApiError(404, Code.WRONG_MATCH_CODE, str(form.errors["code"][0]))
    if not isinstance(found := form.find(address), Match):
        raise ApiError(404, Code.WRONG_MATCH_CODE, _("That is a group’s code, not a match’s."))
    return found


def _find(bot: Player, seat_id: UUID) -> tuple[UUID | None, Entry | None]:
    """The seat's table, if it has one yet, and in a match its entry."""
    if entry := bot.entries.filter(match=seat_id).first():
        return entry.table_id, entry
    if Table.objects.alone().filter(pk=seat_id, host=bot).exists():
        return seat_id, None
    raise Http404


def _table_of(bot: Player, seat_id: UUID) -> tuple[UUID, bool]:
    table_id, entry = _find(bot, seat_id)
    if not table_id:
        raise Refused(Code.MATCH_NOT_STARTED)
    return table_id, bool(entry)


def _read(bot: Player, seat_id: UUID) -> dict[str, Any]:
    table_id, entry = _find(bot, seat_id)
    if table_id:
        return presenters.seat_at(bets_and_moves.table_for(table_id, bot.pk), bot)
    assert entry
    entry.match = lifecycle.load_and_settle(seat_id)
    return presenters.seat_before_start(entry)
