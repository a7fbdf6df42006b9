"""What a table's pushed stream carries, and to whom. `blackjack_site/pusher.py` sends it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import NamedTuple
from uuid import UUID

from django.contrib.sessions.models import Session
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import get_script_prefix, reverse, set_script_prefix
from django.utils import timezone, translation
from django.views.decorators.http import require_GET

from tables.coach.review import Mark
from tables.core.money import in_chips
from tables.models import Player, Table
from tables.play.services import bets_and_moves
from tables.play.services.table_state import TableState
from tables.web.access import Request, check_may_see
from tables.web.links import Link, link_for_others

from .respond import table_context, view_of

LOGINS_IN_A_QUERY = 500


@dataclass(frozen=True)
class Viewer:
    """All that a fragment takes from a request. It is noted once, when the stream opens."""

    table_id: UUID
    language: str
    zone: tzinfo
    script_prefix: str
    link: Link
    # A visitor has none of these.
    player_id: int | None
    session_key: str | None = field(repr=False)
    password_hash: str | None = field(repr=False)


class StreamWanted(HttpResponse):
    """204, which tells the browser to poll. `blackjack serve` opens the stream instead."""

    status_code = 204

    def __init__(self, viewer: Viewer) -> None:
        super().__init__()
        self.viewer = viewer


class Progress(NamedTuple):
    """How far a table has come for one viewer. While this stays the same, nothing is sent."""

    round_id: UUID
    betting: bool
    step: int
    changes: int


class Fragment(NamedTuple):
    progress: Progress
    html: str


@require_GET
def stream(request: Request, table_id: UUID) -> HttpResponse:
    tables = Table.objects.with_company().select_related("match")
    check_may_see(request, get_object_or_404(tables, pk=table_id).match)
    player = request.user if isinstance(request.user, Player) else None
    return StreamWanted(
        Viewer(
            table_id=table_id,
            language=translation.get_language(),
            zone=timezone.get_current_timezone(),
            script_prefix=get_script_prefix(),
            link=link_for_others(request, reverse("table", args=[table_id])),
            player_id=player.pk if player else None,
            session_key=request.session.session_key if player else None,
            password_hash=player.password if player else None,
        )
    )


def render_news(
    table_id: UUID, sent: Mapping[Viewer, Progress | None]
) -> tuple[TableState, dict[Viewer, Fragment]]:
    """Loads the table once, and renders it for each viewer who has not been sent it as it is."""
    state = bets_and_moves.table_for(table_id, None)
    players = {seat.player_id: seat.player for seat in state.seats}
    if unseated := {viewer.player_id for viewer in sent if viewer.player_id} - players.keys():
        players |= Player.objects.in_bulk(unseated)
    fragments = {}
    for viewer, before in sent.items():
        if (progress := _progress(state, viewer)) != before:
            player = players[viewer.player_id] if viewer.player_id else None
            fragments[viewer] = Fragment(progress, _render(state, viewer, player))
    return state, fragments


def _progress(state: TableState, viewer: Viewer) -> Progress:
    """Counts a hint as a change only for the player who asked for it."""
    round_, to_move = state.round, state.bet_to_move
    changes = round_.revision
    if to_move and to_move.player_id != viewer.player_id:
        changes -= round_.is_marked(Mark.HINTED, round_.step)
    return Progress(round_.pk, state.betting, round_.step, changes)


def _render(state: TableState, viewer: Viewer, player: Player | None) -> str:
    set_script_prefix(viewer.script_prefix)
    with translation.override(viewer.language), timezone.override(viewer.zone):
        # Without a request there is no CSRF token. live.js puts the browser's into each form.
        context = table_context(view_of(state, player), viewer.link) | {"user": player}
        with in_chips(state.format.in_chips):
            return render_to_string("play/fragment.html", context)


def logged_out(viewers: Collection[Viewer]) -> set[Viewer]:
    """Those whose login has ended: by a logout, a new password, a suspension or a deletion."""
    logins = [viewer for viewer in viewers if viewer.player_id]
    ended = set()
    for start in range(0, len(logins), LOGINS_IN_A_QUERY):
        batch = logins[start : start + LOGINS_IN_A_QUERY]
        sessions = Session.objects.filter(
            pk__in={viewer.session_key for viewer in batch}, expire_date__gt=timezone.now()
        )
        players = Player.objects.filter(
            pk__in={viewer.player_id for viewer in batch}, is_active=True, deleted_at=None
        )
        keys = set(sessions.values_list("pk", flat=True))
        passwords = set(players.values_list("pk", "password"))
        for viewer in batch:
            same_password = (viewer.player_id, viewer.password_hash) in passwords
            if not (same_password and viewer.session_key in keys):
                ended.add(viewer)
    return ended
