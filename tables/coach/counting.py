"""The Hi-Lo count: 2 to 6 count +1, tens and aces −1."""

from collections.abc import Collection, Iterable

from tables.engine import Card, Rules

DECK = 52
TAGGED_CARDS = 40  # In a deck. Each point of true count adds a 40th to the high cards.


def has_count(rules: Rules) -> bool:
    """Hi-Lo needs a shoe that lasts. Its tags are made for blackjack, so 17+4 has no count."""
    return rules.is_blackjack and rules.has_shoe


def tag(card: Card) -> int:
    return (card.value <= 6) - (card.value >= 10)


def running_count(cards: Iterable[Card]) -> int:
    """
    >>> running_count(map(Card.from_code, "2S 6H 5D 8C KS".split()))
    2
    """
    return sum(map(tag, cards))


def true_count(rules: Rules, cards: Collection[Card]) -> float:
    """The running count of the cards seen, per 52 unseen cards. 0 once all have been seen."""
    unseen = DECK * rules.decks - len(cards)
    return running_count(cards) * DECK / unseen if unseen > 0 else 0.0
