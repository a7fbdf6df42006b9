"""The counting drills' questions, verdicts and scores, in words."""

from itertools import accumulate
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tables.coach.counting import DECK, running_count, tag
from tables.coach.counting_drills import IndexQuestion, Question, RunningQuestion, TrueQuestion
from tables.engine import Card, Move
from tables.felt import wording
from tables.felt.advice import percent, spot
from tables.felt.buttons import MoveButton, move_buttons
from tables.felt.layout import Felt, lay_out_situation
from tables.felt.question import shoe_note
from tables.felt.wording import signed
from tables.models.counting_answers import CountingDrill, Tally


class CountedCard(NamedTuple):
    card: Card
    tag: str
    running: str


class RunningView(NamedTuple):
    cards: list[CountedCard]


class TrueView(NamedTuple):
    size: int
    discarded: int
    running: str
    slack: int
    deck_marks: range  # In cards, from the bottom of the tray.


class IndexView(NamedTuple):
    felt: Felt
    cards: str
    true_count: str
    buttons: tuple[MoveButton, ...]


class DrillVerdict(NamedTuple):
    style: str  # "gain", "loss", or "even" for a move that is right but not the index play.
    headline: str
    working: list[str]


class DrillScore(NamedTuple):
    label: str
    part: int
    whole: int
    share: str


def question_view(question: Question) -> RunningView | TrueView | IndexView:
    if isinstance(question, RunningQuestion):
        counts = accumulate(map(tag, question.cards))
        return RunningView(
            [
                CountedCard(card, signed(tag(card)), signed(count))
                for card, count in zip(question.cards, counts, strict=True)
            ]
        )
    if isinstance(question, TrueQuestion):
        size, discarded, running = question
        return TrueView(size, discarded, signed(running), question.slack, range(DECK, size, DECK))
    situation = question.situation
    return IndexView(
        lay_out_situation(situation),
        " ".join(card.code for card in (*situation.cards, situation.upcard)),
        shoe_note(situation),
        move_buttons(situation.options),
    )


def verdict(question: Question, answer: str) -> DrillVerdict:
    if isinstance(question, IndexQuestion):
        return _index_verdict(question, Move(answer))
    if isinstance(question, TrueQuestion):
        working = _true_working(question)
    else:
        count = signed(running_count(question.cards))
        working = [_("The running count is %(count)s.") % {"count": count}]
    if question.grade(answer).right:
        return DrillVerdict("gain", _("Right!"), working)
    places = len(answer.partition(".")[2].rstrip("0"))
    return DrillVerdict(
        "loss", _("Not %(answer)s.") % {"answer": signed(float(answer), places)}, working
    )


def scores(drill: str, tally: Tally) -> list[DrillScore]:
    if drill != CountingDrill.INDEX:
        return [_score(_("Right answers"), tally.correct, tally.answered)]
    return [
        _score(_("Index plays found"), tally.plays_found, tally.index_plays),
        _score(_("Without a mistake"), tally.correct, tally.answered),
    ]


def _score(label: str, part: int, whole: int) -> DrillScore:
    return DrillScore(label, part, whole, percent(part / whole) if whole else "–")


def _true_working(question: TrueQuestion) -> list[str]:
    low, high = question.accepted
    left = round(question.decks_left, 2)
    figures = {
        "decks": question.size // DECK,
        "played": number_format(round(question.discarded / DECK, 2), 2),
        "left": number_format(left, 2),
        "running": signed(question.running),
        "true": signed(question.running / left, 1),
        "low": signed(low),
        "high": signed(high),
    }
    return [
        _("Decks left: %(decks)s − %(played)s = %(left)s") % figures,
        _("True count: %(running)s ÷ %(left)s ≈ %(true)s") % figures,
        _("Anything from %(low)s to %(high)s is right.") % figures,
    ]


def _index_verdict(question: IndexQuestion, move: Move) -> DrillVerdict:
    index, grade = question.deciding, question.grade(move.value)
    words = {
        "move": wording.MOVES[move],
        "play": wording.MOVES[question.play],
        "spot": spot(index.shape, index.total, index.against),
        "index": signed(index.true_count),
        "above": wording.MOVES[index.at_or_above],
        "below": wording.MOVES[index.below],
    }
    rule = [_("%(spot)s: “%(above)s” from %(index)s up, “%(below)s” below.") % words]
    if grade.found:
        return DrillVerdict("gain", _("Right: you found the index play."), rule)
    if move is question.play:
        return DrillVerdict("gain", _("Right: at this count the chart holds."), rule)
    if move is question.situation.chart_move:
        text = _("Right by the chart. At this count, a counter plays “%(play)s”.")
    elif grade.right:
        text = _("Right for these very cards. By the index, a counter plays “%(play)s”.")
    else:
        return DrillVerdict(
            "loss", _("At this count it is “%(play)s”, not “%(move)s”.") % words, rule
        )
    return DrillVerdict("even", text % words, rule)
