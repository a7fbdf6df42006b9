"""What a shared table adds to the fragment: the others, whose turn it is, and the clock."""

import math
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tables.coach.review import Mark
from tables.engine.moves import Played
from tables.models import Bet, Player, Seat, TableState
from tables.models.tables import TURN_TIMES
from tables.money import format_money
from tables.views.felt import Company, Felt


def company_context(state: TableState, viewer: Player | None, felt: Felt) -> dict[str, Any]:
    round_, viewer_id = state.round, viewer.pk if viewer else None
    to_move = state.bet_to_move
    running = round_.deadline and round_.seated_bets
    seconds = (round_.deadline - timezone.now()).total_seconds() if round_.deadline else 0
    return {
        "shared": True,
        "poll_query": f"round={round_.pk}&revision={round_.revision}",
        "your_turn": bool(to_move and to_move.player_id == viewer_id),
        "turn": _turn(state, to_move, viewer_id),
        "seconds": str(max(0, math.ceil(seconds))) if running else "",
        "company": _company(state, felt, to_move, viewer_id),
        "roster": tuple(
            (str(seat.pk), str(seat.player), seat.player_id == state.table.host_id, seat.missed)
            for seat in state.seated
        ),
        "seats_taken": _("%(taken)d of %(size)d seats taken")
        % {"taken": len(state.seated), "size": state.table.size},
        "timed_out": _timed_out(state, viewer_id),
        "hosting": state.hosted_by(viewer_id),
        "turn_times": tuple((str(time), time == state.table.turn_seconds) for time in TURN_TIMES),
    }


def _turn(state: TableState, to_move: Bet | None, viewer_id: int | None) -> str:
    if to_move:
        if to_move.player_id == viewer_id:
            return _("Your turn")
        return _("%(name)s to move") % {"name": to_move.player}
    if state.table.closed:
        return _("This table is closed.")
    if state.round.seated_bets:
        return _("Bets are in from %(bets)d of %(players)d") % {
            "bets": len(state.round.seated_bets),
            "players": len(_present(state)),
        }
    return _("Place your bets")


def _timed_out(state: TableState, viewer_id: int | None) -> bool:
    """Whether the clock made the viewer's latest move."""
    shown = state.shown
    bet = shown.bet_of(viewer_id) if shown else None
    if not (shown and state.game and bet) or bet.abandoned:
        return False
    seat = shown.seated_bets.index(bet)
    seats = [entry.seat for entry in state.game.log if isinstance(entry, Played)]
    own = [step for step, mover in enumerate(seats) if mover == seat]
    return bool(own) and Mark.AUTOMATIC in shown.marks.get(str(own[-1]), ())


def _company(
    state: TableState, felt: Felt, to_move: Bet | None, viewer_id: int | None
) -> list[Company]:
    """Everyone else who has cards on the felt or a seat, in seat order."""
    shown = (
        [bet for bet in state.shown.seated_bets if bet.player_id != viewer_id]
        if state.shown
        else []
    )
    cards = {bet.player_id: seat for bet, seat in zip(shown, felt.others, strict=True)}
    company = []
    for each in _present(state):
        if each.player_id != viewer_id:
            bet = state.round.bet_of(each.player_id) if state.betting else None
            company.append(
                Company(
                    key=f"seat-{each.position}",
                    name=str(each.player),
                    seat=cards.get(each.player_id),
                    to_move=bool(to_move and to_move.player_id == each.player_id),
                    next_bet=format_money(bet.amount, short=True) if bet else "",
                )
            )
    return company


def _present(state: TableState) -> list[Bet | Seat]:
    """One for each player who has a seat or a bet, in seat order."""
    places: list[Bet | Seat] = [*state.round.seated_bets, *state.seated]
    return sorted(
        {each.player_id: each for each in places}.values(), key=lambda each: each.position
    )
