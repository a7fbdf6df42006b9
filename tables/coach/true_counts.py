"""How often a round begins at each true count, from the hypergeometric law."""

from functools import lru_cache
from math import comb, exp, factorial
from typing import NamedTuple

import numpy as np

from .counting import DECK, TAGGED_CARDS
from .hands import Floats

DRAWN_A_HAND = 0.7  # Cards besides the first two, on average. The dealer's hand is much the same.
RAREST = 1e-9  # Rarer pairs of depth and running count are left out.


class RoundStarts(NamedTuple):
    """The ways in which a round can begin, as arrays of the same length."""

    shares: Floats  # Of all rounds.
    true_counts: Floats
    decks_left: Floats


@lru_cache(maxsize=32)
def round_starts(decks: int, cut_card: int, players: int) -> RoundStarts:
    depths = _depths(cut_card, hands=players + 1)
    running, chances = _running_counts(decks, cut_card)
    shares = chances * (depths / depths.sum())[:, None]
    depth, count = np.nonzero(shares > RAREST)
    unseen = DECK * decks - depth
    return RoundStarts(shares[depth, count], running[count] * DECK / unseen, unseen / DECK)


def _depths(cut_card: int, hands: int) -> Floats:
    """For each number of cards dealt, the chance that a round of the shoe begins just there."""
    mean = DRAWN_A_HAND * hands
    drawn = [exp(-mean) * mean**cards / factorial(cards) for cards in range(25)]
    starts = np.zeros(cut_card + 2 * hands + len(drawn))
    starts[0] = 1
    for depth in range(cut_card):
        dealt = depth + 2 * hands
        starts[dealt : dealt + len(drawn)] += starts[depth] * np.array(drawn)
    return starts[:cut_card]


def _running_counts(decks: int, cut_card: int) -> tuple[Floats, Floats]:
    """The running counts, and the chance of each for each number of cards dealt."""
    each, neutral = TAGGED_CARDS // 2 * decks, (DECK - TAGGED_CARDS) * decks
    low, high = np.indices((each + 1, each + 1))
    ways = np.zeros((2 * each + 1, 2 * each + 1))  # By the number of tagged cards, and the count.
    ways[low + high, low - high + each] = np.outer(_ways(each), _ways(each))
    filled_up = np.zeros((2 * each + 1 + neutral, 2 * each + 1))  # By depth, and tagged cards.
    for tagged in range(2 * each + 1):
        filled_up[tagged : tagged + neutral + 1, tagged] = _ways(neutral)
    chances = filled_up[:cut_card] @ ways
    return np.arange(-each, each + 1.0), chances / chances.sum(axis=1, keepdims=True)


@lru_cache(maxsize=16)
def _ways(cards: int) -> Floats:
    """To choose 0, 1, 2 and so on of these cards."""
    return np.array([float(comb(cards, chosen)) for chosen in range(cards + 1)])
