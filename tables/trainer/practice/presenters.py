"""Which mistakes are still to be put right, whether made at a table, in practice or in the course.

A mistake is put right by a later right answer in its cell of the chart.
"""

from tables.coach.spots import Spot
from tables.models import HouseRules, Mistake, Progress
from tables.models.mistakes import MistakeQuerySet

RECENT_MISTAKES = 100  # Of those made at a table.


def table_mistakes(player_id: int | None, game: HouseRules) -> MistakeQuerySet:
    return Mistake.objects.to_practise().filter(player_id=player_id or 0, game=game)


def has_made_mistakes(player_id: int | None, game: HouseRules) -> bool:
    missed = Progress.objects.of(player_id, game).filter(mistake_cost__gt=0)
    return missed.exists() or table_mistakes(player_id, game).exists()


def next_mistake(player_id: int | None, game: HouseRules) -> Mistake | Spot | None:
    """A hand from a table, or else the cell that was missed longest ago. None if all are right."""
    cells = {row.spot: row for row in Progress.objects.of(player_id, game).order_by("answered_at")}

    def is_put_right(spot: Spot, mistake: Mistake) -> bool:
        row = cells.get(spot)
        return bool(row and row.streak and row.answered_at >= mistake.bet.placed_at)

    recent = table_mistakes(player_id, game).select_related("bet").order_by("-pk")
    hands: dict[Spot, Mistake] = {}
    for mistake in recent[:RECENT_MISTAKES]:
        if not is_put_right(spot := Spot(mistake.shape, mistake.total, mistake.against), mistake):
            hands.setdefault(spot, mistake)

    # A cell that is missed again goes to the end, so the others come first.
    for spot in [*(spot for spot in hands if spot not in cells), *cells]:
        if hand := hands.get(spot):
            hand.game = game  # Saves a query.
            # Asked with fewer moves, as after a short balance, it may count for another cell.
            if not (hand.follows_chart or is_put_right(hand.situation.spot, hand)):
                return hand
        if spot in cells and not cells[spot].streak and spot in game.strategy.spots:
            return spot
    return None
