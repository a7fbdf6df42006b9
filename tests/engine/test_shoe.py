"""A shoe that lasts for several rounds."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine import PRESETS, Deck, Game
from tables.engine.cards import NEW_DECK, NEW_PACKS, codes, from_codes
from tables.engine.rules import CHOICES
from tables.engine.shoe import cards_shown, read_seen, seen_after
from tests.reference import SHOE_VECTORS

from .random_rules import valid_rules

SEEDS = st.integers(0, 2**32).map(str)
GREEDY = ("decline", "split", "hit", "stand")  # The moves that use the most cards.


@st.composite
def shoe_rules(draw):
    """With few decks, since a small shoe is the one that runs out."""
    rules = draw(valid_rules())
    return replace(
        rules,
        decks=draw(st.sampled_from([1, 1, 2, rules.decks])),
        pack="full" if rules.is_blackjack else draw(st.sampled_from(CHOICES["pack"])),
        penetration=draw(st.sampled_from(CHOICES["penetration"][1:])),
    )


def greedy_round(rules, seed, seen, seats):
    deck = Deck.seeded(seed, "", rules.decks, pack=rules.pack, seen=seen)
    game = Game(rules, deck, [50] * seats)
    while not game.finished:
        game.play(next(move for move in GREEDY if move in game.legal_moves()))
    return game


@pytest.mark.parametrize("vector", SHOE_VECTORS, ids=lambda vector: vector["client_seed"])
def test_the_shuffle_passes_the_vectors(vector):
    seeds, seen = (vector["server_seed"], vector["client_seed"]), from_codes(vector["seen"])
    deck = Deck.seeded(*seeds, vector["decks"], pack=vector["pack"], seen=seen)
    assert codes(deck.deal_card() for _ in vector["first_cards"].split()) == vector["first_cards"]


@given(shoe_rules(), SEEDS, st.data())
def test_no_card_comes_twice_between_shuffles(rules, seed, data):
    seats, seen, dealt = data.draw(st.integers(1, rules.max_seats)), [], []
    while seen or not dealt:
        game = greedy_round(
            rules, f"{seed}:{len(seen)}", read_seen(rules, [c.code for c in seen]), seats
        )
        dealt += cards_shown(game)
        seen = seen_after(game, seen)
    assert len(dealt) * 100 >= rules.shoe_size * rules.penetration
    # Past the shoe's last card, the discards have been shuffled back in.
    assert Counter(dealt[: rules.shoe_size]) <= Counter(NEW_PACKS[rules.pack] * rules.decks)


@settings(max_examples=200)
@given(shoe_rules(), SEEDS)
def test_the_cards_outlast_a_full_table_just_before_the_cut_card(rules, seed):
    shoe = NEW_PACKS[rules.pack] * rules.decks
    high_first = sorted(shoe, key=lambda card: -(rules.points(card) % 11))
    game = greedy_round(rules, seed, high_first[: rules.cut_card - 1], rules.max_seats)
    assert Counter(cards_shown(game)) <= Counter(shoe)


@pytest.mark.parametrize(("before", "after"), [(21, 25), (22, 0)])
def test_a_round_that_reaches_the_penetration_is_the_last_of_its_shoe(before, after):
    game = Game(replace(PRESETS["classic"], penetration=50), Deck.stacked("TC JC QC KC"), [50])
    game.play("stand")
    assert len(seen_after(game, NEW_DECK[:before])) == after
