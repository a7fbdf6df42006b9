"""How a match is scored at its end: who gets a place and points, by chips and by skill.

The scores are stored on the entries, so a change here rewrites no earlier result.
"""

from django.db.models import Count, Q, Sum

from tables.core.ranking import with_places
from tables.models import Entry, Match

SCORE_FIELDS = (
    "first_bets",
    "mistake_cost",
    "moves",
    "right_moves",
    "skill",
    "chips_place",
    "skill_place",
    "points",
    "skill_points",
)
PLAYED = Q(abandoned=False)  # Not stood by the match's end or a removal.
# A round that was stood is never a flawless one, but a mistake made in it stays.
COUNTS_FOR_SKILL = PLAYED | Q(mistake_cost__gt=0)


def rounds_for_skill_place(rounds: int) -> int:
    """Half of a match's rounds, rounded up, so that going broke early wins no place for skill."""
    return (rounds + 1) // 2


def store_scores(match: Match) -> None:
    """Stores each entry's totals, skill and places. Call it in the transaction of the end."""
    entries = {each.player_id: each for each in match.entries.select_related("account", "player")}
    totals = match.bets.skills(COUNTS_FOR_SKILL).annotate(
        played=Count("pk", filter=PLAYED),
        first_bets=Sum("amount"),
        cost=Sum("mistake_cost"),
        moves=Sum("unaided"),
        right=Sum("unaided_right"),
    )
    columns = ("player", "skill", "played", "moves", "right", "first_bets", "cost")
    people = sum(not entry.player.computer for entry in entries.values())
    by_chips, by_skill = [], []
    for player_id, skill, played, moves, right, first_bets, cost in totals.values_list(*columns):
        entry = entries[player_id]
        entry.first_bets, entry.mistake_cost = int(first_bets), cost
        entry.moves, entry.right_moves = moves, right
        graded = not entry.player.computer
        entry.skill = round(skill * 100_00) if graded and (played or cost) else None
        if _gets_a_place(match, entry, people):
            by_chips.append(entry)
            if graded and played >= rounds_for_skill_place(match.rounds):
                by_skill.append(entry)
    for place, entry in with_places(by_chips, key=lambda entry: -entry.chips):
        entry.chips_place = place
    for place, entry in with_places(by_skill, key=lambda entry: entry.skill):
        entry.skill_place = place
    placed_people = [
        entry for entry in by_chips if not (entry.player.computer or entry.player.owner_id)
    ]
    chips_places = [entry.chips_place for entry in placed_people]
    skill_places = [entry.skill_place for entry in placed_people]
    for entry in placed_people:
        entry.points = points_for(entry.chips_place, chips_places)
        entry.skill_points = points_for(entry.skill_place, skill_places)
    Entry.objects.bulk_update(entries.values(), SCORE_FIELDS)


def points_for(place: int | None, places: list[int | None]) -> float:
    """1 for a place, 1 for each person behind, and ½ for each other one with the same place.

    >>> [points_for(place, [1, 1, 4, None]) for place in (1, 4, None)]
    [2.5, 1.0, 0]
    """
    if not place:
        return 0
    behind = sum(other > place for other in places if other)
    return 1 + behind + (places.count(place) - 1) / 2


def _gets_a_place(match: Match, entry: Entry, people: int) -> bool:
    """A duplicate match has to be finished. At one table, all have had the same rounds.

    The only person among computers has to finish too, or could win by ending it while ahead.
    """
    must_finish = match.duplicate or (people == 1 and not entry.player.computer)
    return not entry.removed and (entry.finished or not must_finish)
