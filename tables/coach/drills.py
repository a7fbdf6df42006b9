"""Hands to practise on."""

from itertools import chain, combinations
from random import Random

from tables.engine import Card, Move, Rules
from tables.engine.cards import NEW_PACKS

from .chart import Row
from .notation import parse_cards
from .review import Situation
from .spots import Spot
from .strategy import Strategy
from .values import move_values


def drills_for(rules: Rules) -> list[str]:
    return ["hard", *["soft"] * rules.has_soft_aces, *["pair"] * (rules.max_hands > 1)]


def unsplit(rules: Rules, cards: list[Card], upcard: Card) -> Situation:
    return Situation(rules, cards, upcard, frozenset(move_values(rules, cards, upcard)))


def parse_drill(rules: Rules, typed: str) -> Situation:
    """A hand and then the upcard, such as "TS 6H 9D". Anything else is a ValueError."""
    *cards, upcard = parse_cards(typed)
    return unsplit(rules, cards, upcard)


def deal_spot(rules: Rules, strategy: Strategy, spot: Spot, random: Random) -> Situation:
    """A hand for one of `strategy.spots`. It has three cards only where two would be a pair."""
    pack = random.sample(NEW_PACKS[rules.pack], len(NEW_PACKS[rules.pack]))
    upcard = next(card for card in pack if rules.points(card) == spot.against)
    pack.remove(upcard)
    hands = chain(combinations(pack, 2), combinations(pack, 3))
    cards = next(cards for cards in hands if _row_of(rules, cards) == (spot.shape, spot.total))
    return unsplit(rules, list(cards), upcard)._replace(strategy=strategy)


def _row_of(rules: Rules, cards: tuple[Card, ...]) -> Row:
    """As `Situation.shape`, which would take an analysis for each hand that is tried."""
    if rules.max_hands > 1 and len(cards) == 2 and cards[0].value == cards[1].value:
        return "pair", cards[0].value
    hand = rules.hand(cards)
    return "soft" if hand.soft else "hard", hand.value


def deal_drill(rules: Rules, drill: str, random: Random) -> Situation:
    """Two cards of that shape. Hard totals that no one gets wrong are left out."""
    pair = random.randint(2, 11)  # Chosen first, or two pairs in three would be tens.
    while True:
        *cards, upcard = random.sample(NEW_PACKS[rules.pack], 3)
        if drill == "pair" and {card.value for card in cards} != {pair}:
            continue
        hand = rules.hand(cards)
        if hand.value >= 21 or (drill == "soft" and not hand.soft):
            continue  # Before `unsplit`, which may take an analysis.
        situation = unsplit(rules, cards, upcard)
        shape, total = situation.shape
        lowest = 8 if Move.DOUBLE in situation.options else 11
        if shape == drill and (shape != "hard" or lowest <= total <= 17):
            return situation
