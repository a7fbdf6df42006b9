"""A finished round taken apart into steps, one for each card and move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables import wording
from tables.engine import Card, Game, Hand, Move
from tables.engine.moves import Dealt, Played
from tables.engine.visible import VisibleHand, VisibleSeat, VisibleState


class Step(NamedTuple):
    who: str
    what: str
    card: Card | None
    drawn: bool  # The card came off the deck in this step.
    state: VisibleState


class _Table:
    """The cards as the log has laid them out so far."""

    def __init__(self, game: Game) -> None:
        hard_aces = not game.rules.is_blackjack
        self.dealer = Hand(hard_aces=hard_aces)
        self.seats = [[Hand(stake=player.bet, hard_aces=hard_aces)] for player in game.players]
        self.hole_down = game.rules.is_blackjack

    def apply(self, entry: Dealt | Played) -> Hand:
        hand = self.dealer if entry.seat is None else self.seats[entry.seat][entry.hand]
        if isinstance(entry, Dealt):
            hand.add_card(entry.card)
        elif entry.move is Move.DOUBLE:
            hand.stake *= 2
        elif entry.move is Move.SPLIT:
            self.seats[entry.seat][entry.hand : entry.hand + 1] = hand.halves()
        return hand

    def show(self, active: Hand) -> VisibleState:
        seats = tuple(
            VisibleSeat(tuple(VisibleHand.of(h, active=h is active) for h in hands), 0, 0, None)
            for hands in self.seats
        )
        dealer = VisibleHand.of(self.dealer, hide_hole=self.hole_down)
        return VisibleState(dealer, seats, None, frozenset(), False)


def steps(game: Game, names: Sequence[str]) -> Iterator[Step]:
    table, dealer = _Table(game), wording.dealer_name(game.rules)

    def turn_hole_card() -> Iterator[Step]:
        if table.hole_down:
            table.hole_down = False
            hole = table.dealer.cards[1]
            yield Step(dealer, _("turns over"), hole, False, table.show(table.dealer))

    for entry in game.log:
        if entry.seat is None and len(table.dealer.cards) == 2:
            yield from turn_hole_card()
        who = dealer
        if entry.seat is not None:
            who = wording.hand_name(names[entry.seat], entry.hand, len(table.seats[entry.seat]))
        state = table.show(table.apply(entry))
        if isinstance(entry, Played):
            yield Step(who, str(wording.MOVES[entry.move]), None, False, state)
        else:
            down = entry.seat is None and state.dealer.cards[-1] is None
            yield Step(who, _("face down") if down else "", entry.card, True, state)
    yield from turn_hole_card()
    yield Step(_("Result"), "", None, False, game.show_cards())
