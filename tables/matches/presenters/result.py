"""The page of a match that has ended."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from tables.coach.counting import has_count
from tables.core.money import format_number
from tables.felt.advice import percent, split_result
from tables.felt.mistakes import mistake_text
from tables.matches.services.scoring import rounds_for_skill_place
from tables.models import Entry, Match
from tables.names import name_order

from .podium import Podiums, podiums

LISTED = 10  # And the viewer, unless they ask for everyone.


class ResultRow(NamedTuple):
    name: str
    score: Entry
    own: bool = False
    mistake: str = ""  # The commonest, which only the host sees.
    times: int = 0

    @property
    def chips(self) -> str:
        return format_number(self.score.chips, short=True)

    @property
    def skill(self) -> str:
        if self.score.skill is None:
            return ""
        return ("−" if self.score.skill else "") + format_number(self.score.skill)

    @property
    def accuracy(self) -> str:
        return percent(self.score.right_moves / self.score.moves) if self.score.moves else ""

    @property
    def status(self) -> str:
        if self.score.player.computer:
            return _("computer")
        if self.score.removed:
            return _("account deleted") if self.score.player.deleted_at else _("removed")
        return _("finished") if self.score.finished else _("not finished")


class OwnResult(NamedTuple):
    standing: ResultRow
    net: int
    parts: dict[str, int]
    shoes: list[UUID]  # Those that the player can review, in the order of play.


@dataclass
class MatchResult:
    podiums: Podiums | None
    own: OwnResult | None
    placed: list[ResultRow]
    unplaced: list[ResultRow]
    places: int
    skill_places: int
    rounds_for_skill: int
    players: int  # Without those who were removed.
    # Only for the host:
    details: list[ResultRow]
    deleted: list[int]  # The rounds done by each who deleted their account before finishing.

    @property
    def cut_short(self) -> bool:
        return len(self.placed) + len(self.unplaced) < self.players


def match_result(match: Match, viewer_id: int | None, *, everyone: bool = False) -> MatchResult:
    hosting = viewer_id == match.host_id
    rows = standings(match, viewer_id)
    public = [row for row in rows if not row.score.removed]
    listed = len(public) if everyone or hosting else LISTED
    shown = [row for index, row in enumerate(public) if index < listed or row.own]
    details = sorted(rows, key=lambda row: name_order(row.name)) if hosting else []
    return MatchResult(
        podiums=podiums([row.score for row in public], viewer_id),
        own=next((_own_result(match, row) for row in rows if row.own), None),
        placed=[row for row in shown if row.score.chips_place],
        unplaced=[row for row in shown if not row.score.chips_place],
        places=sum(bool(row.score.chips_place) for row in rows),
        skill_places=sum(bool(row.score.skill_place) for row in rows),
        rounds_for_skill=rounds_for_skill_place(match.rounds),
        players=len(public),
        details=details,
        deleted=[
            row.score.rounds_done
            for row in details
            if row.score.removed and row.score.player.deleted_at
        ],
    )


def standings(match: Match, viewer_id: int | None) -> list[ResultRow]:
    """Everyone who got chips: the most chips first, and those without a place last."""
    assert match.ended_at, "Until then, the chips may be secret."
    hosting = viewer_id == match.host_id
    commonest = match.mistakes.commonest() if hosting else {}
    mistakes = {
        player_id: (mistake_text(match.game.rules, *kind), times)
        for player_id, (kind, times) in commonest.items()
    }
    rows = [
        ResultRow(
            str(entry.player),
            entry,
            entry.player_id == viewer_id,
            *mistakes.get(entry.player_id, ("", 0)),
        )
        for entry in match.entries.exclude(account=None).select_related("account", "player__owner")
    ]
    return sorted(
        rows, key=lambda row: (not row.score.chips_place, -row.score.chips, name_order(row.name))
    )


def _own_result(match: Match, standing: ResultRow) -> OwnResult:
    score = standing.score
    net = score.chips - match.starting_balance
    parts = split_result(net, score.first_bets, score.mistake_cost, match.game.expected_return)
    shoes = []
    if has_count(match.game.rules) and not match.duplicate:
        bets = match.bets.played_out().filter(player=score.player).order_by("round__number")
        shoes = [*dict.fromkeys(filter(None, bets.values_list("round__shoe", flat=True)))]
    return OwnResult(standing, net, parts, shoes)
