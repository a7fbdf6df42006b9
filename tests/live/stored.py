"""What a live site has stored, read past the server. Nothing here writes."""

import itertools
import sqlite3
from contextlib import closing
from uuid import UUID

import psycopg

from tables.engine import Card, Deck


def connect(site):
    if site.database_url:
        return closing(psycopg.connect(site.database_url))
    return closing(
        sqlite3.connect(f"{(site.folder / 'blackjack.sqlite3').as_uri()}?mode=rw", uri=True)
    )


def query(site, sql, *values):
    with connect(site) as connection:
        sql = sql.replace("?", "%s") if site.database_url else sql
        return connection.execute(sql, values).fetchall()


def transfers(site, client):
    """The player's (kind, cents), oldest first, without the starting balance."""
    sql = """
        SELECT kind, amount FROM tables_transfer t JOIN tables_account a ON a.id = t.account_id
        JOIN tables_player p ON p.id = a.player_id
        WHERE p.name = ? AND kind <> 'welcome' ORDER BY t.id
    """
    return query(site, sql, client.name)


def bets(site):
    """The round's state and moves, by (round id, player's name)."""
    sql = """
        SELECT r.id, p.name, r.state, r.moves FROM tables_bet b
        JOIN tables_round r ON r.id = b.round_id JOIN tables_player p ON p.id = b.player_id
    """
    return {
        (str(UUID(str(round_id))), name): (state, moves.split())
        for round_id, name, state, moves in query(site, sql)
    }


def tables_with_computers(site):
    sql = """
        SELECT count(DISTINCT r.table_id) FROM tables_bet b
        JOIN tables_round r ON r.id = b.round_id WHERE b.computer <> ''
    """
    return query(site, sql)[0][0]


def chips(site, client):
    """In the player's one match: what they hold, and what their bets have won or lost."""
    sql = """
        SELECT a.balance, sum(b.payout - b.staked) FROM tables_entry e
        JOIN tables_player p ON p.id = e.player_id JOIN tables_account a ON a.id = e.account_id
        JOIN tables_bet b ON b.account_id = a.id WHERE p.name = ? GROUP BY a.id
    """
    [(balance, net)] = query(site, sql, client.name)
    return balance, net


def lucky_seed(site, client, ranks, decks=1):
    """A client seed with which the open round deals cards of these values, such as "T T T 9"."""
    round_id = UUID(client.page.fields["round"]).hex
    [(server_seed,)] = query(site, "SELECT server_seed FROM tables_round WHERE id = ?", round_id)
    wanted = [Card(rank, "S").value for rank in ranks.split()]
    for seed in map(str, itertools.count()):
        deck = Deck.seeded(server_seed, seed, decks)
        if all(deck.deal_card().value == value for value in wanted):
            return seed
