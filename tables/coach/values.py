"""The coach's answers, per unit of the first bet."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tables.engine import Card, Move, Rules

from .analysis import analyse
from .hands import ACE, TEN, key_of, kind_of, shoe_of


class ImpossibleHand(ValueError):
    """No player can face this hand under these rules."""


class Odds(NamedTuple):
    values: tuple[tuple[Move, float], ...]
    bust: float  # With one more card.
    dealer_bust: float  # If the player stands.


def move_values(rules: Rules, cards: Sequence[Card], upcard: Card) -> dict[Move, float]:
    """The value of each move of an unsplit hand, given that the dealer has no blackjack.

    >>> from tables.engine import PRESETS
    >>> hand = [Card.from_code("TS"), Card.from_code("6H")]
    >>> values = move_values(PRESETS["casino"], hand, Card.from_code("TD"))
    >>> {move.value: round(value, 4) for move, value in values.items()}
    {'stand': -0.541, 'hit': -0.5347, 'double': -1.0694, 'surrender': -0.5}
    """
    return dict(odds(rules, cards, upcard).values)


def insurance_value(rules: Rules, cards: Sequence[Card]) -> float:
    """The value of insuring, for half the bet, against an ace. Declining is worth 0."""
    return 1.5 * blackjack_chance(rules, cards) - 0.5


@lru_cache(maxsize=1024)
def expected_return(rules: Rules) -> float:
    """The value of a round under best play, never insuring. The house edge is its negative."""
    return analyse(rules).expected_return()


def blackjack_chance(rules: Rules, cards: Sequence[Card]) -> float:
    """That a ten lies under the dealer's ace."""
    kinds = [kind_of(card) for card in cards]
    _check_shoe(rules, [*kinds, ACE])
    return (16 * rules.decks - kinds.count(TEN)) / (52 * rules.decks - len(cards) - 1)


def odds(rules: Rules, cards: Sequence[Card], upcard: Card) -> Odds:
    return _odds(rules, tuple(sorted(map(kind_of, cards))), kind_of(upcard))


def card_of(kind: int, suit: str = "S") -> Card:
    return Card("A23456789T"[kind], suit)


@lru_cache(maxsize=8192)
def _odds(rules: Rules, kinds: tuple[int, ...], up: int) -> Odds:
    _check_shoe(rules, [*kinds, up])
    if len(kinds) < rules.first_cards:
        least = "two cards" if rules.first_cards == 2 else "one card"
        raise ImpossibleHand(f"A hand in this game has at least {least}.")
    if (hand := rules.hand(map(card_of, kinds))).bust:
        raise ImpossibleHand(f"That hand is bust with {hand.value}, so it has no move.")
    analysis = analyse(rules)
    row = analysis.hands.row[key_of(kinds)]
    live = float(analysis.live[row, up])
    values = tuple(
        (move, float(net[up]) / live) for move, net in analysis.joint_values(row).items()
    )
    safe = sum(float(analysis.live[after, up]) for after in analysis.hands.after[row] if after)
    return Odds(values, max(0.0, 1 - safe / live), float(analysis.dealer_busts[row, up]) / live)


def _check_shoe(rules: Rules, kinds: Sequence[int]) -> None:
    shoe = shoe_of(rules)
    for kind, count in Counter(kinds).items():
        if count > shoe[kind]:
            raise ImpossibleHand(
                f"With the upcard, that takes {count} cards of rank {card_of(kind).rank}, "
                f"and this game has only {shoe[kind]}."
            )
