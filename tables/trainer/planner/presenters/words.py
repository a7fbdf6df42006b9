"""A plan's figures in words, for the page and for `blackjack plan` alike."""

from collections.abc import Iterator
from math import ceil

from django.utils.translation import gettext as _

from tables.coach.counting import has_count
from tables.coach.planning import bet_at
from tables.coach.side_bets import SIDE_BETS
from tables.coach.spreads import ACCEPTED_RUIN, TOP_BETS, Suggestion
from tables.felt.advice import percent
from tables.felt.wording import signed

from .trip import COUNTS, Answer, Plan, amount, trip_of

FEWEST_ROUNDS = 20  # Of the player's own. One mistake in fewer would be taken for a habit.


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
    if abs(trip.average) < 0.9 * abs(trip.an_hour) * answer.plan.hours:
        text += " " + _("Some trips end early, broke.")  # Or the two figures look like a wrong sum.
    sizes = {"an_hour": amount(abs(trip.an_hour)), "trip": amount(abs(trip.average))}
    return text % {**sizes, "hours": hours}


def rehearsal_title(plan: Plan) -> str:
    """Keeps the plan's bets in sight during the match."""
    bets = [bet for bet in plan.bets.values() if bet]
    ends = dict.fromkeys(map(amount, (min(bets, default=0), max(bets, default=0))))
    return _("Rehearsal: bet %(bets)s") % {"bets": "–".join(ends)}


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


def advice(answer: Answer) -> list[str]:
    """Whether the plan suits the bankroll, and then whether counting can beat the game."""
    return [_on_the_risk(answer), *_on_counting(answer)]


def _on_the_risk(answer: Answer) -> str:
    trip, counting = answer.trip, answer.counting
    if trip.broke > ACCEPTED_RUIN:
        text = _(
            "Your bets are large for your bankroll. To cut the risk of going broke to 5%%, bring "
            "%(bankroll)s, play fewer hours, or bet less, at a cheaper table if need be."
        )
        return text % {"bankroll": amount(ceil(trip.bankroll_needed))}
    if counting and counting.n0 and counting.ruin_ever > ACCEPTED_RUIN:
        text = _(
            "Your bankroll is enough for this trip, but your spread risks %s ruin in the long run."
        )
        return text % chance(counting.ruin_ever)
    return _("Your bankroll is enough for these bets on this trip.")


def _on_counting(answer: Answer) -> Iterator[str]:
    plan, suggestion = answer.plan, answer.suggestion
    if not has_count(plan.rules):
        yield _without_a_count(answer)
    elif not suggestion:
        text = _(
            "None of the spreads tried, up to 1 to %(top)d within the table’s limits, beats this "
            "game. Bet the minimum, or find another table."
        )
        yield text % {"top": TOP_BETS[-1]}
    elif suggestion.fits or not (answer.counting and answer.counting.ruin_ever <= ACCEPTED_RUIN):
        yield _suggested(answer, suggestion)
        if (other := answer.sitting_out) and other.fits and other.mean > suggestion.mean:
            text = _("If the casino lets you sit out the bad counts, you could earn %s an hour.")
            yield text % amount(other.mean * plan.rounds_an_hour)


def _without_a_count(answer: Answer) -> str:
    if answer.trip.an_hour > 0:
        return _("These rules favour the player. Check them: hardly any casino offers that.")
    if answer.plan.rules.is_blackjack:
        return _(
            "No way of betting beats this game: it is shuffled for every round, so counting "
            "cannot help."
        )
    return _("No way of betting beats this game. Smaller bets and fewer rounds make it cheaper.")


def _suggested(answer: Answer, suggestion: Suggestion) -> str:
    if suggestion.fits:
        text = _(
            "A counter can beat this game. We suggest a spread that earns about %(an_hour)s an "
            "hour, at no more than 5%% ruin in the long run. %(bets)s."
        )
    else:
        text = _(
            "Your bankroll is too small to count at this table. The safest winning spread that "
            "we found needs %(bankroll)s for 5%% ruin, and earns about %(an_hour)s an hour. "
            "%(bets)s."
        )
    return text % {
        "an_hour": amount(suggestion.mean * answer.plan.rounds_an_hour),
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
    if rounds < FEWEST_ROUNDS:
        text = _(
            "Once you have played %(fewest)d rounds of this game, you see here what your own "
            "mistakes would add. So far: %(rounds)d."
        )
        return text % {"fewest": FEWEST_ROUNDS, "rounds": rounds}
    basis = _("This is from your last %(rounds)d rounds of this game.") % {"rounds": rounds}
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
            percent(line.edge, 2) if line.edge > 0 else _("none: check the payouts"),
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
    text %= {"play": play, "rounds": plan.rounds_an_hour}
    if has_count(plan.rules):
        text += " " + _("A casino may bar a counter, or forbid joining in the middle of a shoe.")
    return text
