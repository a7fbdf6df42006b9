"""The audit of the play: every round replayed from its seeds and moves."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Subquery

from tables.engine import Game, Rules
from tables.engine.cards import codes, from_codes
from tables.engine.replay import SHUFFLE_VERSIONS, SeatBet, replay, transfers_due
from tables.engine.shoe import seen_after
from tables.models import Bet, HouseRules, Match, Round, Table
from tables.models.accounts import STAKES
from tables.models.rounds import OPEN_STATES
from tables.play.services.advance import hands_text

from .progress import ProgressBar
from .withhold import withhold

# A row is a transfer with its bet and its round. Model instances would take most of the time.
Row = Any
Comparison = tuple[str, object, object]  # What it is, its stored value and its right one.
_DEALT = (Round.State.PLAYING, Round.State.FINISHED)
_OF_BET = (
    "id",
    "player",
    "computer",
    "player__computer",
    "game",
    "match",
    "client_seed",
    "amount",
    "staked",
    "result",
    "payout",
    "cards",
    "number",
    "balance_after",
    "account",
    "account__player",
)
_JOINED = {
    "table_game": F("table__game"),
    "table_match": F("table__match"),
    **{f"bet_{name}": F(f"bets__{name}") for name in _OF_BET},
    **{
        name: F(f"bets__transfers__{name}")
        for name in ("kind", "amount", "account", "balance_after")
    },
}


class _Checked(NamedTuple):
    round: Row
    engine: Game | None  # Its replay, if it has one.


def faults(progress: ProgressBar) -> Iterator[str]:
    """No fault shows a seed, or a card of a round that is still open."""
    games = HouseRules.objects.in_bulk()
    duplicate = set(Match.objects.filter(mode=Match.Mode.DUPLICATE).values_list("pk", flat=True))
    secret = set(Match.objects.hiding_play().values_list("pk", flat=True))
    rows = (
        Round.objects.annotate(**_JOINED)
        .order_by("table_id", "number", "bets__position", "bets__id", "bets__transfers__id")
        .values_list(
            "id", "state", "format_version", "server_seed", "moves", "dealer_cards",
            "table_id", "shoe", "seen", *_JOINED, named=True,
        )
    )  # fmt: skip
    rounds = groupby(rows.iterator(), attrgetter("id"))
    before: _Checked | None = None
    for pk, group in progress.over(rounds, "Rounds", Round.objects.count()):
        own: list[Row] = list(group)
        round_, game = own[0], games[own[0].table_game]
        if before and before.round.table_id != round_.table_id:
            before = None
        engine, found = _check(own, game)
        found += _shoe(round_, game.rules, before, own_shoe=round_.table_match in duplicate)
        lines = (f"Round {pk}: {fault}" for fault in found)
        yield from withhold(f"Round {pk}", lines) if round_.table_match in secret else lines
        before = _Checked(round_, engine)
    latest = Round.objects.filter(table=OuterRef("pk")).order_by("-number").values("state")[:1]
    tables = Table.objects.annotate(state=Subquery(latest))
    for pk, state in tables.values_list("pk", "state").iterator():
        if state not in OPEN_STATES:
            yield f"Table {pk}: it has no open round to play on with"


def _check(rows: list[Row], game: HouseRules) -> tuple[Game | None, list[str]]:
    """The round's replay, if it has one, and its faults."""
    round_, state = rows[0], rows[0].state
    seats = [list(group) for pk, group in groupby(rows, attrgetter("bet_id")) if pk is not None]
    if state == Round.State.VOID:
        return None, [f for seat in seats for f in _differences(seat[0], _against_stakes(seat))]
    if state not in Round.State.values or round_.format_version not in SHUFFLE_VERSIONS:
        return None, [f"the state {state!r} in format {round_.format_version} is unknown"]
    if state == Round.State.BETTING and round_.moves:
        return None, ["it has moves, but has not been dealt"]
    if not seats:
        return None, ["it was dealt, but has no bets"] if state in _DEALT else []
    try:
        engine = _replay(round_, [seat[0] for seat in seats], game)
    except ValueError as error:
        return None, [f"it cannot be replayed: {str(error)!r}"]
    if state in _DEALT and engine.finished != (state == Round.State.FINISHED):
        ending = "ends" if engine.finished else "goes on"
        return None, [f"it is stored as {state}, but its replay {ending}"]
    return engine, list(_replayed(round_, seats, engine))


def _replayed(round_: Row, seats: list[list[Row]], engine: Game) -> Iterator[str]:
    if round_.state in _DEALT and round_.format_version != engine.rules.shuffle_version:
        yield f"the format {round_.format_version} is unknown under its rules"
    dealer = codes(engine.dealer.hand.cards) if round_.state == Round.State.FINISHED else ""
    if round_.dealer_cards != dealer:
        yield f"the dealer's cards are {round_.dealer_cards!r}, but should be {dealer!r}"
    for seat, transfers in enumerate(seats):
        yield from _differences(transfers[0], _against_replay(transfers, engine, seat))


def _shoe(round_: Row, rules: Rules, before: _Checked | None, *, own_shoe: bool) -> Iterator[str]:
    """A round starts with its own shoe, or the one that the round before it has left."""
    if round_.state == Round.State.VOID:  # Perhaps because its shoe was damaged.
        return
    seen, last_shoe = "", before.round.shoe if before else None
    if rules.has_shoe and not own_shoe and before and before.round.state == Round.State.FINISHED:
        if not before.engine:  # That round has its own fault.
            return
        seen = codes(seen_after(before.engine, from_codes(before.round.seen)))
    if round_.seen != seen:
        yield (
            f"its {len(round_.seen.split())} seen cards are not the "
            f"{len(seen.split())} that the earlier rounds have dealt from its shoe"
        )
    elif seen:
        if round_.shoe != last_shoe:
            yield f"its shoe is {round_.shoe}, but should be {last_shoe}"
    elif rules.has_shoe and round_.state in _DEALT:
        if round_.shoe in (None, last_shoe):
            yield "it starts a shoe, but has no new id for it"
    elif round_.shoe:
        yield f"its shoe is {round_.shoe}, but it should have none"


def _replay(round_: Row, bets: list[Row], game: HouseRules) -> Game:
    seats = [SeatBet(bet.bet_amount, bet.bet_client_seed) for bet in bets]
    seen = from_codes(round_.seen)
    return replay(game.rules, round_.server_seed, seats, round_.moves.split(), seen)


def _against_replay(rows: list[Row], engine: Game, seat: int) -> Iterator[Comparison]:
    bet, player = rows[0], engine.players[seat]
    finished = bet.state == Round.State.FINISHED
    due = [entry for entry in transfers_due(engine, seat) if finished or entry[0] != "payout"]
    yield "the stakes", bet.bet_staked, player.staked
    yield "the result", bet.bet_result, Bet.Result.of(player.net or 0).value if finished else ""
    yield "the payout", bet.bet_payout, player.payout if finished else 0
    yield "the cards", bet.bet_cards, hands_text(engine, seat) if finished else ""
    yield "the transfers", _transfers(rows), due if _has_money(bet) else []
    yield from _bookkeeping(rows)


def _against_stakes(rows: list[Row]) -> Iterator[Comparison]:
    """A void round may be one that cannot be replayed. All that it took must have gone back."""
    bet = rows[0]
    stakes = [(kind, amount) for kind, amount in _transfers(rows) if kind in STAKES]
    staked = sum(amount for _kind, amount in stakes) if _has_money(bet) else bet.bet_staked
    yield "the stakes", bet.bet_staked, staked
    yield "the result", bet.bet_result, Bet.Result.VOID.value
    yield "the payout", bet.bet_payout, staked
    yield "the cards", bet.bet_cards, ""
    yield (
        "the transfers",
        _transfers(rows),
        [*stakes, ("refund", staked)] if _has_money(bet) else [],
    )
    yield from _bookkeeping(rows)


def _bookkeeping(rows: list[Row]) -> Iterator[Comparison]:
    bet = rows[0]
    yield "the game", bet.bet_game, bet.table_game
    yield "the match", bet.bet_match, bet.table_match
    yield "the bot", bet.bet_computer, bet.bet_player__computer
    if bet.bet_computer and not bet.table_match:  # A duplicate match gives its seed to all.
        yield "the client seed", bet.bet_client_seed, ""
    in_euros = bet.table_match is None and not bet.bet_computer
    yield "the account of player", bet.bet_account__player, bet.bet_player if in_euros else None
    in_history = in_euros and bet.state == Round.State.FINISHED
    yield "a place in the history:", bet.bet_number is not None, in_history
    for transfer in rows:
        if transfer.kind is not None:
            yield f"its {transfer.kind} in the account", transfer.account, bet.bet_account
        if transfer.kind == "payout":
            yield "the balance", bet.bet_balance_after, transfer.balance_after


def _has_money(bet: Row) -> bool:
    """Outside a match, a computer player's bet moves none."""
    return bool(bet.table_match or not bet.bet_computer)


def _transfers(rows: list[Row]) -> list[tuple[str, int]]:
    return [(row.kind, row.amount) for row in rows if row.kind is not None]


def _differences(bet: Row, comparisons: Iterator[Comparison]) -> Iterator[str]:
    for what, stored, right in comparisons:
        if stored != right:
            yield f"bet {bet.bet_id} has {what} {stored!r}, but should have {right!r}"
