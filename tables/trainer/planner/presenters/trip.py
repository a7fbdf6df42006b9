"""A plan and its figures, for the page and for `blackjack plan` alike. Money has no currency."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.formats import number_format

from tables.coach.counting import has_count
from tables.coach.planning import CountRow, Outlook, bet_at, count_rows, outlook
from tables.coach.side_bets import SIDE_BETS, side_bet_edge
from tables.coach.spreads import ACCEPTED_RUIN, Suggestion, suggest
from tables.coach.strategy import Strategy
from tables.engine import Rules

COUNTS = range(-2, 7)  # Each has a bet. The first and the last hold for all beyond them.
HANDS_AN_HOUR = 420  # That a dealer deals, their own included.
TAIL = 0.05  # Of all trips, at each end. Nine in ten lie between.


def usual_rounds_an_hour(players: int) -> int:
    return round(HANDS_AN_HOUR / (players + 1))


def amount(number: float, *, signed: bool = False) -> str:
    """Whole from 100 up, and below that with the cents that it has."""
    size = round(abs(number), 0 if abs(number) >= 100 else 2)
    sign = "" if not size else "−" if number < 0 else "+" * signed
    return sign + number_format(size, 2 if size % 1 else 0, use_l10n=True, force_grouping=True)


@dataclass(frozen=True)
class Plan:
    rules: Rules
    bankroll: float
    minimum: float
    maximum: float
    players: int
    rounds_an_hour: int
    hours: float
    bets: dict[int, float]
    side_stake: float
    own_side_bet: tuple[str, tuple[float, ...]] | None  # Its name and its payouts.

    @property
    def counts(self) -> bool:
        return len(self.bets) > 1

    @property
    def rounds(self) -> float:
        return self.hours * self.rounds_an_hour


class Trip(NamedTuple):
    """The results of a whole trip, which ends early if the bankroll is gone."""

    an_hour: float  # While the money lasts.
    average: float
    low: float
    high: float
    ahead: float  # These two are chances.
    broke: float
    bankroll_needed: float  # For `ACCEPTED_RUIN` on this trip.


class CountLine(NamedTuple):
    true_count: int
    share: float
    edge: float
    bet: float


class Counting(NamedTuple):
    lines: list[CountLine]
    ruin_ever: float
    # These three are None for a plan that loses.
    bankroll_needed: float | None
    n0: float | None
    score: float | None


class SideBetLine(NamedTuple):
    name: str
    pays: tuple[float, ...]
    edge: float
    an_hour: float  # What it adds to the result, if it is taken in every round played.
    own: bool


@dataclass
class Answer:
    plan: Plan
    outlook: Outlook
    trip: Trip
    counting: Counting | None  # Only for a plan that counts.
    # These two only in a game with a count, and if a spread beats it.
    suggestion: Suggestion | None  # It plays every round, if the bankroll allows that.
    sitting_out: Suggestion | None  # Beside one that does, what sitting out would earn.
    side_bets: list[SideBetLine]


def answer_to(plan: Plan, strategy: Strategy) -> Answer:
    result = outlook(plan.rules, plan.bets, plan.players, strategy=strategy)
    rows = count_rows(plan.rules, strategy, plan.players) if has_count(plan.rules) else {}
    played = sum(row.share for count, row in rows.items() if bet_at(plan.bets, count))
    suggestion, sitting_out = _suggestions(plan, rows) if rows else (None, None)
    return Answer(
        plan=plan,
        outlook=result,
        trip=trip_of(plan, result),
        counting=_counting(plan, result, rows, strategy) if plan.counts else None,
        suggestion=suggestion,
        sitting_out=sitting_out,
        side_bets=_side_bets(plan, played if plan.counts else 1),
    )


def _suggestions(
    plan: Plan, rows: dict[int, CountRow]
) -> tuple[Suggestion | None, Suggestion | None]:
    limits = (plan.bankroll, plan.minimum, plan.maximum)
    playing = suggest(rows, *limits, sitting_out=False)
    if plan.players == 1:  # With nobody else at the table, no card is dealt while one sits out.
        return playing, None
    sitting_out = suggest(rows, *limits, sitting_out=True)
    return (playing, sitting_out) if playing and playing.fits else (sitting_out or playing, None)


def trip_of(plan: Plan, result: Outlook) -> Trip:
    bankroll, rounds = plan.bankroll, plan.rounds
    return Trip(
        an_hour=result.mean * plan.rounds_an_hour,
        average=result.average_result(bankroll, rounds),
        low=result.quantile(TAIL, bankroll, rounds),
        high=result.quantile(1 - TAIL, bankroll, rounds),
        ahead=1 - result.chance_of_at_most(0, bankroll, rounds),
        broke=result.ruin(bankroll, rounds),
        bankroll_needed=result.bankroll_for(ACCEPTED_RUIN, rounds),
    )


def _counting(
    plan: Plan, result: Outlook, rows: dict[int, CountRow], strategy: Strategy
) -> Counting:
    shares = dict.fromkeys(COUNTS, 0.0)
    for count, row in rows.items():
        shares[min(max(count, COUNTS[0]), COUNTS[-1])] += row.share
    lines = [
        CountLine(each, shares[each], strategy.edge_at(each), plan.bets[each]) for each in COUNTS
    ]
    if result.mean <= 0:
        return Counting(lines, 1.0, None, None, None)
    needed = result.bankroll_for(ACCEPTED_RUIN)
    return Counting(lines, result.ruin(plan.bankroll), needed, result.n0, result.score)


def _side_bets(plan: Plan, share_played: float) -> list[SideBetLine]:
    if not plan.rules.is_blackjack:
        return []
    tables: list[tuple[str, tuple[float, ...]]] = [plan.own_side_bet] if plan.own_side_bet else []
    usual = [(name, pays) for name, each in SIDE_BETS.items() for pays in each.usual_pays]
    tables += [each for each in usual if each != plan.own_side_bet]
    staked = plan.side_stake * plan.rounds_an_hour * share_played
    edges = [side_bet_edge(name, plan.rules.decks, pays) for name, pays in tables]
    return [
        SideBetLine(name, pays, edge, -edge * staked, (name, pays) == plan.own_side_bet)
        for (name, pays), edge in zip(tables, edges, strict=True)
    ]
