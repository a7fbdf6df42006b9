"""What a bot decides from: only what a person in its seat sees."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tables.coach.review import others_seen
from tables.engine import Card, Game, Move, Rules
from tables.engine.shoe import cards_shown


@dataclass(frozen=True, kw_only=True)
class View:
    """Money is in cents. Before the deal there are no cards, no upcard and no moves."""

    rules: Rules
    min_bet: int
    max_bet: int
    balance: int
    cards: Sequence[Card] = ()  # The hand to play.
    total: int = 0
    soft: bool = False
    upcard: Card | None = None
    moves: Sequence[Move] = ()  # The legal ones that the balance allows.
    seen: Sequence[Card] = ()  # Every other card shown since the last shuffle.


def view_of_turn(before_deal: View, game: Game, bet: int) -> View:
    """Adds what the seat to move sees of `game`. `bet` is that seat's first bet."""
    assert game.turn is not None
    hand, upcard = game.players[game.turn].hand, game.dealer.hand.cards[0]
    shown, legal = cards_shown(game), game.legal_moves()
    for card in (*hand.cards, upcard):
        shown.remove(card)
    seen = others_seen(game, hand.cards, before_deal.seen) if game.rules.has_shoe else shown
    return replace(
        before_deal,
        cards=tuple(hand.cards),
        total=hand.value,
        soft=hand.soft,
        upcard=upcard,
        moves=tuple(
            move for move in Move if move in legal and move.cost(bet) <= before_deal.balance
        ),
        seen=tuple(seen),
    )
