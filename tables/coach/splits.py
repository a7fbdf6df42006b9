"""The value of splitting, when each hand is played as the same cards unsplit and is resplit
whenever allowed.

With that strategy fixed, the other hands matter to one hand only through their second cards: a
pair card (P), which splits again, or not (N). And "an N" is "any card" minus "a P", so every case
is a sum of single hands played with 0 to 4 more pair cards out of the shoe.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from tables.engine import Rules

from .dealer import Dealer, Endings
from .hands import ACE, KINDS, ONE, Floats, Hands, Mask, key_of, keys_of


class Strategy(NamedTuple):
    hits: Mask
    doubles: Mask


def _weights(max_hands: int) -> Floats:
    """How often a single hand counts: by further pair cards out, and by own second card N or P."""
    weights = np.zeros((2 * max_hands - 3 if max_hands > 2 else 1, 2))

    def count(hands: int, ps: int, ns: int, second: tuple[int, int]) -> None:
        for more in range(ns + 1):
            weights[ps + more] += hands * (-1) ** more * comb(ns, more) * np.array(second)

    def deal(ps: int, ns: int) -> None:
        hands = 2 + ps
        if ns < hands < max_hands:
            deal(ps + 1, ns)
            deal(ps, ns + 1)
            return
        count(ns, ps, ns - 1, (1, 0))
        if ns < hands:  # At the limit, the hands still waiting take any second card.
            count(hands - ns, ps, ns, (1, 1))

    deal(0, 0)
    return weights


def most_hands(rules: Rules, kind: int) -> int:
    """How many hands a pair of this kind can become."""
    return rules.max_hands if kind != ACE or rules.resplit_aces else min(rules.max_hands, 2)


def split_value(dealer: Dealer, hands: Hands, strategy: Strategy, kind: int) -> Floats:
    """The joint net value of splitting this pair, by upcard."""
    weights = _weights(most_hands(dealer.rules, kind))
    first = hands.after[hands.row[key_of([kind])]]  # By second card.
    doubles = strategy.doubles[first] & (kind != ACE)

    # Units at stake on each hand that stands, by upcard and by second card N or P.
    drawing = np.zeros((len(hands), len(dealer.upcards), 2))
    doubled, staked = np.zeros_like(drawing), np.zeros_like(drawing)
    for second, row in enumerate(first):
        pair = int(second == kind)
        staked[row, :, pair] = 1 + doubles[second]
        drawing[row, :, pair] = ~doubles[second]
        doubled[hands.after[row], :, pair] += 2 * doubles[second]
    doubled[0] = 0
    standing = doubled + hands.orderings(drawing, strategy.hits[..., None] & (kind != ACE))

    rows = np.flatnonzero(standing.any(axis=(1, 2)) | staked.any(axis=(1, 2)))
    more_out = 1 + np.arange(len(weights))[:, None, None]
    removed = (hands.counts[rows] + more_out * ONE[kind]).reshape(-1, KINDS)
    _, distinct, place = np.unique(keys_of(removed), return_index=True, return_inverse=True)
    dealt, live, stands = dealer.endings(removed[distinct])
    endings = Endings(dealt[place], live[place], stands[:, place])
    payout = dealer.payout(np.tile(hands.total[rows], len(weights)), endings)

    def total(units: Floats, worth: Floats) -> Floats:
        by_second_card = np.tensordot(weights.T, worth.reshape(len(weights), len(rows), -1), axes=1)
        summed: Floats = np.einsum("hus,shu->u", units[rows], by_second_card)
        return summed

    return total(standing, payout) - total(staked, dealer.at_stake(endings))
