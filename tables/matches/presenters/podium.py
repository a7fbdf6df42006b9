"""The first three places of a match, by chips and by skill."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.core.money import format_money
from tables.models import Entry, Player
from tables.names import name_order

from .summary import name_of

NAMED = 3  # On one step. The others who tie are counted.


class PodiumPlace(NamedTuple):
    place: int
    players: list[Player]
    more: int
    figure: str


class Podiums(NamedTuple):
    headline: str
    chips: list[PodiumPlace]
    skill: list[PodiumPlace]


def podiums(scores: list[Entry], viewer_id: int | None) -> Podiums | None:
    """The podiums for chips and for skill, or None if nobody has a place."""
    viewer_first = sorted(
        scores, key=lambda score: (score.player_id != viewer_id, name_order(str(score.player)))
    )

    def steps(
        place_of: Callable[[Entry], int | None], text: Callable[[Entry], str]
    ) -> list[PodiumPlace]:
        found = []
        for place in (1, 2, 3):
            if tied := [score for score in viewer_first if place_of(score) == place]:
                named = [score.player for score in tied[:NAMED]]
                found.append(PodiumPlace(place, named, len(tied) - len(named), text(tied[0])))
        return found

    chips = steps(lambda score: score.chips_place, lambda score: format_money(score.chips))
    skill = steps(lambda score: score.skill_place, _skill_text)
    return Podiums(_headline(chips[0]), chips, skill) if chips else None


def _skill_text(score: Entry) -> str:
    return format_money(-(score.skill or 0)) if score.mistake_cost else _("No mistake")


def _headline(top: PodiumPlace) -> str:
    match [name_of(player) for player in top.players]:
        case [name]:
            return _("%(name)s wins") % {"name": name}
        case [one, other]:
            return _("%(one)s and %(other)s share the win") % {"one": one, "other": other}
    return _("%(number)d players share the win") % {"number": len(top.players) + top.more}
