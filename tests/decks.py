"""Known cards for a round: a stacked deck or, where the real shuffle matters, a found seed.

Cards are written as "T 9 6H ?": a rank stands for any card of its value, a code such as 6H for
that very card, and ? for any card.
"""

import hashlib
import itertools
from contextlib import contextmanager
from functools import cache
from unittest import mock

from tables.engine import Card, Deck
from tables.engine.cards import NEW_PACKS

_shuffle = Deck.seeded
_stacked = {}  # Cards by server seed.


@contextmanager
def stacking():
    """Within this, `Deck.seeded` deals what `stack` was given, and shuffles for any other seed."""

    def seeded(server_seed, *args, **kwargs):
        if server_seed in _stacked:
            return Deck(_stacked[server_seed])
        return _shuffle(server_seed, *args, **kwargs)

    with mock.patch.object(Deck, "seeded", staticmethod(seeded)), mock.patch.dict(_stacked):
        yield


def can_stack():
    """False in a process of its own, and in a test that uses the `real_shuffle` fixture."""
    return Deck.seeded != _shuffle


def stack(server_seed, cards, decks=1, pack="full"):
    """Put these cards on top. The others follow, in the same order every time."""
    deck = _shuffle("0" * 64, "", decks, pack=pack)
    rest = [deck.deal_card() for _ in NEW_PACKS[pack] * decks]
    wanted = list(enumerate(cards.split()))
    top = {}
    # Exact cards are taken first and ? last, so that a loose wish never takes a card needed later.
    for place, wish in sorted(wanted, key=lambda each: (each[1] == "?", -len(each[1]))):
        card = next((card for card in rest if _matches(card, wish)), None)
        assert card, f"{decks} deck(s) cannot deal {cards}"
        rest.remove(card)
        top[place] = card
    _stacked[server_seed] = [top[place] for place, _ in wanted] + rest


@cache
def seed_for(cards, client_seed="", decks=1):
    """A server seed whose real shuffle starts with these cards.

    The search takes about 13 times longer for each card that is not a ten.
    """
    for attempt in itertools.count():
        seed = hashlib.sha256(str(attempt).encode()).hexdigest()
        deck = _shuffle(seed, client_seed, decks)
        if all(_matches(deck.deal_card(), wish) for wish in cards.split()):
            return seed


def _matches(card, wish):
    if len(wish) == 2:
        return card.code == wish
    return wish == "?" or card.value == Card(wish, "S").value
