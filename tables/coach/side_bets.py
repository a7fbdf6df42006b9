"""The exact house edge of three side bets, by counting the ways in which each hand is dealt."""

from collections.abc import Callable, Sequence
from math import comb
from numbers import Real
from typing import NamedTuple

from tables.engine.rules import CHOICES

HIGHEST_PAY = 100_000


def _perfect_pairs(decks: int) -> list[float]:
    """Identical, same colour, mixed. The first card can be any."""
    return [matching / (52 * decks - 1) for matching in (decks - 1, decks, 2 * decks)]


def _twenty_one_plus_three(decks: int) -> list[float]:
    """Suited trips, straight flush, trips, straight, flush: of the two cards and the upcard."""
    runs = 12  # From A-2-3 to Q-K-A.
    suited_trips, straight_flush = 52 * comb(decks, 3), runs * 4 * decks**3
    trips = 13 * comb(4 * decks, 3) - suited_trips
    straight = runs * (4 * decks) ** 3 - straight_flush
    flush = 4 * comb(13 * decks, 3) - straight_flush - suited_trips
    hands = (suited_trips, straight_flush, trips, straight, flush)
    return [ways / comb(52 * decks, 3) for ways in hands]


def _lucky_ladies(decks: int) -> list[float]:
    """Two queens of hearts with and without a dealer's blackjack; identical, suited and any 20."""
    queens = comb(decks, 2)
    blackjack = 4 * decks * (16 * decks - 2) / comb(52 * decks - 2, 2)
    identical = 15 * comb(decks, 2)
    suited = 4 * (comb(4, 2) + 1) * decks**2  # Two different tens, or an ace and a nine.
    others = comb(16 * decks, 2) + (4 * decks) ** 2 - queens - identical - suited
    hands = (queens * blackjack, queens * (1 - blackjack), identical, suited, others)
    return [ways / comb(52 * decks, 2) for ways in hands]


class SideBet(NamedTuple):
    title: str
    chances: Callable[[int], list[float]]  # For so many decks, from the best hand down.
    usual_pays: tuple[tuple[int, ...], ...]


SIDE_BETS = {
    "perfect-pairs": SideBet("Perfect Pairs", _perfect_pairs, ((25, 12, 6), (30, 10, 5))),
    "21+3": SideBet("21+3", _twenty_one_plus_three, ((100, 40, 30, 10, 5), (9, 9, 9, 9, 9))),
    "lucky-ladies": SideBet(
        "Lucky Ladies", _lucky_ladies, ((1000, 125, 19, 9, 4), (1000, 200, 25, 10, 4))
    ),
}


def side_bet_edge(bet: str, decks: int, pays: Sequence[float] | None = None) -> float:
    """The house edge from a full shoe. `pays` are to 1, from the best hand down.

    >>> round(side_bet_edge("perfect-pairs", decks=6, pays=(25, 12, 6)), 6)
    0.061093
    """
    if not isinstance(bet, str) or bet not in SIDE_BETS:
        raise ValueError(f"bet must be one of {', '.join(SIDE_BETS)}, not {bet!r}.")
    if not isinstance(decks, int) or decks not in CHOICES["decks"]:
        raise ValueError(f"decks must be a whole number from 1 to 8, not {decks!r}.")
    chances = SIDE_BETS[bet].chances(decks)
    pays = SIDE_BETS[bet].usual_pays[0] if pays is None else pays
    if not (isinstance(pays, Sequence) and len(pays) == len(chances) and all(map(_is_pay, pays))):
        raise ValueError(
            f"pays for {bet} must be {len(chances)} numbers from 0 to {HIGHEST_PAY}, not {pays!r}."
        )
    return 1 - sum(chance * (pay + 1) for chance, pay in zip(chances, pays, strict=True))


def _is_pay(pay: float) -> bool:
    return isinstance(pay, Real) and 0 <= pay <= HIGHEST_PAY
