"""Giving the players of a match their chips and their seats, in the caller's transaction."""

from datetime import timedelta

from django.utils import timezone

from tables.core import ledger
from tables.models import Account, Entry, Match, Round, Seat, Table, Transfer
from tables.play.formats import format_of
from tables.play.services.computers import USUAL_FIELD, players_for

# A harder level has better players, and more of them to beat.
BOTS_BY_LEVEL: dict[str, tuple[str, ...]] = {
    Match.Level.EASY: ("cautious", "dealer"),
    Match.Level.MEDIUM: ("chart", "cautious", "dealer"),
    Match.Level.HARD: ("chart", "counter", "chart", "counter"),
}


def enter_computers(match: Match, people: int) -> list[Entry]:
    """Gives an entry to as many of a table match's computer players as have a seat left."""
    bots = BOTS_BY_LEVEL[match.level] if match.level else USUAL_FIELD[: match.computers]
    players = players_for(bots[: match.places - people])
    return [Entry.objects.create(match=match, player=player) for player in players]


def seat(match: Match, entries: list[Entry]) -> None:
    """Gives each entry its chips and a seat. It takes one query for each kind of row."""
    accounts = [Account() for _entry in entries]
    chips = [ledger.enter(each, Transfer.Kind.WELCOME, match.starting_balance) for each in accounts]
    Account.objects.bulk_create(accounts)
    Transfer.objects.bulk_create(chips)
    for entry, account in zip(entries, accounts, strict=True):
        entry.account = account

    tables, seats = [], []
    for group in [[entry] for entry in entries] if match.duplicate else [entries]:
        table = Table(game=match.game, match=match, host_id=group[0].player_id, size=len(group))
        if not match.duplicate:
            table.computers = sum(bool(entry.player.computer) for entry in group)
        tables.append(table)
        for position, entry in enumerate(group):
            entry.table = table
            seats.append(Seat(table=table, player_id=entry.player_id, position=position))
    Table.objects.bulk_create(tables)
    Seat.objects.bulk_create(seats)
    Round.objects.bulk_create(map(_first_round, tables))
    Entry.objects.bulk_update(entries, ["account", "table"])


def _first_round(table: Table) -> Round:
    round_ = Round.new(table, 1)
    if format_of(table).has_clock:  # The first bet gets a whole turn: all are still arriving.
        round_.deadline = timezone.now() + timedelta(seconds=table.turn_seconds)
    return round_
