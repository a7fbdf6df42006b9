"""A table as one request has read it, and what that request has changed but not yet saved."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from uuid import UUID

from django.db.models import Model, prefetch_related_objects
from django.utils import timezone

from tables.coach.review import Situation, others_seen
from tables.core.faults import log_broken_round
from tables.engine import Game, Move
from tables.models import Account, Bet, Entry, Match, Round, Seat, Table, Transfer
from tables.models.rounds import BrokenRound
from tables.play.formats import Format, Timeout, format_of

IDLE_ROUNDS_TO_PAUSE = 3
BY_POSITION = attrgetter("position")  # For so few rows, Python sorts for less than the ORM.


@dataclass
class TableState:
    round: Round  # The open one. Its revision stands for the whole table.
    format: Format = field(init=False)
    # What `commit` has yet to save, besides the round:
    finished: Round | None = None  # The round that was read, if it has ended since.
    added: list[Model] = field(default_factory=list)
    changed: dict[Model, set[str]] = field(default_factory=dict)  # With the fields' names.
    transfers: list[Transfer] = field(default_factory=list)

    _accounts: dict[int, Account] = field(default_factory=dict)  # By player.

    def __post_init__(self) -> None:
        self.format = format_of(self.table)

    @classmethod
    def load(cls, table_id: UUID) -> "TableState":
        """Reads the table as it is stored, with no deadline applied.

        The round is read first, so that whatever changes meanwhile outdates its revision.
        """
        rounds = Round.objects.filter(table=table_id).select_related("table__game", "table__match")
        if not (latest := list(rounds.order_by("-number")[:1])):
            raise Table.DoesNotExist
        state = cls(latest[0])
        # With nobody to wait for, the bet and the deal are one step.
        has_bets = state.format.has_company or not state.betting
        state.round.seated_bets = state._load_bets(state.round) if has_bets else []
        return state

    def _load_bets(self, round_: Round) -> list[Bet]:
        bets = sorted(round_.bets.select_related("account"), key=BY_POSITION)
        for bet in bets:
            if bet.account:
                bet.account = self._accounts.setdefault(bet.player_id, bet.account)
            if seat := self.seat_of(bet.player_id):  # Saves reading each player twice.
                bet.player = seat.player
        prefetch_related_objects([bet for bet in bets if not bet.account], "player")
        return bets

    def update(self, row: Model, **values: object) -> None:
        """Sets these fields, and has `commit` save them."""
        for name, value in values.items():
            setattr(row, name, value)
        self.save_later(row, *values)

    def save_later(self, row: Model, *fields: str) -> None:
        """Has `commit` save just these fields, or the whole row if it is new."""
        if row.pk is not None:
            self.changed.setdefault(row, set()).update(fields)
        elif row not in self.added:
            self.added.append(row)

    @property
    def table(self) -> Table:
        return self.round.table

    @property
    def match(self) -> Match | None:
        return self.table.match

    @property
    def owner_id(self) -> int | None:
        """The one player at a table without company."""
        return None if self.format.has_company else self.table.host_id

    @property
    def host_id(self) -> int | None:
        """Who runs a shared table."""
        return self.table.host_id if self.format.has_host else None

    @property
    def closes_at(self) -> datetime | None:
        """A match's deadline."""
        return self.match.deadline if self.match else None

    @property
    def past_closing_time(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def hides_play(self) -> bool:
        """Whether even finished rounds keep their seeds, since others have yet to play them."""
        return self.match is not None and self.match.hides_play

    @property
    def keeps_shoe(self) -> bool:
        return self.format.keeps_shoe and self.table.game.rules.has_shoe

    @property
    def betting(self) -> bool:
        return self.round.state == Round.State.BETTING

    @property
    def clock_is_running(self) -> bool:
        """Whether the round's deadline is for a bet or a move, not just for idle seats."""
        if self.round.seated_bets:
            return self.format.has_clock
        return self.format.timeout is Timeout.BETS_MINIMUM and not (
            self.table.closed or self.paused
        )

    @property
    def paused(self) -> bool:
        """Whether this is a table match that waits, between rounds, for any entrant to bet."""
        left_alone = self.table.idle_rounds >= IDLE_ROUNDS_TO_PAUSE
        return left_alone and not (self.round.seated_bets or self.table.closed)

    @cached_property
    def previous(self) -> Round | None:
        """The round before the open one, unless that is void or broken."""
        try:
            previous = self.table.rounds.get(number=self.round.number - 1)
        except Round.DoesNotExist:
            return None
        if previous.state != Round.State.FINISHED:
            return None
        previous.seated_bets = self._load_bets(previous)
        try:
            previous.replay()
        except BrokenRound as broken:  # It has been paid, so it must not block the next.
            log_broken_round(broken)
            return None
        return previous

    @property
    def shown(self) -> Round | None:
        """The round whose cards are on the felt. They stay there while the next bet is open."""
        return self.previous if self.betting else self.round

    @cached_property
    def engine(self) -> Game | None:
        """The shown round, replayed."""
        return self.shown.replay() if self.shown else None

    @property
    def bet_to_move(self) -> Bet | None:
        if self.betting or self.engine is None or self.engine.turn is None:
            return None
        return self.round.seated_bets[self.engine.turn]

    @property
    def options(self) -> frozenset[Move]:
        """The legal moves of the player to move."""
        assert self.engine
        return frozenset(self.engine.legal_moves())

    @property
    def short_of_money(self) -> bool:
        """Whether the player to move cannot pay for one of their legal moves."""
        bet = self.bet_to_move
        assert bet and bet.account
        return max(move.cost(bet.amount) for move in self.options) > bet.account.balance

    def situation(self) -> Situation:
        """What the player to move is facing, for the coach."""
        engine = self.engine
        assert engine and engine.turn is not None
        cards = engine.players[engine.turn].hand.cards
        return Situation(
            engine.rules,
            cards,
            engine.dealer.hand.cards[0],
            self.options,
            short=self.short_of_money,
            seen=others_seen(engine, cards, self.round.seen_cards),
            strategy=self.table.game.strategy,
        )

    @cached_property
    def seats(self) -> list[Seat]:
        """Who sits here, in seat order. Empty at a table without company: see `owner_id`."""
        if not self.format.has_company:
            return []
        seats = self.table.seats.filter(left_at=None)
        return sorted(seats.select_related("player"), key=BY_POSITION)

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """In a match, those of this table, by player."""
        if not self.format.in_chips:
            return {}
        entries = self.table.entries.select_related("account").order_by("pk")
        for entry in entries:
            assert entry.account
            entry.account = self._accounts.setdefault(entry.player_id, entry.account)
        return {entry.player_id: entry for entry in entries}

    @property
    def seats_to_bet(self) -> list[Seat]:
        """Those for whom the deal still waits. Whoever is out of a match stays seated, to watch."""
        people = [seat for seat in self.seats if not seat.player.computer]
        waited_for = [seat for seat in people if not self.round.bet_of(seat.player_id)]
        return [seat for seat in waited_for if not self.is_out(seat.player_id)]

    def is_out(self, player_id: int) -> bool:
        """Whether this is a match in which the player has no round left to play."""
        if not self.format.fixed_rounds:
            return False
        entry = self.entries.get(player_id)
        return self.table.closed or not (entry and entry.playing)

    @property
    def free_positions(self) -> list[int]:
        """The positions with no seat and no person's bet. A bet stays even if its owner left."""
        taken = {seat.position for seat in self.seats}
        taken |= {bet.position for bet in self.round.seated_bets if not bet.computer}
        size = self.table.size if self.format.has_company else 1 + self.table.computers
        return [position for position in range(size) if position not in taken]

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def is_seated(self, player_id: int | None) -> bool:
        if self.format.has_company:
            return self.seat_of(player_id) is not None
        return self.owner_id == player_id

    def hosted_by(self, player_id: int | None) -> bool:
        if player_id is None or self.host_id != player_id or self.table.closed:
            return False
        return bool(self.seat_of(player_id) or self.lapsed_host_seat())

    def lapsed_host_seat(self) -> Seat | None:
        """The seat that a host lost only by waiting. They are still the host."""
        if self.host_id is None or self.seat_of(self.host_id):
            return None
        # A seat that this request has changed is no longer as the database has it.
        changed = [row.pk for row in self.changed if isinstance(row, Seat)]
        lapsed = self.table.seats.filter(player=self.host_id, lapsed=True)
        return lapsed.exclude(pk__in=changed).first()

    @property
    def takes_bets(self) -> bool:
        return not (self.table.closed or self.retired)

    @property
    def retired(self) -> bool:
        """Whether the game is retired. A match is played to its end all the same."""
        return self.table.game.retired and not self.format.fixed_rounds

    def account_of(self, player_id: int) -> Account:
        """The account from which this player bets at this table. In a match they need an entry."""
        if player_id not in self._accounts and not self.entries:
            self._accounts[player_id] = Account.objects.get(player=player_id)
        return self._accounts[player_id]
