"""The calculator's cards and keys, and the addresses that lead to it."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from tables.coach.notation import count_by_rank
from tables.coach.question import PLACES, Place, Question
from tables.coach.review import Situation
from tables.engine import Card, Rules
from tables.engine.cards import PACKS
from tables.engine.visible import VisibleHand
from tables.felt import wording
from tables.models import HouseRules

MOST_SEEN_ONE_BY_ONE = 8


class Rank(NamedTuple):
    code: str
    label: str
    name: str
    copies: int


class Board(NamedTuple):
    question: Question
    hand: list[Card]
    upcard: list[Card]
    seen: list[Card]  # Empty once they are too many, and `seen_counts` takes over.
    seen_counts: list[Rank]
    total: str
    keys: list[Rank]
    prompt: str


def board(rules: Rules, question: Question) -> Board:
    hand, seen = question.cards("hand"), question.cards("seen")
    many = len(seen) > MOST_SEEN_ONE_BY_ONE
    countable = hand and all(card.rank in PACKS[rules.pack] for card in hand)
    prompts: dict[Place, str] = {
        "hand": _("Tap your cards."),
        "upcard": _("Tap the upcard."),
        "seen": _("Tap any other cards that you have seen."),
    }
    return Board(
        question=question,
        hand=hand,
        upcard=question.cards("upcard"),
        seen=[] if many else seen,
        seen_counts=[_rank(*pair) for pair in count_by_rank(seen).items()] if many else [],
        total=wording.total(VisibleHand.of(rules.hand(hand))) if countable else "",
        keys=[_rank(rank) for rank in PACKS[rules.pack]],
        prompt=prompts[question.place],
    )


def _rank(code: str, copies: int = 0) -> Rank:
    return Rank(code, wording.card_index(code), str(wording.RANKS[code]), copies)


def typed_cards(question: Question) -> dict[str, str]:
    """The question's cards as the text fields show them."""
    return {place: " ".join(question.ranks(place)).replace("T", "10") for place in PLACES}


def query_for(question: Question) -> dict[str, str]:
    query = {place: question.ranks(place) for place in PLACES} | {"to": question.chosen or ""}
    return {name: value for name, value in query.items() if value}


def address(game: HouseRules, question: Question) -> str:
    return reverse("calculator", query={"game": game.slug} | query_for(question))


def address_of_decision(game: HouseRules, situation: Situation, bet: int) -> str:
    """The calculator's address for a decision, with its bet and the moves that it had."""
    places = (situation.cards, [situation.upcard], situation.seen)
    hand, upcard, seen = ("".join(card.rank for card in cards) for cards in places)
    query = {"game": game.slug, **query_for(Question(hand, upcard, seen)), "bet": bet}
    return reverse("calculator", query=query | {"moves": sorted(situation.options)})
