"""A round that is replayed from an address, for the guided hands and the front page's sample.

Nothing is stored and no money moves: the same cards and moves always give the same round.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from tables.coach.review import Situation
from tables.engine import Card, Deck, Game, Move, Rules
from tables.engine.cards import NEW_PACKS, codes
from tables.felt.advice import PRACTICE_BET
from tables.felt.layout import Felt, lay_out

from .explanations import ExplainedMove, explain_moves


class RoundView(NamedTuple):
    felt: Felt
    moves: list[str]  # Those made so far, which the form sends again.
    buttons: list[ExplainedMove]  # None are left once the round is over.


def deal(rules: Rules, cards: Sequence[Card], hole: str = "", draws: Sequence[Card] = ()) -> Game:
    """Deals `cards`, which are a hand and then the upcard. After `draws` come shuffled cards.

    Unless it is given, the `hole` card is one that makes no blackjack, so there is a move to make.
    """
    *hand, upcard = cards
    given = [*cards, *draws, *([Card.from_code(hole)] if hole else [])]
    seen = Counter(given) & Counter(NEW_PACKS[rules.pack] * rules.decks)
    shuffled = Deck.seeded(codes(cards), "", rules.decks, pack=rules.pack, seen=seen.elements())
    rest = iter(shuffled.deal_card, None)
    stack = [hand[0], upcard, *hand[1:], *draws]
    if rules.has_hole_card:
        harmless = (card for card in rest if not rules.hand([upcard, card]).blackjack)
        stack.insert(3, given[-1] if hole else next(harmless))
    return Game(rules, Deck(chain(stack, rest)), [PRACTICE_BET])


def moves_in(query: QueryDict) -> list[str]:
    """The earlier moves and then the pressed one. Under one name, HTMX would send only the last."""
    return [*query.getlist("made"), *query.getlist("move")]


def play(game: Game, moves: Iterable[str]) -> list[str]:
    """Makes the moves up to the first that is not legal, and returns those made."""
    made = []
    for move in takewhile(lambda move: move in game.legal_moves(), moves):
        game.play(move)
        made.append(move)
    return made


def situation_of(game: Game, cards: Sequence[Card], options: Collection[Move]) -> Situation:
    return Situation(game.rules, cards, game.dealer.hand.cards[0], frozenset(options))


def round_view(
    game: Game, moves: list[str], options: Collection[Move], *, real_lettering: bool = False
) -> RoundView:
    """The felt and a button for each of the `options`.

    The aim is printed on the felt, since the `real_lettering` has words that need explaining.
    """
    felt = lay_out(game.rules, game.show_cards(), [_("You")], 0)
    if not real_lettering:
        felt.motto = (_("Get close to 21"), _("but never over it"))
    if game.rules.has_hole_card and moves == [Move.INSURE]:
        felt.insurance_lost = game.players[0].insurance
    return RoundView(felt, moves, explain_moves(options))
