"""For the host of a duplicate match that has ended: each deal, and what everyone made of it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count

from tables.engine import Card
from tables.engine.cards import round_seed
from tables.engine.replay import SeatBet, replay
from tables.felt.mistakes import mistake_text
from tables.models import Match
from tables.models.matches import CHIP
from tables.models.mistakes import KIND

from .rounds import Comparison, compare, plays_by_round
from .summary import names_in

COMPARED_BET = 100 * CHIP
MISTAKES_NAMED = 3  # For each round, the commonest.


class Deal(NamedTuple):
    number: int
    cards: Sequence[Card]
    dealer: Sequence[Card]  # The upcard, or all if the deal alone ended the round.
    players: int
    right: int  # Those who made no mistake.
    mistakes: list[tuple[str, int]]  # In words, and how often.
    comparison: Comparison | None  # Unless there was nothing to decide.


def rounds_played(match: Match) -> list[int]:
    """The numbers of the rounds that a person has played to the end."""
    bets = match.bets.played_out().filter(abandoned=False, computer="")
    return list(bets.order_by("round__number").values_list("round__number", flat=True).distinct())


def deals(match: Match, numbers: Sequence[int]) -> list[Deal]:
    assert match.duplicate and match.ended_at, "Until then, the cards are secret."
    names = names_in(match)
    mistakes = _mistakes_by_round(match, numbers)
    bets = [SeatBet(COMPARED_BET, match.client_seed)]
    found = []
    for number, plays in sorted(plays_by_round(match, numbers).items()):
        dealt = replay(match.game.rules, round_seed(match.seed, number), bets, moves=[])
        decided = any(play.moves for play in plays)
        comparison = compare(plays, names, match.host_id, COMPARED_BET, as_host=True)
        people = [play for play in plays if not play.computer]
        found.append(
            Deal(
                number=number,
                cards=dealt.players[0].hands[0].cards,
                dealer=dealt.dealer.hand.cards if dealt.finished else dealt.dealer.hand.cards[:1],
                players=len(people),
                right=sum(not play.mistake_cost for play in people),
                mistakes=mistakes[number][:MISTAKES_NAMED],
                comparison=comparison if decided else None,
            )
        )
    return found


def _mistakes_by_round(match: Match, numbers: Sequence[int]) -> dict[int, list[tuple[str, int]]]:
    mistakes = match.mistakes.filter(bet__round__number__in=numbers, bet__abandoned=False)
    kinds = mistakes.values_list("bet__round__number", *KIND).annotate(times=Count("pk"))
    rounds = defaultdict(list)
    for number, *kind, times in kinds.order_by("-times", *KIND):
        rounds[number].append((mistake_text(match.game.rules, *kind), times))
    return rounds
