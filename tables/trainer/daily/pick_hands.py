"""Picking a day's ten hands: varied, each with one clear answer, the closest decisions last."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

from tables.coach.drills import unsplit
from tables.coach.learning import is_obvious
from tables.coach.review import Situation
from tables.engine import Card, Move
from tables.models.daily import RULES

RANKS = "23456789TA"
USUAL_REPEATS = 3  # A move is the answer more often only if no other hand fits.


class Level(NamedTuple):
    """A margin is how much the best move beats the next by, per unit bet."""

    least_margin: float
    most_margin: float
    shapes: tuple[str, ...]


LEVELS = (
    Level(0.12, 0.40, ("hard", "soft", "pair")),
    Level(0.05, 0.12, ("hard", "hard", "soft", "pair")),
    Level(0.01, 0.05, ("hard", "soft", "pair")),
)


class Candidate(NamedTuple):
    margin: float
    ranks: str  # The hand, then the upcard.
    shape: str
    total: int
    answer: Move


def pick_hands(random: Random) -> list[str]:
    """Picks a day's hands, with no row of the chart twice.

    Each is a hand and then the upcard, such as "TS 6H 9D".
    """
    places = [(level, shape) for level in LEVELS for shape in level.shapes]
    random.shuffle(places)
    picked: list[Candidate] = []
    for level, shape in places:
        taken = {each.total for each in picked if each.shape == shape}
        fitting = [
            each
            for each in _candidates()
            if each.shape == shape
            and each.total not in taken
            and level.least_margin <= each.margin < level.most_margin
        ]
        answers = Counter(each.answer for each in picked)
        fresh = [each for each in fitting if answers[each.answer] < USUAL_REPEATS] or fitting
        # The answer first, or the many ways to hit would crowd the other moves out.
        answer = random.choice(sorted({each.answer for each in fresh}))
        picked.append(random.choice([each for each in fresh if each.answer is answer]))
    return [_as_cards(each.ranks, random) for each in sorted(picked, reverse=True)]


def margin(situation: Situation) -> float:
    best, second, *_rest = situation.values().values()
    return best - second


@cache
def _candidates() -> list[Candidate]:
    """Two cards whose best move is also the chart's, but no totals that nobody gets wrong."""
    found = []
    for first, second in combinations_with_replacement(RANKS, 2):
        cards = [Card.from_code(f"{first}S"), Card.from_code(f"{second}H")]
        if RULES.hand(cards).value == 21:
            continue
        for upcard in RANKS:
            situation = unsplit(RULES, cards, Card.from_code(f"{upcard}D"))
            shape, total = situation.shape
            answer = situation.chart_move
            if not is_obvious(situation.spot) and answer is situation.best:
                ranks = first + second + upcard
                found.append(Candidate(margin(situation), ranks, shape, total, answer))
    return found


def _as_cards(ranks: str, random: Random) -> str:
    ranks = "".join(random.sample(ranks[:2], 2)) + ranks[2]
    faces = [random.choice("TJQK") if rank == "T" else rank for rank in ranks]
    if ranks[0] == ranks[1]:  # So that a pair looks like one.
        faces[1] = faces[0]
    return " ".join(face + suit for face, suit in zip(faces, random.sample("SHDC", 3), strict=True))
