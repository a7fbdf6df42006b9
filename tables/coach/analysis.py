"""The value of every move with every hand against every upcard, for one set of rules and one shoe.

Arrays are by hand and upcard, and hold joint probabilities times money (see `dealer`). A dealer's
blackjack pays nothing back. Dividing by `at_stake` at the end conditions on the peek, if any.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from tables.engine import PRESETS, Move, Rules

from .dealer import Dealer
from .hands import ACE, KINDS, RULE_SETS_KEPT, Floats, Hands, all_hands, counts_of, key_of, shoe_of
from .splits import Strategy, split_value

_TIE = 1e-10  # Moves this close are equal, so that rounding never chooses a split hand's play.
_may_analyse = ContextVar("may_analyse", default=True)


class NotKnownYet(Exception):
    """The answer needs an analysis, and only known ones are to be given."""


@contextmanager
def known_answers_only() -> Iterator[None]:
    """In this block, whatever is in no cache raises `NotKnownYet` in place of being worked out."""
    token = _may_analyse.set(False)
    try:
        yield
    finally:
        _may_analyse.reset(token)


def check_may_analyse() -> None:
    if not _may_analyse.get():
        raise NotKnownYet


class Analysis:
    """`shoe` counts the cards of each kind before the deal, and may be fractional. It must be
    large enough to finish the round (see `shoe.might_run_out`).

    Given `hand` or `upcard`, as kinds, it covers only what that decision needs.
    """

    def __init__(
        self,
        rules: Rules,
        shoe: ArrayLike | None = None,
        *,
        hand: Sequence[int] = (),
        upcard: int | None = None,
    ) -> None:
        check_may_analyse()
        self.rules = rules = without_penetration(rules)
        self.shoe = np.asarray(shoe_of(rules) if shoe is None else shoe, dtype=float)
        upcards = np.arange(KINDS) if upcard is None else np.array([upcard])
        pairs = pairs_to_split(rules, hand)
        self.hands = hands = _hands_needed(rules, hand[:1] if pairs else hand)
        dealer = Dealer(rules, self.shoe, upcards)
        self.endings = endings = dealer.endings(hands.counts)
        self.dealt, self.at_stake = endings.dealt, dealer.at_stake(endings)

        # What comes back, stake included: a bust is then 0, and needs no row.
        stand = dealer.payout(hands.total, endings)
        stand[0] = 0
        hit, best = np.zeros_like(stand), stand.copy()
        for level in reversed(hands.levels):
            hit[level] = best[hands.after[level].T].sum(axis=0) * (hands.total[level, None] < 21)
            best[level] = np.maximum(stand[level], hit[level])
        self.net = {Move.HIT: hit - self.at_stake, Move.STAND: stand - self.at_stake}
        self.net[Move.STAND][hands.blackjack] = (
            float(rules.blackjack_pays) * endings.live[hands.blackjack]
        )

        # Only the rows up to the last two-card hand.
        opening = slice(0, hands.levels[1].stop)
        self.net[Move.DOUBLE] = 2 * (
            stand[hands.after[opening].T].sum(axis=0) - self.at_stake[opening]
        )
        self.net[Move.SURRENDER] = -self.at_stake[opening] / 2
        if not rules.may_surrender(upcard_points=11):
            self.net[Move.SURRENDER][:, upcards == ACE] = -np.inf

        self._splits: dict[int, Floats] = {}
        if pairs:
            tie = _TIE * self.dealt
            doubles = np.zeros_like(hit, dtype=bool)
            for row in range(hands.levels[1].start, opening.stop):
                if rules.double_after_split and Move.DOUBLE in self.moves(row):
                    otherwise = best[row] - self.at_stake[row]
                    doubles[row] = self.net[Move.DOUBLE][row] > otherwise + tie[row]
            strategy = Strategy(hits=hit > stand + tie, doubles=doubles)
            for kind in pairs:
                row = hands.row[key_of([kind, kind])]
                self._splits[row] = split_value(dealer, hands, strategy, kind)

    def moves(self, row: int) -> list[Move]:
        """Those of an unsplit hand."""
        hands, rules = self.hands, self.rules
        total = int(hands.total[row])
        if total == 21:
            return [Move.STAND]
        moves = [Move.STAND, Move.HIT]
        if hands.size[row] == 2:
            moves += [Move.DOUBLE] * rules.may_double(total, bool(hands.soft[row]))
            moves += [Move.SPLIT] * (row in self._splits)
            moves += [Move.SURRENDER] * rules.surrender
        return moves

    def joint_values(self, row: int) -> dict[Move, Floats]:
        return {
            move: self._splits[row] if move is Move.SPLIT else self.net[move][row]
            for move in self.moves(row)
        }

    def first_hands(self) -> dict[int, int]:
        """The rows that a deal can give, each with its number of orders."""
        level = self.hands.levels[self.rules.first_cards - 1]
        rows = range(level.start, level.stop)
        return {row: int(np.count_nonzero(self.hands.counts[row])) for row in rows}

    def expected_return(self) -> float:
        total = 0.0
        for row, orders in self.first_hands().items():
            net = np.max(list(self.joint_values(row).values()), axis=0)
            if not self.hands.blackjack[row]:
                net -= self.dealt[row] - self.at_stake[row]
            total += orders * float(net.sum())
        return total


def pairs_to_split(rules: Rules, hand: Sequence[int] = ()) -> list[int]:
    """The kind of this hand if it can be split; before the deal, every kind that can."""
    if rules.max_hands == 1:
        return []
    return [kind for kind in range(KINDS) if not hand or list(hand) == [kind, kind]]


def _hands_needed(rules: Rules, kinds: Sequence[int]) -> Hands:
    return all_hands(rules).containing(counts_of(kinds)) if kinds else all_hands(rules)


def without_penetration(rules: Rules) -> Rules:
    """When the shoe is shuffled changes no odds, so such rules share their results."""
    return replace(rules, penetration=0) if rules.penetration else rules


class _Slot:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.analysis: Analysis | None = None


_PRESET_SLOTS = {without_penetration(rules): _Slot() for rules in PRESETS.values()}


def is_always_kept(rules: Rules) -> bool:
    """A preset's analysis stays in memory. Any other may be dropped for newer ones."""
    return without_penetration(rules) in _PRESET_SLOTS


@lru_cache(maxsize=RULE_SETS_KEPT)
def _slot(rules: Rules) -> _Slot:
    return _Slot()


def analyse(rules: Rules) -> Analysis:
    """Of a full shoe. Requests for the same rules wait for one analysis, and hold up no others."""
    rules = without_penetration(rules)
    slot = _PRESET_SLOTS.get(rules) or _slot(rules)
    with slot.lock:
        slot.analysis = slot.analysis or Analysis(rules)
        return slot.analysis
