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
    """Names the move and gives one reason for it, as a friend would."""
    rules = situation.rules
    if Move.INSURE in situation.options:
        chance = blackjack_chance(rules, situation.cards, situation.seen)
        if chance > 1 / 3:
            text = _("Insurance is worth it. A blackjack’s chance is %(chance)s, over a third.")
        else:
            text = _("Don’t insure. A blackjack’s chance is %(chance)s, and you need over a third.")
        return text % {"chance": percent(chance, 1)}
    chances = odds(rules, situation.cards, situation.upcard, situation.seen)
    total = rules.hand(situation.cards).value
    safe = chances.bust < 1e-9
    low = total <= rules.dealer_stands_on  # It beats no total that the dealer stands on.
    match best:
        case Move.STAND if Move.HIT not in situation.options:
            text = _("Stand. A split ace gets no more cards.")
        case Move.STAND if safe:
            text = _("Stand. Another card tends to make your %(total)d worse.")
        case Move.STAND if total < rules.dealer_stands_on:
            text = _("Stand. A card busts you %(risk)s of the time, so let %(dealer)s try.")
        case Move.STAND:
            text = _("Stand. Keep your %(total)d: a card busts you %(risk)s of the time.")
        case Move.HIT if low and safe:
            text = _("Hit. No card can bust you, and %(total)d wins only if %(dealer)s busts.")
        case Move.HIT if low:
            text = _("Hit. You may bust (%(risk)s), but %(total)d wins only if %(dealer)s busts.")
        case Move.HIT if safe:
            text = _("Hit. No card can bust you, and %(dealer)s beats %(total)d too often.")
        case Move.HIT:
            text = _("Hit. You may bust (%(risk)s), but %(dealer)s beats %(total)d too often.")
        case Move.DOUBLE:
            text = _("Double. With one more card you win more often than you lose.")
        case Move.SPLIT:
            text = _("Split. These cards do better as two hands than as one.")
        case _:
            text = _("Surrender. On average, playing on costs more than half your bet.")
    return text % (wording.dealer_words(rules) | {"total": total, "risk": percent(chances.bust)})


def spot(shape: str, total: int, against: int, *, soft_aces: bool = True) -> str:
    """A chart cell in words, such as "Soft 18 against 9". Without soft aces, none is "hard"."""
    if shape == "insurance":
        return _("Insurance")
    plain = _("%(total)s against %(upcard)s")
    hand = {
        "hard": _("Hard %(total)s against %(upcard)s") if soft_aces else plain,
        "soft": _("Soft %(total)s against %(upcard)s"),
        "pair": _("%(total)s, %(total)s against %(upcard)s"),
    }[shape]
    ace = shape == "pair" and total == 11
    return hand % {"total": "A" if ace else total, "upcard": "A" if against == 11 else against}


def spot_of(situation: Situation) -> str:
    return spot(*situation.shape, situation.against, soft_aces=situation.rules.has_soft_aces)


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
    return _("%(spot)s: “%(best)s” was better. “%(move)s” costs %(cost)s on average.") % {
        "spot": spot_of(decision.situation),
        "best": wording.MOVES[decision.best],
        "move": wording.MOVES[decision.move],
        "cost": cost_text(decision.cost * bet),
    }


def split_result(net: int, first_bets: int, mistake_cost: float, per_unit: float) -> dict[str, int]:
    """Splits a result into edge, mistakes and luck. Luck is the rest, so they add up exactly."""
    edge, mistakes = round(per_unit * first_bets), -round(mistake_cost)
    return {_("House edge"): edge, _("Mistakes"): mistakes, _("Luck"): net - edge - mistakes}
