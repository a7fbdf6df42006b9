"""Requests that race through two workers. Each race is run several times, as the order varies."""

from contextlib import ExitStack

import pytest

from tests.http_client import Client

from . import stored
from .load import at_once, watched_table

BURST = 8
TRIES = 4


@pytest.fixture(autouse=True)
def streams_are_open(site, join):
    with watched_table(join(site)):
        yield


def form(client, **fields):
    return client, client.page.action(), client.page.fields | fields


def bet(site, client, ranks, euros, decks=1):
    seed = stored.lucky_seed(site, client, ranks, decks)
    return form(client, move="deal", bet=str(euros), client_seed=seed)


def the_one_that_counts(*requests):
    """Every request gets the table, and all but one are told that nothing was done."""
    answers = at_once(*requests)
    assert [answer.status for answer in answers] == [200] * len(requests)
    carried_out = [sent for sent, got in zip(requests, answers, strict=True) if not got.refusal]
    assert len(carried_out) == 1
    client, _, fields = carried_out[0]
    client.look()
    return fields


def test_identical_bets_and_moves_are_staked_and_paid_once(site, join):
    client = join(site)
    for _ in range(TRIES):
        the_one_that_counts(*[bet(site, client, "T T T 9", 10)] * BURST)
        the_one_that_counts(*[form(client, move="stand")] * BURST)
    assert stored.transfers(site, client) == [("bet", 10_00), ("payout", 20_00)] * TRIES
    assert client.page.balance == 100_00 + TRIES * 10_00


def test_of_conflicting_bets_and_moves_one_is_carried_out_whole(site, join):
    for _ in range(TRIES):
        client = join(site, "casino")
        round_id = client.page.fields["round"]
        _, path, fields = bet(site, client, "T T T 9", 0, decks=6)
        bets = [(client, path, fields | {"bet": str(euros)}) for euros in range(1, BURST + 1)]
        cents = int(the_one_that_counts(*bets)["bet"]) * 100
        moves = ["hit", "stand", "double", "split", "surrender"] * 2
        move = the_one_that_counts(*[form(client, move=move) for move in moves])["move"]

        assert stored.bets(site)[round_id, client.name][1] == [move]
        stakes = [entry for entry in stored.transfers(site, client) if entry[0] != "payout"]
        assert stakes == [("bet", cents)] + [(move, cents)] * (move in ("double", "split"))


def test_the_same_money_is_not_staked_at_two_tables(site, join):
    for _ in range(TRIES):
        client = join(site)
        with client.tab() as other:
            other.open("casino")
            bets = bet(site, client, "T T T T", 100), bet(site, other, "T T T T", 100, decks=6)
            the_one_that_counts(*bets * (BURST // 2))
        assert stored.transfers(site, client) == [("bet", 100_00)]
        assert client.look().balance == 0


def test_the_same_money_does_not_pay_for_a_split_here_and_a_bet_there(site, join):
    for _ in range(TRIES):
        client = join(site, "casino")
        the_one_that_counts(bet(site, client, "T T T T T", 50, decks=6))
        with client.tab() as other:
            other.open("classic")
            spendings = form(client, move="split"), bet(site, other, "T T T T", 50)
            move = the_one_that_counts(*spendings * (BURST // 2))["move"]
        kind = {"deal": "bet", "split": "split"}[move]
        assert stored.transfers(site, client) == [("bet", 50_00), (kind, 50_00)]
        assert client.look().balance == 0


def test_a_new_game_tops_up_once_from_however_many_tabs(site, join):
    client = join(site)
    for _ in range(TRIES):
        the_one_that_counts(bet(site, client, "T T 9 T", 100))
        assert client.move("stand").state == "game-over"
        one_tab = form(client)
        client.look()
        another_tab = form(client)
        assert one_tab[2]["key"] != another_tab[2]["key"]
        the_one_that_counts(*[one_tab, another_tab] * (BURST // 2))
    assert stored.transfers(site, client) == [("bet", 100_00), ("top-up", 100_00)] * TRIES


def test_one_name_goes_to_one_of_those_who_ask_at_once(site):
    for number in range(TRIES):
        with ExitStack() as stack:
            visitors = [stack.enter_context(Client(site.port)) for _ in range(BURST)]
            for visitor in visitors:
                visitor.get("/")
            names = [f"Zoë {number}", f"ZOË {number}"] * (BURST // 2)
            answers = at_once(
                *[(v, "/", {"name": n}) for v, n in zip(visitors, names, strict=True)]
            )
        assert sorted(answer.status for answer in answers) == [200] * (BURST - 1) + [302]
        assert sum("That name is taken" in answer.text for answer in answers) == BURST - 1
    sql = "SELECT count(*) FROM tables_player WHERE substr(name, 1, 1) = 'Z'"
    assert stored.query(site, sql) == [(TRIES,)]
