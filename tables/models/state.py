from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from django.db.models import Model, Q
from django.utils import timezone

from tables.coach.review import Situation
from tables.engine import Game

from .accounts import Account
from .bets import Bet
from .prepared import STAND_INS, Prepared
from .rounds import Round
from .tables import Seat, Table

_A, _B = STAND_INS
_latest_rounds = Prepared(
    lambda: Round.objects.filter(table=_A).select_related("table__game").order_by("-number")[:2]
)
_bets = Prepared(
    lambda: (
        Bet.objects.filter(round__in=[_A, _B])
        .select_related("player__account")
        .order_by("position")
    )
)
_seats = Prepared(
    lambda: (
        Seat.objects.filter(table=_A)
        .filter(Q(left_at=None) | Q(table__size=1))
        .select_related("player")
        .order_by("position")
    )
)
_round = Prepared(lambda: Round.objects.filter(pk=_A))


@dataclass
class TableState:
    """A table as it was at one revision of its open round."""

    round: Round
    previous: Round | None  # It stays on show while the next bet is open.
    accounts: dict[int, Account]
    changed: list[Model] = field(default_factory=list)  # To be saved with the round.

    @classmethod
    def load(cls, table_id: UUID) -> "TableState":
        """The round is read first, so that whatever changes meanwhile outdates its revision."""
        latest = _latest_rounds(table_id)
        if not (current := next(latest, None)):
            raise Table.DoesNotExist
        previous = next(latest, None) if current.state == Round.State.BETTING else None
        if previous and previous.state != Round.State.FINISHED:
            previous = None
        bets = list(_bets(current.pk, (previous or current).pk))
        for round_ in filter(None, (current, previous)):
            round_.seated_bets = [bet for bet in bets if bet.round_id == round_.pk]
        return cls(current, previous, {bet.player_id: bet.player.account for bet in bets})

    @staticmethod
    def still_at(round_id: UUID, revision: int) -> bool:
        """Whether the table of this round is as it was at that revision, with nothing overdue."""
        return any(
            round_.revision == revision
            and not (round_.deadline and round_.deadline <= timezone.now())
            for round_ in _round(round_id)
        )

    @property
    def table(self) -> Table:
        return self.round.table

    @property
    def betting(self) -> bool:
        return self.round.state == Round.State.BETTING

    @property
    def shown(self) -> Round | None:
        """The round whose cards are on the felt."""
        return self.previous if self.betting else self.round

    @cached_property
    def game(self) -> Game | None:
        return self.shown.replay() if self.shown else None

    @property
    def bet_to_move(self) -> Bet | None:
        if self.betting or self.game is None or self.game.turn is None:
            return None
        return self.round.seated_bets[self.game.turn]

    def situation(self) -> Situation:
        """What the player to move is facing."""
        bet, game = self.bet_to_move, self.game
        assert bet and game and game.turn is not None
        options = frozenset(game.legal_moves())
        short = (
            max(move.cost(bet.amount) for move in options) > self.account_of(bet.player_id).balance
        )
        cards = game.players[game.turn].hand.cards
        return Situation(game.rules, cards, game.dealer.hand.cards[0], options, short)

    @cached_property
    def seats(self) -> list[Seat]:
        """At a shared table, only of those who have not left."""
        return list(_seats(self.table.pk))

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.left_at]

    @property
    def free_positions(self) -> list[int]:
        """A bet keeps its place to the end of the round, even if its owner has left."""
        taken = {seat.position for seat in self.seated}
        taken |= {bet.position for bet in self.round.seated_bets}
        return [position for position in range(self.table.size) if position not in taken]

    def hosted_by(self, player_id: int | None) -> bool:
        return (
            self.table.shared and self.table.host_id == player_id and bool(self.seat_of(player_id))
        )

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def account_of(self, player_id: int) -> Account:
        if player_id not in self.accounts:
            self.accounts[player_id] = Account.objects.get(pk=player_id)
        return self.accounts[player_id]
