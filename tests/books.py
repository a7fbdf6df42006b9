"""What must be true of the database after any service has run."""

from collections import defaultdict

from django.db import connection
from django.db.models import Prefetch

from tables.models import Account, Bet, Entry, Match, Round, Transfer
from tables.models.accounts import STAKES
from tests.shoes import cards_of


def dump():
    """Every row of every table."""
    with connection.cursor() as cursor:
        rows = {}
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows[table] = sorted(map(str, cursor.fetchall()))
    return rows


def assert_books_balance():
    in_order = Prefetch("transfers", Transfer.objects.order_by("pk"))
    accounts = list(Account.objects.prefetch_related(in_order))
    held = sum(account.balance for account in accounts if account.player_id)
    assert Transfer.objects.bank_balance() + held == 10_000_000_00
    bets = list(Bet.objects.played_out())
    for account in accounts:
        running = 0
        for transfer in account.transfers.all():
            running += transfer.signed_amount
            assert transfer.balance_after == running
        assert account.balance == running
        assert not (account.closed and account.balance)
        own = [bet for bet in bets if bet.account_id == account.pk]
        assert account.rounds == len(own)
        assert account.won == sum(bet.result == "won" for bet in own)
        assert account.lost == sum(bet.result == "lost" for bet in own)
        assert account.staked == sum(bet.staked for bet in own)
        assert account.net == sum(bet.net for bet in own)


def euros():
    """All that is stored of anyone's euros."""
    accounts = Account.objects.exclude(player=None).order_by("pk")
    return [*accounts.values(), *Transfer.objects.in_euros().order_by("pk").values()]


def assert_chips_are_conserved():
    """Chips come from the start and from the match's own bets, and no bet mixes them with euros."""
    entries = Entry.objects.exclude(account=None).select_related("match", "account")
    bets = list(Bet.objects.exclude(match=None).select_related("round"))
    for entry in entries:
        own = [bet for bet in bets if bet.account_id == entry.account_id]
        assert entry.account.balance == entry.match.starting_balance + sum(bet.net for bet in own)
        assert all(bet.player_id == entry.player_id for bet in own)
        assert all(bet.round.table_id == entry.table_id for bet in own)
    assert Account.objects.filter(player=None).count() == len(entries)
    assert not Bet.objects.filter(match=None, computer="", account__player=None).exists()
    assert not Transfer.objects.in_euros().filter(bet__computer__gt="").exists()
    assert not Transfer.objects.in_euros().filter(bet__match__isnull=False).exists()


def assert_matches_are_sound():
    for match in Match.objects.prefetch_related("entries__table", "bets__round"):
        entries, bets = match.entries.all(), match.bets.all()
        assert all(bet.round.number <= match.rounds for bet in bets)
        for entry in entries:
            assert entry.removed or bool(entry.table) == bool(match.started_at)
            if entry.table and not entry.removed:
                _assert_no_round_was_skipped(entry, bets)
        still_open = [entry for entry in entries if entry.table and not entry.table.closed]
        assert bool(match.ended_at) == (not match.joining_open and not still_open)
        assert not match.ended_at or all(bet.result for bet in bets)
        assert not still_open or any(entry.playing for entry in still_open)
        if match.duplicate:
            decks = {(bet.round.number, bet.round.server_seed, bet.client_seed) for bet in bets}
            assert len(decks) == len({bet.round.number for bet in bets})


def _assert_no_round_was_skipped(entry, bets):
    void = entry.table.rounds.filter(state="void", number__lte=entry.rounds_done)
    own = [bet for bet in bets if bet.player_id == entry.player_id and bet.result]
    played = {bet.round.number for bet in own}
    if entry.match.duplicate and any(bet.abandoned for bet in own):
        played.discard(entry.rounds_done + 1)  # The end stood it, so it is not done.
    assert played | {round_.number for round_ in void} == set(range(1, entry.rounds_done + 1))


def assert_rounds_replay():
    for bet in Bet.objects.filter(round__state="void").prefetch_related("transfers"):
        assert sum(transfer.signed_amount for transfer in bet.transfers.all()) == bet.net == 0
    rounds = Round.objects.filter(state__in=["playing", "finished"]).select_related("table__game")
    for round_ in rounds.prefetch_related("bets__transfers"):
        game = round_.replay()
        assert game.finished == (round_.state == "finished")
        for bet, seat in zip(round_.seated_bets, game.players, strict=True):
            transfers = bet.transfers.all()
            assert bet.staked == seat.staked
            assert bet.net == (seat.net if game.finished else -seat.staked)
            if bet.computer and not bet.match_id:
                assert not (transfers or bet.account_id or bet.number)
            else:
                assert sum(t.amount for t in transfers if t.kind in STAKES) == bet.staked
                assert sum(transfer.signed_amount for transfer in transfers) == bet.net
            if game.finished:
                assert bet.result == Bet.Result.of(seat.net)
                assert bet.hands == [[card.code for card in hand.cards] for hand in seat.hands]
        shown = game.dealer.hand.cards if game.finished else []
        assert round_.dealer_cards.split() == [card.code for card in shown]


def assert_shoes_go_on():
    """Each round has seen just what its table has dealt since the last shuffle."""
    dealt = defaultdict(list)
    rounds = Round.objects.select_related("table__game", "table__match").prefetch_related("bets")
    for round_ in rounds.order_by("number"):
        cards, rules = dealt[round_.table_id], round_.table.game.rules
        assert sorted(round_.seen.split()) == sorted(cards)
        cards += cards_of(round_)
        duplicate = round_.table.match and round_.table.match.duplicate
        dealt_enough = len(cards) * 100 >= rules.shoe_size * rules.penetration
        if dealt_enough or duplicate or round_.state == "void":
            cards.clear()
