"""The audit of the play: every round replayed from its seeds and moves."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import F, OuterRef, Subquery

from tables.engine import Deck, Game, IllegalMove
from tables.engine.cards import join_seeds
from tables.engine.moves import Played
from tables.models import Bet, HouseRules, Round, Table
from tables.models.rounds import FORMAT_VERSION, OPEN_STATES
from tables.services.rounds import outcome_cards

from .progress import Progress

# A row is a transfer with its bet and its round. Model instances would take most of the time.
Row = Any
_OF_BET = ("id", "player", "game", "client_seed", "amount", "staked", "result", "payout", "cards")
_JOINED = {
    "table_game": F("table__game"),
    **{f"bet_{name}": F(f"bets__{name}") for name in (*_OF_BET, "number", "balance_after")},
    **{
        name: F(f"bets__transfers__{name}")
        for name in ("kind", "amount", "account", "balance_after")
    },
}


def faults(progress: Progress) -> Iterator[str]:
    """No fault shows a seed, or a card of a round that is still open."""
    games = HouseRules.objects.in_bulk()
    rows = (
        Round.objects.annotate(**_JOINED)
        .order_by("id", "bets__position", "bets__id", "bets__transfers__id")
        .values_list(
            "id", "state", "format_version", "server_seed", "moves", "dealer_cards", *_JOINED,
            named=True,
        )
    )  # fmt: skip
    rounds = groupby(rows.iterator(), attrgetter("id"))
    for pk, group in progress.over(rounds, "Rounds", Round.objects.count()):
        own: list[Row] = list(group)
        for fault in _round(own, games[own[0].table_game]):
            yield f"Round {pk}: {fault}"
    latest = Round.objects.filter(table=OuterRef("pk")).order_by("-number").values("state")[:1]
    tables = Table.objects.annotate(state=Subquery(latest))
    for pk, state in tables.values_list("pk", "state").iterator():
        if state not in OPEN_STATES:
            yield f"Table {pk}: it has no open round to play on with"


def _round(rows: list[Row], house: HouseRules) -> Iterator[str]:
    round_, state = rows[0], rows[0].state
    seats = [list(group) for pk, group in groupby(rows, attrgetter("bet_id")) if pk is not None]
    if state not in Round.State.values or round_.format_version != FORMAT_VERSION:
        yield f"the state {state!r} in format {round_.format_version} is unknown"
        return
    if state == Round.State.BETTING and round_.moves:
        yield "it has moves, but has not been dealt"
        return
    if not seats:
        if state in (Round.State.PLAYING, Round.State.FINISHED) or round_.moves:
            yield "it was dealt, but has no bets"
        return
    try:
        game = _replay(round_, [seat[0] for seat in seats], house)
    except (IllegalMove, ValueError) as error:
        yield f"it cannot be replayed: {str(error)!r}"
        return
    finished = state == Round.State.FINISHED
    if game.finished != finished and state in (Round.State.PLAYING, Round.State.FINISHED):
        yield f"it is stored as {state}, but its replay {'ends' if game.finished else 'goes on'}"
        return
    dealer = " ".join(card.code for card in game.dealer.hand.cards) if finished else ""
    if round_.dealer_cards != dealer:
        yield f"the dealer's cards are {round_.dealer_cards!r}, but should be {dealer!r}"
    for seat, transfers in enumerate(seats):
        for what, stored, right in _comparisons(transfers, game, seat):
            if stored != right:
                yield f"bet {transfers[0].bet_id} has {what} {stored!r}, but should have {right!r}"


def _replay(round_: Row, bets: list[Row], house: HouseRules) -> Game:
    client_seed = join_seeds(bet.bet_client_seed for bet in bets)
    deck = Deck.seeded(round_.server_seed, client_seed, house.decks)
    game = Game(house.rules, deck, [bet.bet_amount for bet in bets])
    for move in round_.moves.split():
        game.play(move)
    return game


def _comparisons(rows: list[Row], game: Game, seat: int) -> Iterator[tuple[str, object, object]]:
    """What one bet has stored, beside what the replay says."""
    bet, player = rows[0], game.players[seat]
    finished = bet.state == Round.State.FINISHED
    result, payout, back = "", 0, "payout"
    if finished:
        assert player.net is not None
        result, payout = Bet.Result.of(player.net).value, player.staked + player.net
    elif bet.state == Round.State.VOID:
        result, payout, back = Bet.Result.VOID.value, player.staked, "refund"
    moves = [entry.move for entry in game.log if isinstance(entry, Played) and entry.seat == seat]
    due = [("bet", player.bet), *[(m.value, m.cost(player.bet)) for m in moves], (back, payout)]
    made = [row for row in rows if row.kind is not None]

    yield "the game", bet.bet_game, bet.table_game
    yield "the stakes", bet.bet_staked, player.staked
    yield "the result", bet.bet_result, result
    yield "the payout", bet.bet_payout, payout
    yield "the cards", bet.bet_cards, outcome_cards(game, seat) if finished else ""
    yield "a place in the history:", bet.bet_number is not None, finished
    yield "the transfers", [(t.kind, t.amount) for t in made], [entry for entry in due if entry[1]]
    for transfer in made:
        yield f"its {transfer.kind} in the account", transfer.account, bet.bet_player
        if transfer.kind == "payout":
            yield "the balance", bet.bet_balance_after, transfer.balance_after
