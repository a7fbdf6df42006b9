"""For the host of a duplicate match that has ended: each deal, and what everyone made of it."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.engine import Card
from tables.engine.cards import round_seed
from tables.engine.replay import SeatBet, replay
from tables.models import Match
from tables.models.matches import CHIP

from .match_rounds import Comparison, compare, plays_by_round
from .match_scores import names_in

COMPARED_BET = 100 * CHIP


class Deal(NamedTuple):
    number: int
    cards: Sequence[Card]
    upcard: Card
    players: int
    right: int  # Those who made no mistake.
    comparison: Comparison | None  # Unless there was nothing to decide.


def deals(match: Match, numbers: Sequence[int]) -> list[Deal]:
    """Those of these rounds that someone has played."""
    assert match.duplicate and match.ended_at, "Until then, the cards are secret."
    names = names_in(match)
    bets = [SeatBet(COMPARED_BET, match.client_seed)]
    found = []
    for number, plays in sorted(plays_by_round(match, numbers).items()):
        dealt = replay(match.game.rules, round_seed(match.seed, number), bets, moves=[])
        decided = any(play.moves for play in plays)
        found.append(
            Deal(
                number=number,
                cards=dealt.players[0].hands[0].cards,
                upcard=dealt.dealer.hand.cards[0],
                players=len(plays),
                right=sum(not play.mistake_cost for play in plays),
                comparison=compare(plays, names, match.host_id, COMPARED_BET) if decided else None,
            )
        )
    return found
