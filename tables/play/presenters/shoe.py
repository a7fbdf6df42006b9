"""The shoe, the discard tray and the count, as the felt shows them."""

from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from tables.coach.counting import has_count, running_count, true_count
from tables.engine import Game
from tables.engine.moves import Dealt
from tables.felt.wording import signed
from tables.models import Player, Seat
from tables.play.services import count_questions
from tables.play.services.table_state import TableState


@dataclass
class CountView:
    asked: bool
    told: str  # Empty until the player looks or answers.
    right: bool | None  # None unless they answered.
    answered: int  # At all tables, ever.
    answered_right: int
    typed: str = ""
    error: str = ""


@dataclass
class ShoeView:
    """The shoe's state, counted in cards. Those on the felt are in neither shoe nor tray."""

    size: int
    left: int
    discarded: int
    behind_cut_card: int
    news: str = ""
    fresh: bool = False  # From the shuffle until the first move.
    review: UUID | None = None  # The shoe that has just ended, if the viewer can review it.
    count: CountView | None = None


def shoe_view(state: TableState, viewer: Player | None) -> ShoeView | None:
    rules = state.table.game.rules
    if not state.keeps_shoe:
        return None
    size = rules.shoe_size
    discarded = len((state.shown or state.round).seen_cards)
    dealt = discarded + _cards_dealt(state.engine)
    view = ShoeView(size, max(size - dealt, 0), discarded, size - rules.cut_card)
    if dealt >= rules.cut_card and state.betting:
        view.news = _("That was the shoe’s last round. The cards are shuffled.")
        view.review = _shoe_to_review(state, viewer)
    elif dealt >= rules.cut_card:
        view.news = _("The cut card is out: last round of this shoe.")
    view.fresh = not (view.news or state.round.seen or state.round.step)
    if viewer and (seat := count_questions.counting_seat(state, viewer)):
        view.count = _count_view(state, viewer, seat)
    return view


def _cards_dealt(engine: Game | None) -> int:
    return sum(isinstance(entry, Dealt) for entry in engine.log) if engine else 0


def _shoe_to_review(state: TableState, viewer: Player | None) -> UUID | None:
    last = state.shown
    if not (state.format.coach_speaks and viewer and last and has_count(state.table.game.rules)):
        return None
    played = last.bet_of(viewer.pk) or viewer.bets.in_shoe(last.shoe).exists()
    return last.shoe if played else None


def _count_view(state: TableState, viewer: Player, seat: Seat) -> CountView:
    asked = count_questions.is_asked(state, viewer, seat)
    view = CountView(asked, "", None, viewer.counts_answered, viewer.counts_right)
    if seat.count_round != state.round.number:
        return view
    cards = count_questions.counted_cards(state)
    if seat.count_cards == len(cards):
        rules = state.table.game.rules
        running = running_count(cards)
        view.told = _("Running count %(running)s, true count %(true)s.") % {
            "running": signed(running),
            "true": signed(true_count(rules, cards), 1),
        }
        if seat.count_answer is not None:
            view.right = seat.count_answer == running
            view.typed = signed(seat.count_answer)
    return view
