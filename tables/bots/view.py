"""What a bot decides from: only what a person in its seat sees."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from tables.coach.review import others_seen
from tables.engine import Card, Game, Move, Rules
from tables.engine.shoe import cards_shown

AMPLE_MONEY = 100_000_000_00  # The balance of a bot that plays with no account.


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


def to_json(view: View) -> dict[str, Any]:
    """With cards as their codes, such as "TS"."""
    return vars(view) | {
        "rules": view.rules.to_json(),
        "cards": [card.code for card in view.cards],
        "upcard": view.upcard and view.upcard.code,
        "moves": list(view.moves),
        "seen": [card.code for card in view.seen],
    }


def from_json(values: dict[str, Any]) -> View:
    """Leaves out any field that a later site may add."""
    known = {field.name: values[field.name] for field in fields(View)}
    known["rules"] = Rules.from_json(values["rules"])
    known["upcard"] = values["upcard"] and Card.from_code(values["upcard"])
    known["moves"] = tuple(map(Move, values["moves"]))
    known |= {name: tuple(map(Card.from_code, values[name])) for name in ("cards", "seen")}
    return View(**known)
