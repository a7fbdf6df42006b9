"""What a way of betting earns or costs, how far results scatter, and the risk of going broke.

A long run of rounds is taken as a Brownian motion, which stops when the bankroll is gone.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import erfc, exp, inf, log, pi, sqrt
from numbers import Real
from typing import NamedTuple

import numpy as np

from tables.engine import Rules
from tables.engine.rules import MAX_SEATS

from .counting import has_count
from .strategy import SCATTER_COUNTS, Strategy, basic_strategy, mean_squares_of, work_out
from .true_counts import round_starts

# These corrections to the edge are fitted to simulated shoes of one to eight decks.
FLOATING_ADVANTAGE = 0.0029  # At the same count fewer cards are better, by this / decks left.
NEIGHBOUR = 0.00034  # Another player's cards help the indices, by this / decks left.
TAIL, TAIL_SLOPE = 9, 0.15  # Beyond this count, a few indices fall far behind best play.
LARGEST = 1e18
HIGHEST_COUNT = 52  # Every card left is a high one.


@dataclass(frozen=True)
class Outlook:
    """Of one round dealt, in the unit of the bets. A round that is sat out counts as one."""

    mean: float
    deviation: float
    average_bet: float

    @property
    def n0(self) -> float:
        """The rounds after which the average gain equals one standard deviation."""
        return (self.deviation / self.mean) ** 2 if self.mean > 0 else inf

    @property
    def score(self) -> float:
        """The gain in 100 rounds with a bankroll of 10,000 and the bets scaled to suit it."""
        return 10**6 / self.n0

    def ruin(self, bankroll: float, rounds: float | None = None) -> float:
        """The chance of losing the whole bankroll: ever, or within so many rounds."""
        _check_amount("bankroll", bankroll)
        if rounds is None:
            return exp(self._log_factor(bankroll)) if self.mean > 0 else 1.0
        return self.chance_of_at_most(-bankroll, bankroll, rounds)

    def bankroll_for(self, ruin: float, rounds: float | None = None) -> float:
        """The bankroll with this chance of ruin. For ever, none is enough in a losing game."""
        _check_chance("ruin", ruin)
        if rounds is None:
            return -log(ruin) * self.deviation**2 / (2 * self.mean) if self.mean > 0 else inf
        _check_amount("rounds", rounds)
        most = abs(self.mean) * rounds + 9 * self.deviation * sqrt(rounds)
        return _first(lambda bankroll: self.ruin(bankroll, rounds) <= ruin, 0, most)

    def chance_of_at_most(self, result: float, bankroll: float, rounds: float) -> float:
        """That the rounds end with this result or a worse one, if play stops at ruin."""
        _check_trip(bankroll, rounds)
        return self._at_most(result, bankroll, rounds) if result >= -bankroll else 0.0

    def _at_most(self, result: float, bankroll: float, rounds: float) -> float:
        if not rounds:
            return float(result >= 0)
        drift, scatter = self.mean * rounds, self.deviation * sqrt(rounds)
        mirrored = (drift - 2 * bankroll - result) / scatter
        back_from_ruin = exp(min(self._log_factor(bankroll) + _log_normal(mirrored), 0))
        return min(_normal((result - drift) / scatter) + back_from_ruin, 1.0)

    def quantile(self, share: float, bankroll: float, rounds: float) -> float:
        """The result that this share of all trips stay at or below."""
        _check_chance("share", share)
        _check_trip(bankroll, rounds)
        most = max(self.mean * rounds, 0) + 9 * self.deviation * sqrt(rounds)
        return _first(
            lambda result: self._at_most(result, bankroll, rounds) >= share, -bankroll, most
        )

    def average_result(self, bankroll: float, rounds: float) -> float:
        """The mean times the rounds, less what is never played because the money has run out."""
        _check_trip(bankroll, rounds)
        if not rounds:
            return 0.0
        drift, scatter = self.mean * rounds, self.deviation * sqrt(rounds)
        mirrored = exp(
            min(self._log_factor(bankroll) + _log_normal((drift - bankroll) / scatter), 0)
        )
        left = (bankroll + drift) * _normal((bankroll + drift) / scatter)
        return left + (bankroll - drift) * mirrored - bankroll

    def with_mistakes(self, cost: float) -> "Outlook":
        """If mistakes cost this much for each unit bet."""
        return replace(self, mean=self.mean - cost * self.average_bet)

    def _log_factor(self, bankroll: float) -> float:
        """As a logarithm, since the factor overflows for a losing game and a large bankroll."""
        return -2 * self.mean * bankroll / self.deviation**2


def _first(holds: Callable[[float], bool], low: float, high: float) -> float:
    """The lowest number for which this holds, by halving. It holds for all above that."""
    if holds(low):
        return low
    for _halving in range(40):
        middle = (low + high) / 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


def _normal(z: float) -> float:
    return erfc(-z / sqrt(2)) / 2


def _log_normal(z: float) -> float:
    """Far out, where `_normal` would round to 0, it takes the first terms of its series."""
    return log(_normal(z)) if z > -30 else -z * z / 2 - log(-z * sqrt(2 * pi)) - 1 / (z * z)


class CountRow(NamedTuple):
    """All the rounds that begin at one true count, rounded down."""

    share: float
    edge: float
    mean_square: float


def outlook(
    rules: Rules, bets: Mapping[int, float], players: int = 1, *, strategy: Strategy | None = None
) -> Outlook:
    """The outlook of these bets, each from its true count up. The lowest also holds below.

    A bet of 0 sits the round out. With a single bet, nobody counts. `players` includes one's own
    seat. The game's stored `strategy` saves the seconds that it takes to work one out.
    """
    _check(rules, bets, players)
    if len(bets) > 1:
        return outlook_from(count_rows(rules, strategy or work_out(rules), players), bets)
    (bet,), strategy = bets.values(), strategy or basic_strategy(rules)
    edge, square = strategy.expected_return, _mean_squares(rules, strategy)[0]
    return Outlook(bet * edge, bet * sqrt(square - edge**2), bet)


def outlook_from(rows: Mapping[int, CountRow], bets: Mapping[int, float]) -> Outlook:
    mean = square = average_bet = 0.0
    for count, row in rows.items():
        bet = bet_at(bets, count)
        mean += row.share * bet * row.edge
        square += row.share * bet**2 * row.mean_square
        average_bet += row.share * bet
    if not average_bet:
        raise ValueError("bets sits out every true count that this shoe reaches.")
    return Outlook(mean, sqrt(square - mean**2), average_bet)


def bet_at(bets: Mapping[int, float], true_count: int) -> float:
    return bets[max((count for count in bets if count <= true_count), default=min(bets))]


def count_rows(rules: Rules, strategy: Strategy, players: int) -> dict[int, CountRow]:
    starts = round_starts(rules.decks, rules.cut_card, players)
    within = np.clip(starts.true_counts, -TAIL, TAIL)
    edges = strategy.edges_at(within + (starts.true_counts - within) * TAIL_SLOPE)
    edges += FLOATING_ADVANTAGE * (1 / starts.decks_left - 1 / rules.decks)
    edges += NEIGHBOUR * (players - 1) / starts.decks_left
    places = np.floor(starts.true_counts).astype(int) + HIGHEST_COUNT
    shares, gains = np.bincount(places, starts.shares), np.bincount(places, starts.shares * edges)
    counts = np.arange(len(shares)) - HIGHEST_COUNT
    squares = np.interp(counts, SCATTER_COUNTS, _mean_squares(rules, strategy))
    return {
        int(count): CountRow(float(share), float(gain / share), float(square))
        for count, share, gain, square in zip(counts, shares, gains, squares, strict=True)
        if share
    }


def _mean_squares(rules: Rules, strategy: Strategy) -> Sequence[float]:
    return strategy.mean_squares or _worked_out_squares(rules)


@lru_cache(maxsize=64)
def _worked_out_squares(rules: Rules) -> Sequence[float]:
    """For a strategy that has none: a flat bettor's, or one that an earlier release stored."""
    return mean_squares_of(rules, basic_strategy(rules))


def _check(rules: Rules, bets: Mapping[int, float], players: int) -> None:
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules, such as PRESETS['shoe'], not {rules!r}.")
    if not (isinstance(players, int) and 1 <= players <= MAX_SEATS):
        raise ValueError(f"players must be a whole number from 1 to {MAX_SEATS}, not {players!r}.")
    if not (isinstance(bets, Mapping) and bets and all(isinstance(each, int) for each in bets)):
        raise ValueError(
            f"bets must map whole true counts to bets, as {{0: 1, 2: 4}} does, not {bets!r}."
        )
    for count, bet in bets.items():
        _check_amount(f"bets[{count}]", bet)
    if max(bets.values()) < 1 / LARGEST:
        raise ValueError("bets must have a bet above 0.")
    if len(bets) > 1 and not has_count(rules):
        raise ValueError("bets must have a single bet: only blackjack from a shoe has a count.")


def _check_trip(bankroll: float, rounds: float) -> None:
    _check_amount("bankroll", bankroll)
    _check_amount("rounds", rounds)


def _check_chance(name: str, value: float) -> None:
    if not (isinstance(value, Real) and 0 < value < 1):
        raise ValueError(f"{name} must be a chance between 0 and 1, such as 0.05, not {value!r}.")


def _check_amount(name: str, value: float) -> None:
    if not (isinstance(value, Real) and 0 <= value <= LARGEST):
        raise ValueError(f"{name} must be a number from 0 to {LARGEST:.0e}, not {value!r}.")
