"""A player's bets and decisions in one shoe, beside the count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.coach.counting import true_count
from tables.core.faults import log_broken_round
from tables.core.money import format_money
from tables.felt import advice, wording
from tables.felt.wording import signed
from tables.models import Bet
from tables.models.rounds import BrokenRound
from tables.play.services.grading import decisions_of

from .shoe_plot import Plot, RoundRow, plots


class CountDecision(NamedTuple):
    round: RoundRow
    spot: str
    text: str
    played: str
    followed: bool


@dataclass
class ShoeReview:
    rounds: list[RoundRow]
    verdict: str
    plots: list[Plot]
    decisions: list[CountDecision]

    @property
    def net(self) -> int:
        return sum(row.net for row in self.rounds)


def shoe_review(bets: Sequence[Bet]) -> ShoeReview:
    """Reviews one player's `bets` in a shoe: at least one, and the oldest first."""
    game = bets[0].round.table.game
    rules, strategy = game.rules, game.strategy
    rows: list[RoundRow] = []
    decisions: list[CountDecision] = []
    for bet in bets:
        number = bet.number or bet.round.number  # A bet in a match has none of its own.
        count = true_count(rules, bet.round.seen_cards)
        row = RoundRow(number, bet.round_id, count, strategy.edge_at(count), bet.amount, bet.net)
        rows.append(row)
        try:
            decisions += _count_decisions(bet, row)
        except BrokenRound as broken:  # The round's own page says so.
            log_broken_round(broken)
    return ShoeReview(rows, _verdict(rows), plots(rows), decisions)


def _verdict(rows: Sequence[RoundRow]) -> str:
    good = [row.bet for row in rows if row.favourable]
    other = [row.bet for row in rows if not row.favourable]
    if not good:
        return _("The edge was never yours in these rounds, so the smallest bet was the best.")
    if not other:
        return _("The edge was yours in every round that you played.")
    high, low = round(fmean(good)), round(fmean(other))
    if high > low:
        text = _("You bet more when the edge was yours: %(good)s on average, otherwise %(other)s.")
    elif high < low:
        text = _("You bet less when the edge was yours: %(good)s on average, otherwise %(other)s.")
    else:
        text = _("You bet no more when the edge was yours: %(good)s on average, as otherwise.")
    return text % {"good": format_money(high, short=True), "other": format_money(low, short=True)}


def _count_decisions(bet: Bet, row: RoundRow) -> Iterator[CountDecision]:
    for decision in decisions_of(bet, bet.round.replay()):
        if not decision.count_mattered:
            continue
        situation = decision.situation
        best, chart = situation.best, situation.chart_move
        text = _(
            "At a true count of %(count)s, “%(best)s” beat the chart’s “%(chart)s” by %(gain)s."
        )
        words = {
            "count": signed(situation.true_count, 1),
            "best": wording.MOVES[best],
            "chart": wording.MOVES[chart],
            "gain": advice.cost_text(situation.gap(chart) * bet.amount),
        }
        played = _("You chose “%(move)s”.") % {"move": wording.MOVES[decision.move]}
        spot = advice.spot_of(situation)
        yield CountDecision(row, spot, text % words, played, followed=decision.move is best)
