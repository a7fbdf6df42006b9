"""A plan's figures in words, for the page and for `blackjack plan` alike."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.coach.counting import has_count
from tables.coach.planning import bet_at
from tables.coach.side_bets import SIDE_BETS
from tables.coach.spreads import ACCEPTED_RUIN, TOP_BETS
from tables.felt.advice import percent
from tables.felt.wording import signed

from .trip import COUNTS, Answer, amount, trip_of


def chance(share: float) -> str:
    """An estimate is never shown as certain."""
    if share < 0.001:
        return _("under %s") % percent(0.001, 1)
    return _("over %s") % percent(0.99) if share > 0.99 else percent(share, int(share < 0.1))


def edge(share: float) -> str:
    return _("%(number)s%%") % {"number": signed(100 * share, 2)}


def headline(answer: Answer) -> str:
    trip, hours = answer.trip, amount(answer.plan.hours)
    text = (
        _("On average you win %(an_hour)s an hour, and %(trip)s in %(hours)s h.")
        if trip.an_hour > 0
        else _("On average this costs you %(an_hour)s an hour, and %(trip)s in %(hours)s h.")
    )
    sizes = {"an_hour": amount(abs(trip.an_hour)), "trip": amount(abs(trip.average))}
    return text % {**sizes, "hours": hours}


def range_of_trips(answer: Answer) -> str:
    trip = answer.trip
    ends = {
        "low": amount(round(trip.low), signed=True),
        "high": amount(round(trip.high), signed=True),
    }
    if ends["low"] == ends["high"]:
        return _("More than nine trips in ten end at %(low)s.") % ends
    return _("Nine trips in ten end between %(low)s and %(high)s.") % ends


def chances(answer: Answer) -> dict[str, str]:
    return {
        _("Chance of ending ahead"): chance(answer.trip.ahead),
        _("Chance of going broke on the way"): chance(answer.trip.broke),
    }


def long_run(answer: Answer) -> dict[str, str]:
    """A counter's figures."""
    if not (counting := answer.counting):
        return {}
    figures = {
        _("Average bet"): amount(answer.outlook.average_bet),
        _("Ruin in the long run"): chance(counting.ruin_ever) if counting.n0 else _("certain"),
    }
    if counting.bankroll_needed and counting.n0 and counting.score:
        figures[_("Bankroll for %s ruin") % percent(ACCEPTED_RUIN)] = amount(
            round(counting.bankroll_needed)
        )
        figures[_("N0, in rounds")] = amount(round(counting.n0))
        figures["SCORE"] = amount(round(counting.score, 1))
    return figures


def count_table(answer: Answer) -> list[tuple[str, str, str, str]]:
    """The true count, its share of the rounds, the edge at it, and the bet."""
    return [
        (count_label(count), percent(share, 1), edge(gain), amount(bet) if bet else _("sit out"))
        for count, share, gain, bet in (answer.counting.lines if answer.counting else [])
    ]


def count_label(count: int) -> str:
    return {COUNTS[0]: "≤ ", COUNTS[-1]: "≥ "}.get(count, "") + signed(count)


def advice(answer: Answer) -> str:
    """Whether counting can beat this game with this bankroll, and how."""
    plan, suggestion = answer.plan, answer.suggestion
    if not has_count(plan.rules):
        if answer.trip.an_hour > 0:
            return _("These rules favour the player. Check them: hardly any casino offers that.")
        return _(
            "No way of betting beats this game. Smaller bets and fewer rounds make it cheaper."
        )
    if not suggestion:
        text = _(
            "No spread of up to 1 to %(top)d within the table’s limits beats this game, "
            "even if you sit out the negative counts. Bet the minimum, or find another table."
        )
        return text % {"top": TOP_BETS[-1]}
    if suggestion.fits:
        text = _(
            "A counter can beat this game. This spread earns about %(an_hour)s an hour, and with "
            "your bankroll risks at most 5%% ruin in the long run. %(bets)s."
        )
    else:
        text = _(
            "Your bankroll is too small to count at this table. The safest winning spread needs "
            "%(bankroll)s for 5%% ruin, and earns about %(an_hour)s an hour. %(bets)s."
        )
    return text % {
        "an_hour": amount(suggestion.mean * plan.rounds_an_hour),
        "bankroll": amount(round(suggestion.bankroll)),
        "bets": _spread(suggestion.bets),
    }


def _spread(bets: dict[int, float]) -> str:
    steps = [count for count in COUNTS[1:] if bet_at(bets, count) != bet_at(bets, count - 1)]
    lowest = bet_at(bets, COUNTS[0])
    first = (
        _("Bet %(bet)s below a true count of %(count)s")
        if lowest
        else _("Sit out below a true count of %(count)s")
    )
    words = [first % {"bet": amount(lowest), "count": signed(steps[0])}]
    for count in steps:
        words.append(
            _("%(bet)s from %(count)s") % {"bet": amount(bets[count]), "count": signed(count)}
        )
    return "; ".join(words)


def own_mistakes(answer: Answer, cost: float, rounds: int) -> str:
    """`cost` is for each unit bet, in the player's last `rounds` of this game."""
    basis = ngettext(
        "This is from only %(rounds)d round of yours in this game.",
        "This is from your last %(rounds)d rounds of this game.",
        rounds,
    ) % {"rounds": rounds}
    if not cost:
        return _("Your own mistakes would add nothing.") + f" {basis}"
    trip = trip_of(answer.plan, answer.outlook.with_mistakes(cost))
    text = _(
        "Your own mistakes would cost another %(extra)s an hour. The trip’s average result would "
        "then be %(trip)s, and the chance of going broke %(broke)s."
    ) % {
        "extra": amount(answer.trip.an_hour - trip.an_hour),
        "trip": amount(trip.average, signed=True),
        "broke": chance(trip.broke),
    }
    return f"{text} {basis}"


def side_bet_table(answer: Answer) -> list[tuple[str, str, str, str, bool]]:
    """The bet, its payouts, the house edge, what it adds to an hour, and whether it was typed."""
    return [
        (
            SIDE_BETS[line.name].title,
            "–".join(f"{pay:g}" for pay in line.pays),
            percent(line.edge, 2),
            amount(line.an_hour, signed=True),
            line.own,
        )
        for line in answer.side_bets
    ]


def assumptions(answer: Answer) -> str:
    plan = answer.plan
    play = (
        _("a flawless Hi-Lo count, the chart with its 20 main indices")
        if plan.counts
        else _("flawless play by the chart")
    )
    text = _(
        "These are estimates. They assume %(play)s, %(rounds)d rounds an hour, no tips and no "
        "side bets, and that you stop only when the time or the money is gone. They are rough "
        "for a bankroll of only a few bets."
    )
    return text % {"play": play, "rounds": plan.rounds_an_hour}
