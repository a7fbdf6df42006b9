"""The page of a match that has ended."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Sum

from tables.core.money import format_number
from tables.felt.advice import percent, split_result
from tables.felt.mistakes import mistake_text
from tables.matches.services.scoring import MatchScore, scores_of
from tables.models import Match
from tables.models.mistakes import KIND

from .podium import Podiums, podiums
from .summary import names_in

LISTED = 10  # And the viewer, unless they ask for everyone.


class ResultRow(NamedTuple):
    name: str
    score: MatchScore
    own: bool = False
    mistake: str = ""  # The commonest, which only the host sees.
    times: int = 0

    @property
    def chips(self) -> str:
        return format_number(self.score.chips, short=True)

    @property
    def skill(self) -> str:
        return ("−" if self.score.skill else "") + format_number(self.score.skill)

    @property
    def accuracy(self) -> str:
        return percent(self.score.right_moves / self.score.moves) if self.score.moves else ""


class OwnResult(NamedTuple):
    standing: ResultRow
    net: int
    parts: dict[str, int]


@dataclass
class MatchResult:
    podiums: Podiums | None
    own: OwnResult | None
    placed: list[ResultRow]
    unplaced: list[ResultRow]
    places: int
    players: int

    @property
    def cut_short(self) -> bool:
        return len(self.placed) + len(self.unplaced) < self.players


def match_result(match: Match, viewer_id: int | None, *, everyone: bool = False) -> MatchResult:
    scores, names = scores_of(match), names_in(match)
    rows = standings(match, names, viewer_id)
    listed = len(rows) if everyone or viewer_id == match.host_id else LISTED
    shown = [row for index, row in enumerate(rows) if index < listed or row.own]
    return MatchResult(
        podiums=podiums(scores, names, viewer_id),
        own=next((_own_result(match, row) for row in rows if row.own), None),
        placed=[row for row in shown if row.score.chips_place],
        unplaced=[row for row in shown if not row.score.chips_place],
        places=sum(bool(score.chips_place) for score in scores),
        players=len(scores),
    )


def standings(match: Match, names: dict[int, str], viewer_id: int | None) -> list[ResultRow]:
    mistakes = _commonest_mistakes(match) if viewer_id == match.host_id else {}
    return [
        ResultRow(
            names[score.player_id],
            score,
            score.player_id == viewer_id,
            *mistakes.get(score.player_id, ("", 0)),
        )
        for score in scores_of(match)
    ]


def _own_result(match: Match, standing: ResultRow) -> OwnResult:
    score = standing.score
    net = score.chips - match.starting_balance
    parts = split_result(net, score.first_bets, score.mistake_cost, match.game.expected_return)
    return OwnResult(standing, net, parts)


def _commonest_mistakes(match: Match) -> dict[int, tuple[str, int]]:
    """By player, in words and with its number. Of two that are as common, the costlier."""
    kinds = match.mistakes.values_list("player", *KIND).annotate(Count("pk"), Sum("cost"))
    commonest = {row[0]: row for row in kinds.order_by("pk__count", "cost__sum", *KIND)}
    return {
        player_id: (mistake_text(*kind), times)
        for player_id, *kind, times, _cost in commonest.values()
    }
