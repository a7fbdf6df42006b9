"""A player's rounds in a match that has ended, and what others did with the same cards."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.felt import wording
from tables.felt.finished_bet import FinishedBet
from tables.felt.mistakes import MistakeKind
from tables.models import Bet, Match
from tables.names import name_order

from .summary import names_in

LINES = 5  # The commonest, and the player's own.
NAMED = 3  # More players than this in one line are only counted.


class Play(NamedTuple):
    """One player's round."""

    number: int
    moves: str
    player_id: int
    amount: int
    staked: int
    payout: int
    mistake_cost: float
    computer: str


class LineOfPlay(NamedTuple):
    """Those who made the same moves. They had the same cards, so they had the same outcome."""

    moves: str
    who: str
    share: int  # Of all who played the round, in percent.
    net: int  # Had they all made the same bet.
    mistaken: bool
    own: bool
    players: list[tuple[int, str]]  # Their ids and names, only for the host.


class Comparison(NamedTuple):
    lines: list[LineOfPlay]
    others: int  # The players of the rarer lines.


class MatchRound(NamedTuple):
    row: FinishedBet
    mistakes: list[MistakeKind]
    comparison: Comparison | None


def match_rounds(match: Match, bets: Sequence[Bet], *, compared: bool) -> list[MatchRound]:
    mistakes = list(match.mistakes.filter(bet__in=bets).select_related("game").order_by("pk"))
    by_bet = comparisons(match, bets) if compared else {}
    return [
        MatchRound(
            FinishedBet(bet),
            [
                MistakeKind(each, times=1, cost=each.cost)
                for each in mistakes
                if each.bet_id == bet.pk
            ],
            by_bet.get(bet.pk),
        )
        for bet in bets
    ]


def comparisons(match: Match, bets: Sequence[Bet]) -> dict[int, Comparison]:
    """By the id of the bet, for the rounds with a decision that someone else has faced too."""
    if not (match.duplicate and match.ended_at):
        return {}
    rounds = plays_by_round(match, [bet.round.number for bet in bets if bet.round.moves])
    names = names_in(match)
    return {
        bet.pk: compare(plays, names, bet.player_id, bet.amount)
        for bet in bets
        if len(plays := rounds[bet.round.number]) > 1
    }


def plays_by_round(match: Match, numbers: Sequence[int]) -> dict[int, list[Play]]:
    """Everyone's play of these rounds, except hands that the end or a removal stood."""
    rows = (
        Bet.objects.played_out()
        .filter(round__table__match=match, round__number__in=numbers, abandoned=False)
        .values_list(
            "round__number",
            "round__moves",
            "player",
            "amount",
            "staked",
            "payout",
            "mistake_cost",
            "computer",
        )
    )
    rounds: dict[int, list[Play]] = defaultdict(list)
    for play in map(Play._make, rows):
        rounds[play.number].append(play)
    return rounds


def compare(
    plays: list[Play], names: dict[int, str], viewer_id: int, amount: int, *, as_host: bool = False
) -> Comparison:
    """The ways in which one round was played, each as if `amount` had been the bet.

    The host gets every way, and its names apart, since that page may be on a projector.
    """
    by_moves: dict[str, list[Play]] = defaultdict(list)
    for play in sorted(
        plays, key=lambda play: (play.player_id != viewer_id, name_order(names[play.player_id]))
    ):
        by_moves[play.moves].append(play)
    groups = sorted(by_moves.values(), key=len, reverse=True)
    shown = [
        group
        for index, group in enumerate(groups)
        if as_host or index < LINES or group[0].player_id == viewer_id
    ]
    lines = [
        LineOfPlay(
            moves=", ".join(str(wording.MOVES[move]) for move in group[0].moves.split()),
            who=_who(group, names, viewer_id, as_host),
            share=round(100 * len(group) / len(plays)),
            net=round((group[0].payout - group[0].staked) * amount / group[0].amount),
            mistaken=bool(group[0].mistake_cost),
            own=group[0].player_id == viewer_id,
            players=[(play.player_id, names[play.player_id]) for play in group] if as_host else [],
        )
        for group in shown
    ]
    return Comparison(lines, len(plays) - sum(map(len, shown)))


def _who(group: list[Play], names: dict[int, str], viewer_id: int, as_host: bool) -> str:
    """The people, and then the pace-setter, which is always named and never counted."""
    words = [names[play.player_id] for play in group if play.computer]
    if people := [play for play in group if not play.computer]:
        words.insert(0, _counted(people) if as_host else _named(people, names, viewer_id))
    return ", ".join(words)


def _named(group: list[Play], names: dict[int, str], viewer_id: int) -> str:
    if len(group) <= NAMED:
        return ", ".join(
            _("You") if play.player_id == viewer_id else names[play.player_id] for play in group
        )
    if group[0].player_id != viewer_id:
        return _counted(group)
    others = len(group) - 1
    text = ngettext("You and %(others)d other", "You and %(others)d others", others)
    return text % {"others": others}


def _counted(group: list[Play]) -> str:
    text = ngettext("%(players)d player", "%(players)d players", len(group))
    return text % {"players": len(group)}
