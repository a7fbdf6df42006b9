"""Hands to practise on."""

from random import Random

from tables.engine import Card, Move, Rules
from tables.engine.cards import NEW_PACKS

from .notation import parse_cards
from .review import Situation
from .values import move_values


def drills_for(rules: Rules) -> list[str]:
    return ["hard", *["soft"] * rules.has_soft_aces, *["pair"] * (rules.max_hands > 1)]


def unsplit(rules: Rules, cards: list[Card], upcard: Card) -> Situation:
    return Situation(rules, cards, upcard, frozenset(move_values(rules, cards, upcard)))


def parse_drill(rules: Rules, typed: str) -> Situation:
    """A hand and then the upcard, such as "TS 6H 9D". Anything else is a ValueError."""
    *cards, upcard = parse_cards(typed)
    return unsplit(rules, cards, upcard)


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
