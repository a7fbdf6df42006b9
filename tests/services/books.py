"""What must be true of the database after any service has run."""

from collections import defaultdict

from django.db import connection
from django.db.models import Prefetch

from tables.models import Account, Bet, Round, Transfer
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
    accounts = list(Account.objects.select_related("player").prefetch_related(in_order))
    held = sum(account.balance for account in accounts)
    assert Transfer.objects.bank_balance() + held == 10_000_000_00
    for account in accounts:
        running = 0
        for transfer in account.transfers.all():
            running += transfer.signed_amount
            assert transfer.balance_after == running
        assert account.balance == running
        assert not (account.closed and account.balance)
        totals = account.player.bets.totals()
        assert {name: getattr(account, name) for name in totals} == totals


def assert_rounds_replay():
    rounds = Round.objects.exclude(state="betting").select_related("table__game")
    for round_ in rounds.prefetch_related("bets__transfers"):
        game = round_.replay()
        assert game.finished == (round_.state == "finished")
        for bet, seat in zip(round_.seated_bets, game.players, strict=True):
            transfers = bet.transfers.all()
            assert sum(t.amount for t in transfers if t.kind in STAKES) == bet.staked == seat.staked
            moved = sum(transfer.signed_amount for transfer in transfers)
            assert moved == bet.net == (seat.net if game.finished else -seat.staked)
            if game.finished:
                assert bet.result == Bet.Result.of(seat.net)
                assert bet.hands == [[card.code for card in hand.cards] for hand in seat.hands]
        shown = game.dealer.hand.cards if game.finished else []
        assert round_.dealer_cards.split() == [card.code for card in shown]


def assert_shoes_go_on():
    """Each round has seen just what its table has dealt since the last shuffle."""
    dealt = defaultdict(list)
    rounds = Round.objects.select_related("table__game").prefetch_related("bets")
    for round_ in rounds.order_by("number"):
        cards, rules = dealt[round_.table_id], round_.table.game.rules
        assert sorted(round_.seen.split()) == sorted(cards)
        cards += cards_of(round_)
        if len(cards) * 100 >= rules.shoe_size * rules.penetration:
            cards.clear()
