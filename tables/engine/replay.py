"""A round from its seeds and moves: the one replay, for the site, the audit and the verifier."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .cards import Card, Deck, join_seeds
from .game import Game
from .moves import IllegalMove
from .rules import Rules

SHUFFLE_VERSIONS = (1, 2)  # See `Rules.shuffle_version`.


class SeatBet(NamedTuple):
    amount: int
    client_seed: str


def replay(
    rules: Rules,
    server_seed: str,
    bets: Sequence[SeatBet],
    moves: Iterable[str],
    seen: Iterable[Card] = (),
) -> Game:
    """Raises `ValueError` if these bets and moves cannot be played with these seeds' cards."""
    client_seed = join_seeds(bet.client_seed for bet in bets)
    deck = Deck.seeded(server_seed, client_seed, rules.decks, pack=rules.pack, seen=seen)
    game = Game(rules, deck, [bet.amount for bet in bets])
    for number, move in enumerate(moves, 1):
        try:
            game.play(move)
        except IllegalMove as error:
            raise IllegalMove(
                f"move {number} is illegal with these seeds' cards: {error}"
            ) from None
    return game


def transfers_due(game: Game, seat: int) -> list[tuple[str, int]]:
    """The kind and amount of each of a seat's stakes so far, and of its payout."""
    player = game.players[seat]
    moves = [played.move for played in game.played if played.seat == seat]
    entries = [
        ("bet", player.bet),
        *[(move.value, move.cost(player.bet)) for move in moves],
        ("payout", player.payout),
    ]
    return [(kind, amount) for kind, amount in entries if amount]
