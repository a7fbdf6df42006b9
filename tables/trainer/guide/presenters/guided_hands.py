"""The three guided hands of each game, and what is said beside them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.core.faults import coach_may_fail
from tables.engine import Game, Move, Rules
from tables.engine.cards import from_codes
from tables.felt import advice

from .explanations import ExplainedMove, explain_rules
from .stacked_round import RoundView, deal, play, round_view, situation_of


class Lesson(NamedTuple):
    title: StrOrPromise
    cards: str  # The hand, then the upcard.
    hole: str
    draws: str
    before: tuple[str, ...]  # Topics of `explain_rules`, told before the first move
    after: tuple[str, ...]  # and with the result.
    new_moves: tuple[Move, ...] = ()  # No earlier hand has these buttons.


HIT_AND_STAND = (Move.HIT, Move.STAND)
BLACKJACK = (
    Lesson(
        _("Get close to 21"),
        "KS 4H 9D",
        "7C",
        "5C QH",
        ("aim", "values"),
        ("dealer", "bet"),
        HIT_AND_STAND,
    ),
    Lesson(
        _("The ace"), "AH 6C 5S", "TD", "3D 3S", ("ace",), ("tie",), (Move.DOUBLE, Move.SURRENDER)
    ),
    Lesson(
        _("A pair against an ace"),
        "8S 8H AC",
        "7D",
        "AD KC",
        ("blackjack",),
        (),
        (Move.SPLIT, Move.INSURE, Move.DECLINE),
    ),
)
# These draw only cards that a Skat pack has too, and that count the same in it.
SEVENTEEN_AND_FOUR = (
    Lesson(
        _("Get close to 21"),
        "9S 7H",
        "",
        "TD 9C 8H",
        ("aim", "values"),
        ("dealer", "bet"),
        HIT_AND_STAND,
    ),
    Lesson(_("The ace"), "AH 8C", "", "7S 7D 9H", ("ace",), ("dealer",)),
    Lesson(_("Equal totals"), "TC 9D", "", "8H 9S", ("tie",), ()),
)
HANDS = len(BLACKJACK)


class GuidedHand(NamedTuple):
    number: int
    title: StrOrPromise
    round: RoundView
    paragraphs: list[str]
    new_buttons: list[ExplainedMove]
    tip: str
    best: Move | None


def guided_hand(rules: Rules, number: int, moves: list[str]) -> GuidedHand:
    """Hand `number`, counted from 1, after the learner's `moves`."""
    lessons = (BLACKJACK if rules.is_blackjack else SEVENTEEN_AND_FOUR)[:number]
    lesson = lessons[-1]
    game = deal(rules, from_codes(lesson.cards), lesson.hole, from_codes(lesson.draws))
    made = play(game, moves)
    options = game.legal_moves() & {move for each in lessons for move in each.new_moves}
    view = round_view(game, made, options, real_lettering=number == HANDS)

    topics = lesson.after if game.finished else () if made else lesson.before
    new_moves = set(lesson.new_moves).difference(*(played.options for played in game.played))
    return GuidedHand(
        number,
        lesson.title,
        view,
        [explain_rules(rules)[topic] for topic in topics],
        [button for button in view.buttons if button.move in new_moves and button.meaning],
        *_tip(game, options),
    )


def _tip(game: Game, options: set[Move]) -> tuple[str, Move | None]:
    """What the coach would do now, in words and as a move."""
    if options:
        with coach_may_fail():
            situation = situation_of(game, game.players[0].hand.cards, options)
            return advice.why(situation, situation.best), situation.best
    return "", None
