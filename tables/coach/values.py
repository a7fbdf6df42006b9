"""The coach's answers, per unit of the first bet."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import isfinite
from typing import NamedTuple

from tables.engine import Card, Move, Rules
from tables.engine.cards import NEW_PACKS, PACKS

from .analysis import analyse
from .hands import ACE, TEN, key_of, kind_of, shoe_of


class ImpossibleHand(ValueError):
    """No player can face this hand under these rules."""


class Odds(NamedTuple):
    values: tuple[tuple[Move, float], ...]
    bust: float  # With one more card.
    dealer_bust: float  # If the player stands.


def move_values(rules: Rules, cards: Sequence[Card], upcard: Card) -> dict[Move, float]:
    """The value of each move of an unsplit hand, given that the peek, if any, found no blackjack.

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
    kinds = [kind_of(rules, card) for card in cards]
    _check_shoe(rules, [*kinds, ACE])
    return (16 * rules.decks - kinds.count(TEN)) / (52 * rules.decks - len(cards) - 1)


def odds(rules: Rules, cards: Sequence[Card], upcard: Card) -> Odds:
    for card in (*cards, upcard):
        if card.rank not in PACKS[rules.pack]:
            raise ImpossibleHand(f"This game's pack has no {card.rank}.")
    kinds = sorted(kind_of(rules, card) for card in cards)
    return _odds(rules, tuple(kinds), kind_of(rules, upcard))


def card_of(rules: Rules, kind: int) -> Card:
    return next(card for card in NEW_PACKS[rules.pack] if kind_of(rules, card) == kind)


@lru_cache(maxsize=8192)
def _odds(rules: Rules, kinds: tuple[int, ...], up: int) -> Odds:
    _check_shoe(rules, [*kinds, up])
    if len(kinds) < rules.first_cards:
        least = "two cards" if rules.first_cards == 2 else "one card"
        raise ImpossibleHand(f"A hand in this game has at least {least}.")
    if (hand := rules.hand(card_of(rules, kind) for kind in kinds)).bust:
        raise ImpossibleHand(f"That hand is bust with {hand.value}, so it has no move.")
    analysis = analyse(rules)
    row = analysis.hands.row[key_of(kinds)]
    at_stake = float(analysis.at_stake[row, up])
    values = tuple(
        (move, float(net[up]) / at_stake)
        for move, net in analysis.joint_values(row).items()
        if isfinite(net[up])
    )
    safe = sum(float(analysis.at_stake[after, up]) for after in analysis.hands.after[row] if after)
    return Odds(
        values, max(0.0, 1 - safe / at_stake), float(analysis.dealer_busts[row, up]) / at_stake
    )


def _check_shoe(rules: Rules, kinds: Sequence[int]) -> None:
    shoe = shoe_of(rules)
    for kind, count in Counter(kinds).items():
        if count > shoe[kind]:
            raise ImpossibleHand(
                f"With the upcard, that takes {count} cards of rank {card_of(rules, kind).rank}, "
                f"and this game has only {shoe[kind]}."
            )
