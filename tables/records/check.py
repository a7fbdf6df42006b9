"""Checking one round's record against its own seeds. It needs the engine and nothing else."""

from typing import Any

from tables.engine import PRESETS, Card, Game, IllegalMove, Rules
from tables.engine.cards import commitment
from tables.engine.replay import SHUFFLE_VERSIONS, SeatBet, replay, transfers_due
from tables.engine.rules import CHOICES, FIXED_ADDRESSES, LATER_FIELDS
from tables.engine.shoe import read_seen, seen_hash

from . import matches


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
    except (TypeError, AttributeError, ArithmeticError, RecursionError):
        raise Mismatch("a field holds the wrong kind of value") from None


def _check(record: dict[str, Any]) -> Game:
    if isinstance(record["shuffle"], str) and record["shuffle"].isdecimal():
        raise Mismatch("its numbers are saved as text, so another program has changed the file")
    if record["shuffle"] not in SHUFFLE_VERSIONS:
        raise Mismatch(f"the shuffle's version {record['shuffle']!r} is unknown")
    if commitment(record["server_seed"]) != record["commitment"]:
        raise Mismatch("the server seed does not match the commitment")
    if "match" in record and (problem := matches.problem(record)):
        raise Mismatch(problem)
    engine = _replay(record)
    _expect("the dealer's hand", record["dealer"], [card.code for card in engine.dealer.hand.cards])
    for number, (seat, player) in enumerate(zip(record["seats"], engine.players, strict=True), 1):
        hands = [[card.code for card in hand.cards] for hand in player.hands]
        _expect(f"seat {number}'s cards", seat["hands"], hands)
        _expect(f"seat {number}'s stakes", seat["staked"], player.staked)
        _expect(f"seat {number}'s payout", seat["payout"], player.payout)
        _expect(f"seat {number}'s net", seat["net"], player.net)
    if record["seat"] not in range(len(engine.players)):
        raise Mismatch(f"the round has no seat {record['seat']!r}")
    transfers = [(entry["kind"], entry["amount"]) for entry in record["transfers"]]
    _expect("the transfers", transfers, transfers_due(engine, record["seat"]))
    return engine


def _replay(record: dict[str, Any]) -> Game:
    for field in CHOICES:
        if field not in record["rules"] and field not in LATER_FIELDS:
            raise KeyError(field)
    rules = Rules.from_json(record["rules"])
    if record["game"] in FIXED_ADDRESSES and PRESETS[record["game"]] != rules:
        raise Mismatch(f"these are not the rules of {record['game']}")
    _expect("the shuffle's version", record["shuffle"], rules.shuffle_version)
    bets = [SeatBet(seat["bet"], seat["client_seed"]) for seat in record["seats"]]
    try:
        engine = replay(rules, record["server_seed"], bets, record["moves"], _seen(record, rules))
    except IllegalMove as error:
        raise Mismatch(str(error)) from None
    if not engine.finished:
        raise Mismatch("with these seeds' cards, the moves end before the round does")
    return engine


def _seen(record: dict[str, Any], rules: Rules) -> list[Card]:
    if not rules.has_shoe and "seen" not in record:
        return []
    seen = record["seen"]
    if not isinstance(seen, list) or not all(isinstance(c, str) and c.isascii() for c in seen):
        raise Mismatch("`seen` is not a list of cards")
    if seen_hash(seen) != record["seen_hash"]:
        raise Mismatch("the cards in `seen` do not match their hash, `seen_hash`")
    if rules.has_shoe and not (isinstance(record["shoe"], str) and record["shoe"]):
        raise Mismatch("`shoe` is not the id of a shoe")
    try:
        return read_seen(rules, seen)
    except ValueError as error:
        raise Mismatch(f"`seen` is impossible: {error}") from None


def _expect(what: str, recorded: object, replayed: object) -> None:
    if recorded != replayed:
        raise Mismatch(f"{what}: the record has {recorded!r}, but it should be {replayed!r}")
