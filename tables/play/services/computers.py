"""Computer players at a table: who they are, where they sit, and what they decide.

In a match each has an entry, chips and a seat, as a person has. Elsewhere it has none of these:
it takes a free position at each deal, and its bet has no account, so no money moves.
"""

from collections.abc import Sequence

from tables.bots import View
from tables.bots.built_in import BUILT_IN, ChartBot
from tables.bots.view import AMPLE_MONEY, view_of_turn
from tables.core.faults import coach_may_fail
from tables.engine import Move
from tables.models import Account, Bet, Player

from .table_state import TableState

USUAL_FIELD = ("chart", "cautious", "counter", "dealer", "chart", "cautious")
UNITS_IN_A_MATCH = 20  # A computer's usual bet is this part of its starting chips.


def players_for(bots: Sequence[str]) -> list[Player]:
    """A computer player for each of these bots, numbered where a bot comes more than once.

    Each is stored when it is first needed. Nobody can choose a name with a #, or log in as one.
    """
    names = [f"#{bot}-{bots[:index].count(bot) + 1}" for index, bot in enumerate(bots)]
    found = Player.computers.in_bulk(names, field_name="name")
    for name, bot in zip(names, bots, strict=True):
        if name not in found:
            fields = {"name_key": name, "computer": bot, "password": "!", "is_active": False}
            found[name], _created = Player.computers.get_or_create(name=name, defaults=fields)
    return [found[name] for name in names]


def to_be_dealt(state: TableState) -> list[tuple[int, Player]]:
    """The computer players of the coming deal, each with its position."""
    if not state.table.computers:
        return []
    if state.format.in_chips:
        seats = [seat for seat in state.seats if seat.player.computer]
        return [(seat.position, seat.player) for seat in seats if not state.is_out(seat.player_id)]
    positions = state.free_positions[::-1][: state.table.computers]  # People fill the first ones.
    return list(zip(positions, players_for(USUAL_FIELD[: len(positions)]), strict=True))


def choose_bet(state: TableState, player: Player) -> int:
    account = state.account_of(player.pk) if state.format.in_chips else None
    with coach_may_fail():
        return _bot(state, player.computer).bet(view_before_deal(state, account))
    return state.table.game.min_bet


def choose_move(state: TableState, bet: Bet) -> Move:
    assert state.engine
    view = view_of_turn(view_before_deal(state, bet.account), state.engine, bet.amount)
    with coach_may_fail():
        return _bot(state, bet.computer).move(view)
    return Move.STAND if Move.STAND in view.moves else Move.DECLINE


def _bot(state: TableState, name: str) -> ChartBot:
    unit = state.match.starting_balance // UNITS_IN_A_MATCH if state.match else 0
    return BUILT_IN[name](state.table.game.strategy, unit)


def view_before_deal(state: TableState, account: Account | None) -> View:
    game = state.table.game
    return View(
        rules=game.rules,
        min_bet=game.min_bet,
        max_bet=game.max_bet,
        balance=account.balance if account else AMPLE_MONEY,
        seen=tuple(state.round.seen_cards),
    )
