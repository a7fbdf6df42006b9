from collections import Counter

import pytest

from tables.engine import Card, Deck, Hand
from tables.engine.cards import DeckEmpty, commitment, join_seeds
from tests.reference import read_json

CODES = [rank + suit for rank in "A23456789TJQK" for suit in "SHDC"]


def deal(deck, count):
    return [deck.deal_card().code for _ in range(count)]


@pytest.mark.parametrize(
    "vector", read_json("shuffle_vectors.json"), ids=lambda v: v["client_seed"]
)
def test_the_seeded_deck_matches_the_vectors(vector):
    deck = Deck.seeded(vector["server_seed"], vector["client_seed"], vector["decks"])
    assert deal(deck, 52) == vector["first_cards"].split()
    assert commitment(vector["server_seed"]) == vector["commitment"]


def test_seeds_are_joined_by_line_in_seat_order():
    assert join_seeds(["b", "", "a"]) == "b\n\na"


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_a_shoe_deals_each_of_its_cards_once(decks):
    deck = Deck.seeded("0" * 64, "", decks)
    assert Counter(deal(deck, 52 * decks)) == dict.fromkeys(CODES, decks)
    with pytest.raises(DeckEmpty):
        deck.deal_card()


def test_every_card_is_as_likely_at_every_position():
    shuffles, expected = 52 * 40, 40
    seen = Counter()
    for number in range(shuffles):
        seen.update(enumerate(deal(Deck.seeded(f"{number:064x}", ""), 52)))
    squares = sum((seen[place, code] - expected) ** 2 for place in range(52) for code in CODES)
    # Permutations fix the row and column sums: scaled by 51/52, this is χ² with 51² degrees.
    chi_squared, degrees = squares / expected * 51 / 52, 51**2
    assert abs(chi_squared - degrees) < 3.5 * (2 * degrees) ** 0.5


def test_a_card_knows_its_code_value_and_name():
    card = Card.from_code("QC")
    assert (card.code, card.value, str(card)) == ("QC", 10, "Queen of clubs")


@pytest.mark.parametrize("code", ["", "T", "10S", "1S", "TX", "ts", "TSS"])
def test_an_unknown_card_is_refused(code):
    with pytest.raises(ValueError, match="is no card"):
        Card.from_code(code)


@pytest.mark.parametrize(
    ("ranks", "value", "soft"),
    [
        ("A6", 17, True),
        ("A6T", 17, False),
        ("AA", 12, True),
        ("AA9", 21, True),
        ("TTAA", 22, False),
    ],
)
def test_an_ace_counts_11_unless_that_busts(ranks, value, soft):
    hand = Hand(Card(rank, "S") for rank in ranks)
    assert (hand.value, hand.soft) == (value, soft)
