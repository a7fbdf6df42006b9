"""The coach's answers, per unit of the first bet.

`seen` are the cards known to be out of the shoe, besides the hand and the upcard. Suits do not
matter, and nor does which card a ten is.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import isfinite
from typing import Literal, NamedTuple

from tables.engine import Card, Move, Rules
from tables.engine.cards import NEW_PACKS, PACKS

from .analysis import Analysis, analyse, is_always_kept, pairs_to_split, without_penetration
from .hands import ACE, TEN, Ints, counts_of, key_of, kind_of, shoe_of
from .shoe import might_run_out, peek_must_find_blackjack

Kinds = tuple[int, ...]
Counts = tuple[int, ...]  # By kind.
DealerTotal = int | Literal["blackjack"]


class ImpossibleHand(ValueError):
    """No player can face this hand under these rules. Pages word it from `code` and `details`."""

    def __init__(
        self,
        message: str,
        code: Literal["no_such_rank", "too_many", "too_few", "bust"] | None = None,
        **details: int | str,
    ) -> None:
        super().__init__(message)
        self.code, self.details = code, details


class Odds(NamedTuple):
    values: tuple[tuple[Move, float], ...]
    bust: float  # With one more card.
    dealer_bust: float  # If the player stands,
    dealer_totals: tuple[tuple[DealerTotal, float], ...]  # and the dealer's other endings.
    counts_discards: bool  # The cards might run out, so these are the odds of a full shoe.


def move_values(
    rules: Rules, cards: Sequence[Card], upcard: Card, seen: Sequence[Card] = ()
) -> dict[Move, float]:
    """The value of each move of an unsplit hand, given that the peek, if any, found no blackjack.

    >>> from tables.engine import PRESETS
    >>> hand = [Card.from_code("TS"), Card.from_code("6H")]
    >>> values = move_values(PRESETS["casino"], hand, Card.from_code("TD"))
    >>> {move.value: round(value, 4) for move, value in values.items()}
    {'stand': -0.541, 'hit': -0.5347, 'double': -1.0694, 'surrender': -0.5}
    """
    return dict(odds(rules, cards, upcard, seen).values)


def insurance_value(rules: Rules, cards: Sequence[Card], seen: Sequence[Card] = ()) -> float:
    """The value of insuring, for half the bet, against an ace. Declining is worth 0."""
    return 1.5 * blackjack_chance(rules, cards, seen) - 0.5


def expected_return(rules: Rules, seen: Sequence[Card] = ()) -> float:
    """The value of a round under best play, never insuring. The house edge is its negative.

    If the cards might run out in the round, the discards are counted in.
    """
    rules = without_penetration(rules)
    return _part_dealt_return(rules, _counts(rules, seen)) if seen else _return(rules)


def blackjack_chance(rules: Rules, cards: Sequence[Card], seen: Sequence[Card] = ()) -> float:
    """That the dealer's ace is joined by a ten."""
    in_play, discards = counts_of([*_kinds(rules, cards), ACE]), _counts(rules, seen)
    unseen = _shoe_without(rules, in_play + discards)
    # A hole card has been dealt already, but any other second card comes after the player's.
    if not unseen.any() or (not rules.has_hole_card and might_run_out(rules, unseen + in_play, [])):
        unseen += discards
    return float(unseen[TEN] / max(unseen.sum(), 1))


def odds(rules: Rules, cards: Sequence[Card], upcard: Card, seen: Sequence[Card] = ()) -> Odds:
    rules = without_penetration(rules)
    hand, (up,) = _kinds(rules, cards), _kinds(rules, [upcard])
    if seen:
        return _part_dealt_odds(rules, hand, up, _counts(rules, seen))
    return _odds(rules, hand, up)


def check_ranks(rules: Rules, cards: Sequence[Card]) -> None:
    """Refuses typed cards with more of a rank than the game has, such as five kings from one deck.

    The odds count only cards of equal value. A ten is left to them, as it stands for any such card.
    """
    for rank, count in Counter(card.rank for card in cards).items():
        limit = rules.decks * sum(card.rank == rank for card in NEW_PACKS[rules.pack])
        if rank != "T" and 0 < limit < count:
            raise _too_many(rank, count, limit)


def card_of(rules: Rules, kind: int) -> Card:
    return next(card for card in NEW_PACKS[rules.pack] if kind_of(rules, card) == kind)


# Part-dealt shoes rarely come twice. They have caches of their own, so they evict no full shoe.
@lru_cache(maxsize=1024)
def _return(rules: Rules) -> float:
    return analyse(rules).expected_return()


@lru_cache(maxsize=1024)
def _part_dealt_return(rules: Rules, seen: Counts) -> float:
    shoe = _shoe_without(rules, seen)
    if might_run_out(rules, shoe, pairs_to_split(rules)):
        return _return(rules)
    return Analysis(rules, shoe).expected_return()


@lru_cache(maxsize=8192)
def _odds(rules: Rules, hand: Kinds, up: int) -> Odds:
    _shoe_without(rules, counts_of([*hand, up]))
    _check_hand(rules, hand)
    if is_always_kept(rules):
        return _read_odds(analyse(rules), hand, column=up)
    # Players make many games, and a move at one of them must not wait for a whole analysis.
    return _read_odds(Analysis(rules, hand=hand, upcard=up), hand, column=0)


@lru_cache(maxsize=4096)
def _part_dealt_odds(rules: Rules, hand: Kinds, up: int, seen: Counts) -> Odds:
    in_play = counts_of([*hand, up])
    unseen = _shoe_without(rules, in_play + seen)
    _check_hand(rules, hand)
    shoe, pairs = unseen + in_play, pairs_to_split(rules, hand)
    if might_run_out(rules, shoe, pairs) or peek_must_find_blackjack(rules, unseen, up):
        full_shoe = Analysis(rules, hand=hand, upcard=up)
        return _read_odds(full_shoe, hand, column=0)._replace(counts_discards=True)
    return _read_odds(Analysis(rules, shoe, hand=hand, upcard=up), hand, column=0)


def _read_odds(analysis: Analysis, hand: Kinds, column: int) -> Odds:
    rules, row = analysis.rules, analysis.hands.row[key_of(hand)]
    at_stake = float(analysis.at_stake[row, column])
    values = tuple(
        (move, float(net[column]) / at_stake)
        for move, net in analysis.joint_values(row).items()
        if isfinite(net[column])
    )
    not_bust = [after for after in analysis.hands.after[row] if after]
    safe = float(analysis.at_stake[not_bust, column].sum()) / at_stake
    live = float(analysis.endings.live[row, column]) / at_stake
    stands = (analysis.endings.stands[:, row, column] / at_stake).tolist()
    totals: list[tuple[DealerTotal, float]] = list(enumerate(stands, rules.dealer_stands_on))
    if rules.no_hole_card:
        totals.append(("blackjack", 1 - live))
    return Odds(
        values,
        bust=max(0.0, 1 - safe),
        dealer_bust=max(0.0, live - sum(stands)),
        dealer_totals=tuple(totals),
        counts_discards=False,
    )


def _kinds(rules: Rules, cards: Sequence[Card]) -> Kinds:
    for card in cards:
        if card.rank not in PACKS[rules.pack]:
            message = f"This game's pack has no {card.rank}."
            raise ImpossibleHand(message, "no_such_rank", rank=card.rank)
    return tuple(sorted(kind_of(rules, card) for card in cards))


def _counts(rules: Rules, cards: Sequence[Card]) -> Counts:
    return tuple(counts_of(_kinds(rules, cards)).tolist())


def _shoe_without(rules: Rules, out: Ints | Counts) -> Ints:
    shoe = shoe_of(rules)
    for kind, (count, limit) in enumerate(zip(map(int, out), map(int, shoe), strict=True)):
        if count > limit:
            raise _too_many(card_of(rules, kind).rank, count, limit)
    return shoe - out


def _too_many(rank: str, count: int, limit: int) -> ImpossibleHand:
    message = f"In all, that takes {count} cards of rank {rank}, and this game has only {limit}."
    return ImpossibleHand(message, "too_many", rank=rank, count=count, limit=limit)


def _check_hand(rules: Rules, kinds: Kinds) -> None:
    if len(kinds) < rules.first_cards:
        least = "two cards" if rules.first_cards == 2 else "one card"
        message = f"A hand in this game has at least {least}."
        raise ImpossibleHand(message, "too_few", least=rules.first_cards)
    if (hand := rules.hand(card_of(rules, kind) for kind in kinds)).bust:
        message = f"That hand is bust with {hand.value}, so it has no move."
        raise ImpossibleHand(message, "bust", total=hand.value)
