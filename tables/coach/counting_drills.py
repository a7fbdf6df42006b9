"""The questions of the three counting drills. The same `Random` deals the same question."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import ceil, floor
from random import Random
from typing import NamedTuple

from tables.engine import Card, Move, Rules
from tables.engine.cards import NEW_DECK

from .chart import Row
from .counting import DECK, running_count, tag
from .drills import unsplit
from .indices import MAIN_INDICES, Index
from .review import Situation
from .strategy import Strategy

_ONE_OF_EACH_RANK = sorted((c for c in NEW_DECK if c.suit == "S"), key=lambda card: card.value)


class Grade(NamedTuple):
    right: bool
    found: bool | None = None  # Whether the index play was made. None if it is the chart's move.


class RunningQuestion(NamedTuple):
    cards: Sequence[Card]

    def grade(self, answer: str) -> Grade:
        return Grade(float(answer) == running_count(self.cards))


class TrueQuestion(NamedTuple):
    size: int  # Of the shoe, in cards.
    discarded: int
    running: int

    @property
    def decks_left(self) -> float:
        return (self.size - self.discarded) / DECK

    @property
    def exact(self) -> float:
        return self.running / self.decks_left

    @property
    def slack(self) -> int:
        """By how many cards the tray may be misjudged: half a deck in a shoe of six."""
        return round(self.size / 12)

    @property
    def accepted(self) -> tuple[int, int]:
        """The lowest and the highest right answer: the tray misjudged, and then any rounding.

        >>> TrueQuestion(size=312, discarded=104, running=12).accepted
        (2, 4)
        """
        left = self.size - self.discarded
        ends = [self.running * DECK / (left + error) for error in (-self.slack, self.slack)]
        return floor(min(ends)), ceil(max(ends))

    def grade(self, answer: str) -> Grade:
        low, high = self.accepted
        return Grade(low <= float(answer) <= high)


class IndexQuestion(NamedTuple):
    situation: Situation
    deciding: Index

    @property
    def play(self) -> Move:
        return self.deciding.play(self.situation.true_count)

    def grade(self, answer: str) -> Grade:
        """The chart's move is right at any count, so only `found` tells who knows the index."""
        move = Move(answer)
        _best, cost = self.situation.judge(move)
        leaves_chart = self.play is not self.situation.chart_move
        return Grade(not cost, move is self.play if leaves_chart else None)


Question = RunningQuestion | TrueQuestion | IndexQuestion


def deal_running(rules: Rules, number: int, random: Random) -> RunningQuestion:
    return RunningQuestion(random.sample([*NEW_DECK] * rules.decks, number))


def deal_true(rules: Rules, random: Random) -> TrueQuestion:
    """A count far enough from 0 to need the division."""
    size = rules.shoe_size
    discarded = random.randint(size // 6, min(rules.cut_card, size * 3 // 4))
    questions = [TrueQuestion(size, discarded, running) for running in range(-20, 21)]
    return random.choice([each for each in questions if 1.5 <= abs(each.exact) <= 6])


def deal_index(rules: Rules, strategy: Strategy, random: Random) -> IndexQuestion:
    """One of the main indices or insurance, at a count a little above or below it."""
    indices = [
        index
        for place, index in enumerate(strategy.indices)
        if place < MAIN_INDICES or index.shape == "insurance"
    ]
    random.shuffle(indices)
    return next(
        IndexQuestion(situation, index)
        for index in indices
        for situation in _situations(rules, strategy, index, random)
        # Another index may come first, as surrender does before a split.
        if situation.index_move is index.play(situation.true_count)
    )


def _situations(
    rules: Rules, strategy: Strategy, index: Index, random: Random
) -> Iterator[Situation]:
    """With two cards, and then with three, which can neither surrender nor double."""
    true_count = index.true_count + random.choice((-3, -2, -1, 0, 1, 2))
    for size in (2, 3):
        hands = [
            hand
            for hand in combinations_with_replacement(_ONE_OF_EACH_RANK, size)
            if _is_in_row(rules, hand, (index.shape, index.total))
        ]
        if not hands:
            continue
        shoe = random.sample([*NEW_DECK] * rules.decks, rules.shoe_size)
        cards = [_take(shoe, card.value) for card in random.choice(hands)]
        upcard = _take(shoe, index.against)
        if index.shape == "insurance":
            situation = Situation(rules, cards, upcard, frozenset({Move.INSURE, Move.DECLINE}))
        else:
            situation = unsplit(rules, cards, upcard)
        yield situation._replace(
            seen=_discards(shoe, [*cards, upcard], true_count), strategy=strategy
        )


def _is_in_row(rules: Rules, cards: Sequence[Card], row: Row) -> bool:
    hand = rules.hand(cards)
    if row[0] == "insurance":
        return hand.value < 21
    if len(cards) == 2 and cards[0].value == cards[1].value:
        return row == ("pair", cards[0].value)
    return row == ("soft" if hand.soft else "hard", hand.value)


def _take(shoe: list[Card], value: int) -> Card:
    card = next(card for card in shoe if card.value == value)
    shoe.remove(card)
    return card


def _discards(shoe: Sequence[Card], face_up: Sequence[Card], true_count: int) -> list[Card]:
    """About a third of the shoe, chosen to bring the true count near this one."""
    low, neutral, high = ([card for card in shoe if tag(card) == each] for each in (1, 0, -1))
    running = round(true_count * len(shoe) * 2 / 3 / DECK) - running_count(face_up)
    highs = max((len(low + high) // 3 - running) // 2, -running, 0)
    return [*low[: highs + running], *neutral[: len(neutral) // 3], *high[:highs]]
