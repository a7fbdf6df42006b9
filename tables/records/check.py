"""Checking one round's record against its own seeds. It needs the engine and nothing else."""

from dataclasses import fields
from fractions import Fraction
from typing import Any

from tables.engine import PRESETS, Deck, Game, IllegalMove, Move, Rules
from tables.engine.cards import commitment, join_seeds
from tables.engine.moves import Played
from tables.engine.rules import CHOICES

SHUFFLE = 1
_PAYS = {str(pays): pays for pays in CHOICES["blackjack_pays"]}


class Mismatch(ValueError):
    """The record does not hold. The message says where."""


def check_round(record: Any) -> Game:
    """Replay the record, and raise `Mismatch` at the first thing that is wrong."""
    try:
        return _check(record)
    except Mismatch:
        raise
    except KeyError as error:
        raise Mismatch(f"the field {error} is missing") from None
    except ValueError as error:
        raise Mismatch(f"it cannot be played: {error}") from None
    except (TypeError, AttributeError):
        raise Mismatch("a field holds the wrong kind of value") from None


def _check(record: dict[str, Any]) -> Game:
    _expect("the shuffle's version", record["shuffle"], SHUFFLE)
    if commitment(record["server_seed"]) != record["commitment"]:
        raise Mismatch("the server seed does not match the commitment")
    game = _replay(record)
    _expect("the dealer's hand", record["dealer"], [card.code for card in game.dealer.hand.cards])
    for number, (seat, player) in enumerate(zip(record["seats"], game.players, strict=True), 1):
        assert player.net is not None
        hands = [[card.code for card in hand.cards] for hand in player.hands]
        _expect(f"seat {number}'s cards", seat["hands"], hands)
        _expect(f"seat {number}'s stakes", seat["staked"], player.staked)
        _expect(f"seat {number}'s payout", seat["payout"], player.staked + player.net)
        _expect(f"seat {number}'s net", seat["net"], player.net)
    if record["seat"] not in range(len(game.players)):
        raise Mismatch(f"the round has no seat {record['seat']!r}")
    transfers = [(entry["kind"], entry["amount"]) for entry in record["transfers"]]
    _expect("the transfers", transfers, _transfers(game, record["seat"]))
    return game


def _replay(record: dict[str, Any]) -> Game:
    values = {field.name: record["rules"][field.name] for field in fields(Rules)}
    pays: Fraction | str = _PAYS.get(values["blackjack_pays"], values["blackjack_pays"])
    values["blackjack_pays"] = pays
    rules = Rules(**values)
    if PRESETS.get(record["game"], rules) != rules:
        raise Mismatch(f"these are not the rules of {record['game']}")
    client_seed = join_seeds(seat["client_seed"] for seat in record["seats"])
    deck = Deck.seeded(record["server_seed"], client_seed, rules.decks)
    game = Game(rules, deck, [seat["bet"] for seat in record["seats"]])
    for number, move in enumerate(record["moves"], 1):
        try:
            game.play(move)
        except IllegalMove as error:
            raise Mismatch(f"move {number} is illegal with these seeds' cards: {error}") from None
    if not game.finished:
        raise Mismatch("with these seeds' cards, the moves end before the round does")
    return game


def _transfers(game: Game, seat: int) -> list[tuple[str, int]]:
    player = game.players[seat]
    moves: list[Move] = [e.move for e in game.log if isinstance(e, Played) and e.seat == seat]
    entries = [
        ("bet", player.bet),
        *[(move.value, move.cost(player.bet)) for move in moves],
        ("payout", player.staked + (player.net or 0)),
    ]
    return [(kind, amount) for kind, amount in entries if amount]


def _expect(what: str, recorded: object, replayed: object) -> None:
    if recorded != replayed:
        raise Mismatch(f"{what}: the record has {recorded!r}, but it should be {replayed!r}")
