"""What a match adds to a `TableView`: the round's number, the standings, and how play ended."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from tables.core.ranking import with_places
from tables.core.refusals import Code
from tables.names import name_order
from tables.play.services.table_state import TableState

from .waiting import Waiting


class Standing(NamedTuple):
    place: int
    name: str
    chips: int
    own: bool
    out: bool
    computer: str
    is_bot: bool


@dataclass(frozen=True)
class MatchView:
    id: UUID
    round: int
    rounds: int
    commitment: str  # Only in duplicate.
    standings: list[Standing]  # Only at one table.


def match_view(state: TableState, viewer_id: int | None) -> MatchView | None:
    if not (match := state.match):
        return None
    number = state.round.number
    if state.table.closed:  # Its open round is never dealt.
        number -= 1
    return MatchView(
        id=match.pk,
        round=max(1, number),
        rounds=match.rounds,
        commitment=match.commitment if state.format.same_cards else "",
        standings=standings(state, match.starting_balance, viewer_id),
    )


def standings(state: TableState, starting_balance: int, viewer_id: int | None) -> list[Standing]:
    """The places as the last round left them, so that placing a bet costs nobody theirs."""
    seats = sorted(state.seats, key=lambda seat: name_order(str(seat.player)))
    chips = {seat: starting_balance + state.account_of(seat.player_id).net for seat in seats}
    return [
        Standing(
            place=place,
            name=str(seat.player),
            chips=chips[seat],
            own=seat.player_id == viewer_id,
            out=chips[seat] < state.table.game.min_bet,
            computer=seat.player.computer,
            is_bot=bool(seat.player.owner_id),
        )
        for place, seat in with_places(chips, key=lambda seat: -chips[seat])
    ]


def out_of_play(state: TableState, viewer_id: int | None) -> Waiting:
    """What a match's table says to one who has no round left to play, or never had one."""
    match = state.match
    assert match
    entry = state.entries.get(viewer_id or 0)
    over = (
        bool(match.ended_at) or match.overdue or (state.format.has_company and state.table.closed)
    )
    if entry and entry.removed:
        text = str(Code.REMOVED_FROM_MATCH.label)
    elif entry and entry.rounds_done >= match.rounds:
        text = _("That was the last round.")
    elif entry and entry.finished:
        text = _("You are out: you have too few chips for the minimum bet.")
    elif over:
        text = str(Code.MATCH_OVER.label)
    else:
        return Waiting(_("You are watching."), to_match=_("To the match"))
    if over:
        button = _("See the results")
    else:
        button = _("To the match") if state.format.has_company else _("To the board")
    return Waiting(text, to_match=button, game_over=True)


def bet_was_automatic(state: TableState, viewer_id: int | None) -> bool:
    """Whether the clock placed this player's latest bet."""
    seat = state.seat_of(viewer_id)
    return bool(seat and seat.clock_placed_bet)
