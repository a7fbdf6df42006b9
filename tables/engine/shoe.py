"""A shoe that lasts for several rounds. It is known by the cards that have been seen from it."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence

from .cards import NEW_PACKS, Card, codes
from .game import Game
from .moves import Dealt
from .rules import Rules


def seen_hash(seen_codes: Iterable[str]) -> str:
    """What the table shows of the earlier rounds' cards before anyone bets."""
    return hashlib.sha256(" ".join(seen_codes).encode()).hexdigest()


def read_seen(rules: Rules, seen_codes: Sequence[str]) -> list[Card]:
    """Raises `ValueError` if no round of these rules can start with these cards dealt."""
    if seen_codes and not rules.has_shoe:
        raise ValueError("these rules shuffle for every round")
    if seen_codes and len(seen_codes) >= rules.cut_card:
        raise ValueError(f"it has {len(seen_codes)} cards, but a shuffle comes at {rules.cut_card}")
    seen = [Card.from_code(code) for code in seen_codes]
    if extra := Counter(seen) - Counter(NEW_PACKS[rules.pack] * rules.decks):
        raise ValueError(f"it has more of {codes(extra)} than the shoe holds")
    return seen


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
