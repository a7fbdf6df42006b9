"""The calculator's answer, as bars and plain words."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.coach.question import Question
from tables.coach.review import Situation
from tables.coach.values import DealerTotal, ImpossibleHand, Odds, check_ranks, odds
from tables.engine import Move, Rules
from tables.felt import advice, wording
from tables.models import HouseRules

INSURANCE_MOVES = frozenset([Move.INSURE, Move.DECLINE])


class Value(NamedTuple):
    move: Move
    share: str
    bar: advice.Bar


class Values(NamedTuple):
    rows: list[Value]  # The best first.
    zero: str
    why: str
    chart_note: str = ""  # If the chart has another move.


class Ending(NamedTuple):
    label: str
    chance: str
    width: str
    outcome: str  # For a player who stands: win, push or lose.


class Problem(NamedTuple):
    problem: str


@dataclass(frozen=True)
class Calculation:
    spot: str
    bet: int
    moves: Values
    insurance: Values | None
    dealer_title: str
    endings: list[Ending]
    standing: dict[str, str]  # The chance of each outcome.
    notes: list[str]
    counts_discards: bool


def answer_to(
    rules: Rules,
    question: Question,
    game: HouseRules | None,
    bet: int = advice.PRACTICE_BET,
    moves: Collection[Move] = (),
) -> Calculation | Problem | None:
    """The calculator's answer, or None while cards are missing.

    `game` is the one with these rules. Other rules have no chart, and making one takes seconds.
    `moves`, if given, are those that the hand had in its round.
    """
    if not (question.hand and question.upcard):
        return None
    cards, (upcard,), seen = (
        question.cards("hand"),
        question.cards("upcard"),
        question.cards("seen"),
    )
    try:
        check_ranks(rules, [*cards, upcard, *seen])
        chances = odds(rules, cards, upcard, seen)
    except ImpossibleHand as error:
        return Problem(_cause(rules, error))
    legal = frozenset(dict(chances.values))
    options, strategy = legal.intersection(moves) or legal, game.strategy if game else None
    situation = Situation(rules, cards, upcard, options, seen=seen, strategy=strategy)
    insurable = rules.insurance and upcard.rank == "A" and len(cards) == 2
    notes = []
    if rules.has_hole_card and situation.against >= 10:
        notes.append(_("The dealer has peeked, and has no blackjack."))
    if situation.options != legal:
        notes.append(_("Only the moves that this hand had in its round are shown."))
    endings = _endings(situation, chances)
    likeliest = max(chance for _label, chance, _outcome in endings)
    return Calculation(
        spot=advice.spot_of(situation),
        bet=bet,
        moves=_values(situation, bet),
        insurance=_values(situation._replace(options=INSURANCE_MOVES), bet) if insurable else None,
        dealer_title=_("How %(dealer)s ends") % wording.dealer_words(rules),
        endings=[
            Ending(label, advice.percent(chance, 1), f"{100 * chance / likeliest:.1f}", outcome)
            for label, chance, outcome in endings
        ],
        standing={
            each: advice.percent(sum(chance for _l, chance, ends in endings if ends == each), 1)
            for each in ("win", "push", "lose")
        },
        notes=notes,
        counts_discards=chances.counts_discards,
    )


def _values(situation: Situation, bet: int) -> Values:
    bars, zero = advice.value_bars(situation, bet)
    rows = [
        Value(move, _signed_percent(value), bar)
        for (move, value), bar in zip(situation.values().items(), bars, strict=True)
    ]
    if len(rows) == 1 and situation.rules.hand(situation.cards).value == 21:
        return Values(rows, zero, _("At 21 there is nothing left to decide."))
    # An address can leave only moves that the chart does not name for this hand.
    in_chart = situation.options & {Move.HIT, Move.STAND, Move.DECLINE}
    notes = advice.chart_notes(situation, bet) if situation.strategy and in_chart else []
    return Values(rows, zero, advice.why(situation, situation.best), " ".join(notes))


def _signed_percent(value: float) -> str:
    sign = "" if not round(value, 4) else "+" if value > 0 else "\N{MINUS SIGN}"
    return sign + advice.percent(abs(value), 2)


def _endings(situation: Situation, chances: Odds) -> list[tuple[str, float, str]]:
    endings = [
        (_("Blackjack") if total == "blackjack" else str(total), chance, _outcome(situation, total))
        for total, chance in chances.dealer_totals
        if chance > 1e-12 or total != "blackjack"
    ]
    return [*endings, (_("Bust"), chances.dealer_bust, "win")]


def _outcome(situation: Situation, theirs: DealerTotal) -> str:
    """Of standing against this total."""
    hand = situation.rules.hand(situation.cards)
    if hand.blackjack:
        return "push" if theirs == "blackjack" else "win"
    if theirs == "blackjack" or theirs > hand.value:
        return "lose"
    if theirs < hand.value:
        return "win"
    return "lose" if situation.rules.dealer_wins_ties else "push"


def _cause(rules: Rules, error: ImpossibleHand) -> str:
    rank = str(error.details.get("rank", ""))
    details = error.details | {"rank": wording.card_index(rank), "decks": rules.decks}
    match error.code:
        case "no_such_rank":
            text = _("A Skat pack has no %(rank)s. Remove that card, or change the rules.")
        case "too_many":
            if rules.pack == "full" and rank == "T":
                details["rank"] = "/".join(map(wording.card_index, "TJQK"))
            text = ngettext(
                "That makes %(count)d × %(rank)s in all, but %(decks)d deck has only %(limit)d.",
                "That makes %(count)d × %(rank)s in all, but %(decks)d decks have only %(limit)d.",
                rules.decks,
            )
        case "bust":
            text = _("That hand is bust with %(total)d, so it has no move.")
        case _:
            text = _("A hand in this game has at least two cards.")
    return text % details
