"""What computer players add to a `TableView`: who comes next, the control, and a reaction."""

from typing import NamedTuple

from tables.felt.computers import how_it_plays
from tables.felt.layout import OtherSeat, SeatView
from tables.models import Player
from tables.models.players import Computer
from tables.models.tables import Reaction
from tables.play.services import computer_seats, computers
from tables.play.services.table_state import TableState

from .reactions import EMOJI


class Introduction(NamedTuple):
    name: str
    computer: str
    line: str


class ComputerChoice(NamedTuple):
    """The control that seats computer players."""

    chosen: int
    numbers: range

    @property
    def bots(self) -> tuple[Introduction, ...]:
        return tuple(Introduction(str(bot.label), bot, how_it_plays(bot)) for bot in Computer)


def computer_choice(state: TableState, viewer_id: int | None) -> ComputerChoice | None:
    """None for all but the owner or the host of a table outside a match."""
    if state.format.in_chips or not viewer_id:
        return None
    if state.owner_id != viewer_id and not state.hosted_by(viewer_id):
        return None
    return ComputerChoice(state.table.computers, range(computer_seats.most_computers(state) + 1))


def coming(state: TableState) -> list[tuple[int, Player]]:
    """The computer players of the next deal, with their positions. A match's have seats instead."""
    if state.format.in_chips or not state.takes_bets:
        return []
    if state.format.has_company:
        return computers.to_be_dealt(state)
    number, shown = state.table.computers, state.shown
    if not state.betting or (shown and len(shown.seated_bets) > number):
        return []  # They are on the felt already, or have to wait for the round's end.
    positions = [position for position in range(number, -1, -1) if position != number // 2]
    players = [player for _position, player in computers.to_be_dealt(state)]
    return list(zip(positions, players, strict=False))


def introduce(player: Player) -> Introduction:
    return Introduction(str(player), player.computer, how_it_plays(player.computer))


def with_a_reaction(state: TableState, others: list[OtherSeat]) -> list[OtherSeat]:
    """Lets one computer player react to its finished hand. They take turns, round by round."""
    played = [other for other in others if other.computer and other.seat]
    if not (played and state.betting):
        return others
    speaker = played[state.round.number % len(played)]
    if not (speaker.seat and (reaction := _reaction_to(speaker.seat))):
        return others
    reacting = speaker._replace(emoji=EMOJI[reaction], words=str(reaction.label))
    return [reacting if other is speaker else other for other in others]


def _reaction_to(seat: SeatView) -> Reaction | None:
    if all(hand.bust for hand in seat.hands):
        return Reaction.OUCH
    hand = seat.hands[0]
    if hand.result == "blackjack" or (hand.result == "won" and len(hand.slots) > 3):
        return Reaction.WOW
    return None
