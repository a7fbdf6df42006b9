"""The coach's numbers as bars and plain words."""

from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tables.coach.review import Decision, Situation
from tables.coach.values import blackjack_chance, odds
from tables.core.money import format_money, writes_chips
from tables.engine import Move

from . import wording

PRACTICE_BET = 10_00  # Only to put the values into euros.


class Bar(NamedTuple):
    label: str
    amount: str
    style: str
    left: str  # Percentages of the track.
    width: str


class Hint(NamedTuple):
    bars: list[Bar]
    zero: str
    why: str
    notes: list[str]


class Verdict(NamedTuple):
    right: bool
    text: str


def percent(share: float, places: int = 0) -> str:
    return _("%(number)s%%") % {"number": number_format(round(100 * share, places), places)}


def hint(situation: Situation, bet: int) -> Hint:
    bars, zero = value_bars(situation, bet)
    return Hint(bars, zero, why(situation, situation.best), _notes(situation, bet))


def value_bars(situation: Situation, bet: int) -> tuple[list[Bar], str]:
    """One for each move, and where on their track a value of 0 lies."""
    values, best = situation.values(), situation.best
    low = min(0, *values.values())
    span = (max(0, *values.values()) - low) or 1

    def bar(move: Move, value: float) -> Bar:
        style = "best" if move is best else "" if situation.affordable(move) else "unaffordable"
        return Bar(
            str(wording.MOVES[move]),
            format_money(round(value * bet), signed=True, compact=True),
            style,
            f"{100 * (min(value, 0) - low) / span:.1f}",
            f"{100 * abs(value) / span:.1f}",
        )

    bars = [bar(move, value) for move, value in values.items()]
    return bars, f"{-100 * low / span:.1f}"


def chart_notes(situation: Situation, bet: int) -> list[str]:
    """Says so if the best move is not the chart's."""
    notes = []
    if gap := situation.gap(situation.chart_move):
        if situation.seen:
            text = _("For the cards seen, that beats the chart’s “%(move)s” by %(gap)s.")
        else:
            text = _("For these very cards, that beats the chart’s “%(move)s” by %(gap)s.")
        notes.append(
            text % {"move": wording.MOVES[situation.chart_move], "gap": cost_text(gap * bet)}
        )
        notes.append(_("Both count as right."))
    return notes


def _notes(situation: Situation, bet: int) -> list[str]:
    notes = chart_notes(situation, bet)
    if _counts_discards(situation):
        notes.append(_("The cards may run out, so the discards are counted in."))
    return notes


def _counts_discards(situation: Situation) -> bool:
    if Move.INSURE in situation.options or not situation.seen:
        return False
    return odds(situation.rules, situation.cards, situation.upcard, situation.seen).counts_discards


def why(situation: Situation, best: Move) -> str:
    if Move.INSURE in situation.options:
        chance = percent(blackjack_chance(situation.rules, situation.cards, situation.seen), 1)
        text = _("Insurance needs a blackjack one time in three; here the chance is %(chance)s.")
        return text % {"chance": chance}
    rules = situation.rules
    chances = odds(rules, situation.cards, situation.upcard, situation.seen)
    low = rules.hand(situation.cards).value < rules.dealer_stands_on
    match best:
        case Move.STAND:
            text = _(
                "Stand: a card would bust you %(own)s of the time; %(dealer)s busts %(theirs)s."
            )
            if chances.bust < 1e-9:
                text = _(
                    "Stand: a card tends to weaken this hand, and %(dealer)s busts %(theirs)s."
                )
        case Move.HIT if low:
            text = _(
                "Hit, at a %(own)s risk of busting: standing needs %(dealer)s to bust (%(theirs)s)."
            )
        case Move.HIT:
            text = _("Hit, at a %(own)s risk of busting: %(dealer)s too often beats this hand.")
        case Move.DOUBLE:
            text = _(
                "Double: one card wins on average, and %(dealer)s busts %(theirs)s of the time."
            )
        case Move.SPLIT:
            text = _("Split: two new hands beat this one on average; %(dealer)s busts %(theirs)s.")
        case _:
            text = _("Surrender: with a %(own)s risk of busting, playing on loses more than half.")
    shares = {"own": percent(chances.bust), "theirs": percent(chances.dealer_bust)}
    return text % (wording.dealer_words(situation.rules) | shares)


def spot(shape: str, total: int, against: int) -> str:
    """A chart cell in words, such as "Soft 18 against 9"."""
    if shape == "insurance":
        return _("Insurance")
    hand = {
        "hard": _("Hard %(total)s against %(upcard)s"),
        "soft": _("Soft %(total)s against %(upcard)s"),
        "pair": _("%(total)s, %(total)s against %(upcard)s"),
    }[shape]
    ace = shape == "pair" and total == 11
    return hand % {"total": "A" if ace else total, "upcard": "A" if against == 11 else against}


def cost_text(cents: float) -> str:
    if round(cents):
        return format_money(round(cents))
    return _("less than 0.01 chips") if writes_chips() else _("less than a cent")


def verdict(situation: Situation, move: Move) -> Verdict:
    """Whether a move made in practice was right, or what it costs."""
    _best, cost = situation.judge(move)
    if cost:
        text = _("“%(move)s” costs %(cost)s on a bet of €10.")
    else:
        text = _("“%(move)s” is right. Values are for a bet of €10.")
    words = {"move": wording.MOVES[move], "cost": cost_text(cost * PRACTICE_BET)}
    return Verdict(not cost, text % words)


def correction(decision: Decision, bet: int) -> str:
    situation = decision.situation
    return _("%(spot)s: “%(best)s” was better. “%(move)s” costs %(cost)s on average.") % {
        "spot": spot(*situation.shape, situation.against),
        "best": wording.MOVES[decision.best],
        "move": wording.MOVES[decision.move],
        "cost": cost_text(decision.cost * bet),
    }


def split_result(net: int, first_bets: int, mistake_cost: float, per_unit: float) -> dict[str, int]:
    """Splits a result into edge, mistakes and luck. Luck is the rest, so they add up exactly."""
    edge, mistakes = round(per_unit * first_bets), -round(mistake_cost)
    return {_("House edge"): edge, _("Mistakes"): mistakes, _("Luck"): net - edge - mistakes}
