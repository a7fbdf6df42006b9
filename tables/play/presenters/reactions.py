"""The reactions that a player can choose, and those that are on show at the seats."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from tables.models import Seat
from tables.models.tables import Reaction
from tables.play.services.reactions import SECONDS_BETWEEN
from tables.play.services.table_state import TableState

ON_SHOW = timedelta(seconds=5)  # company.css has faded a bubble out by then.
EMOJI = {
    Reaction.HELLO: "👋",
    Reaction.GOOD_LUCK: "🍀",
    Reaction.WELL_PLAYED: "👏",
    Reaction.WOW: "😮",
    Reaction.OUCH: "😖",
    Reaction.THANKS: "🙏",
}


class Bubble(NamedTuple):
    id: str  # The same in every update, so that the browser shows it only once.
    position: int
    own: bool
    name: str
    emoji: str
    words: str


@dataclass
class ReactionsView:
    bubbles: tuple[Bubble, ...]
    sent: int | None  # By the viewer. None for one who has no seat.
    choices = tuple(EMOJI.items())
    seconds_between = SECONDS_BETWEEN


def reactions_view(state: TableState, viewer_id: int | None) -> ReactionsView:
    since, own = timezone.now() - ON_SHOW, state.seat_of(viewer_id)
    recent = [seat for seat in state.seats if seat.reacted_at and seat.reacted_at > since]
    return ReactionsView(
        bubbles=tuple(_bubble(seat, own=seat is own) for seat in recent),
        sent=own.reactions_sent if own else None,
    )


def _bubble(seat: Seat, *, own: bool) -> Bubble:
    reaction = Reaction(seat.reaction)
    return Bubble(
        id=f"reaction-{seat.pk}-{seat.reactions_sent}",
        position=seat.position,
        own=own,
        name=str(seat.player),
        emoji=EMOJI[reaction],
        words=str(reaction.label),
    )
