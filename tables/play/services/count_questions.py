"""Looking at the count, and being asked for it. Neither changes anything for the other players."""

from uuid import UUID

from django.db import transaction
from django.db.models import F

from tables.coach.counting import has_count, running_count
from tables.core.refusals import Code, Refused, check_range
from tables.engine import Card
from tables.engine.shoe import cards_shown
from tables.models import Player, Seat

from .bets_and_moves import table_for
from .table_state import TableState

ROUNDS_BETWEEN_QUESTIONS = 4
MOST_COUNTED = 999


def counted_cards(state: TableState) -> list[Card]:
    """All that has lain face up since the shuffle, so never the hole card."""
    on_the_felt = cards_shown(state.engine) if state.engine and not state.betting else []
    return [*state.round.seen_cards, *on_the_felt]


def counting_seat(state: TableState, player: Player) -> Seat | None:
    """The player's seat, if they have one and the game has a count. A match tells no count."""
    if not (state.format.coach_speaks and has_count(state.table.game.rules)):
        return None
    if state.format.has_company:
        return state.seat_of(player.pk)
    return state.table.seats.filter(player=player).first()


def is_asked(state: TableState, player: Player, seat: Seat) -> bool:
    """Whether the table asks now: of one who played the last round, and has not been told since."""
    number = state.round.number
    if not (player.ask_count and state.betting and state.round.seen):
        return False
    if number % ROUNDS_BETWEEN_QUESTIONS or seat.count_round >= number - 1:
        return False
    return bool(state.previous and state.previous.bet_of(player.pk))


def look(table_id: UUID, player: Player) -> TableState:
    """Has the table show this player the count until the next card."""
    state, seat = _load(table_id, player)
    seat.count_round, seat.count_cards = state.round.number, len(counted_cards(state))
    seat.count_answer = None
    seat.save(update_fields=["count_round", "count_cards", "count_answer"])
    return state


def answer(table_id: UUID, player: Player, round_id: UUID, count: int) -> None:
    """Keeps the player's answer to the table's question. Only the first counts."""
    check_range("count", count, -MOST_COUNTED, MOST_COUNTED)
    state, seat = _load(table_id, player)
    if state.round.pk != round_id or not state.betting:
        raise Refused(Code.COUNT_TOO_LATE)
    if not is_asked(state, player, seat):
        return
    cards = counted_cards(state)
    unanswered = Seat.objects.filter(pk=seat.pk, count_round=seat.count_round)
    with transaction.atomic():
        if unanswered.update(
            count_round=state.round.number, count_cards=len(cards), count_answer=count
        ):
            Player.objects.filter(pk=player.pk).update(
                counts_answered=F("counts_answered") + 1,
                counts_right=F("counts_right") + int(count == running_count(cards)),
            )


def set_asking(player: Player, ask: bool) -> None:
    player.ask_count = ask
    player.save(update_fields=["ask_count"])


def _load(table_id: UUID, player: Player) -> tuple[TableState, Seat]:
    state = table_for(table_id, player.pk)
    if not (seat := counting_seat(state, player)):
        raise Refused(Code.NO_COUNT)
    return state, seat
