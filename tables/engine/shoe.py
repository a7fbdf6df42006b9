"""A shoe that lasts for several rounds. It is known by the cards that have been seen from it."""

import hashlib
from collections.abc import Iterable, Sequence

from .cards import Card, codes
from .game import Game
from .moves import Dealt


def seen_hash(seen: Iterable[Card]) -> str:
    """What the table shows of the earlier rounds' cards before anyone bets."""
    return hashlib.sha256(codes(seen).encode()).hexdigest()


def cards_shown(game: Game, before_step: int | None = None) -> list[Card]:
    """The round's face-up cards in the order of the deal: now, or when that move was chosen."""
    hole_is_hidden = game.rules.has_hole_card and not (game.finished and before_step is None)
    cards, step, dealer_has_upcard = [], 0, False
    for entry in game.log:
        if not isinstance(entry, Dealt):
            if step == before_step:
                break
            step += 1
        elif entry.seat is not None:
            cards.append(entry.card)
        elif not (dealer_has_upcard and hole_is_hidden):
            cards.append(entry.card)
            dealer_has_upcard = True
    return cards


def seen_after(game: Game, seen: Sequence[Card]) -> list[Card]:
    """What the round after this finished one has seen: nothing, if the shoe is shuffled first."""
    dealt = [*seen, *cards_shown(game)]
    return [] if len(dealt) >= game.rules.cut_card else dealt
