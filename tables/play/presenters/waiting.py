"""Why someone at a table has nothing to bet on or decide just now."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.core.money import format_money
from tables.core.refusals import Code
from tables.models import Bet, Player
from tables.play.services.table_state import TableState


class Waiting(NamedTuple):
    text: str
    announce: bool = False  # To screen readers.
    can_sit: bool = False
    full: bool = False
    closed: bool = False
    to_match: str = ""  # The words on the button that leads to the match's page.
    game_over: bool = False


def waiting_with_bet(state: TableState, bet: Bet) -> Waiting:
    if bet.abandoned and not state.table.closed:
        return Waiting(_("You are watching."), announce=True, can_sit=True)
    if not state.is_seated(bet.player_id):
        reason = Code.TABLE_CLOSED if state.table.closed else Code.REMOVED_FROM_TABLE
        played_out = _("Your bet is played out.")
        return Waiting(f"{reason.label} {played_out}", announce=True)
    if state.betting:
        text = _(
            "Your bet of %(amount)s is placed. "
            "The deal comes when the others have bet, or time is up."
        )
        return Waiting(text % {"amount": format_money(bet.amount, short=True)})
    return Waiting(_("The others are playing."))


def waiting_unseated(state: TableState, viewer: Player | None) -> Waiting:
    if not state.takes_bets:
        return no_more_bets(state)
    former_seat = state.table.seats.filter(player=viewer).first() if viewer else None
    if former_seat and former_seat.removed:
        return Waiting(str(Code.REMOVED_FROM_TABLE.label), announce=True)
    if not state.free_positions:
        return Waiting(str(Code.TABLE_FULL.label), full=True)
    if not viewer:
        return Waiting(_("You are watching. Type a name above to take a seat."))
    if former_seat and former_seat.lapsed:
        text = _("Nobody bet for half an hour, so the seats were freed.")
        return Waiting(text, announce=True, can_sit=True)
    if former_seat:
        text = _("You have left your seat, or sat out too long.")
        return Waiting(text, announce=True, can_sit=True)
    return Waiting(_("You are watching."), announce=True, can_sit=True)


def no_more_bets(state: TableState) -> Waiting:
    retired = str(Code.GAME_RETIRED.label)
    return Waiting("" if state.table.closed else retired, closed=True)
