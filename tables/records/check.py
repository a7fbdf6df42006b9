"""Checking one round's record against its own seeds. It needs the engine and nothing else."""

from typing import Any

from tables.engine import PRESETS, Game, IllegalMove, Rules
from tables.engine.cards import commitment
from tables.engine.replay import SHUFFLE_VERSION, SeatBet, replay, transfers_due

# Every record has these. One that lacks a later rule means that rule's default.
FIRST_RULES = (
    "variant",
    "decks",
    "dealer_stands_on",
    "dealer_hits_soft_17",
    "dealer_wins_ties",
    "blackjack_pays",
    "double",
    "double_after_split",
    "max_hands",
    "surrender",
    "insurance",
)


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
    _expect("the shuffle's version", record["shuffle"], SHUFFLE_VERSION)
    if commitment(record["server_seed"]) != record["commitment"]:
        raise Mismatch("the server seed does not match the commitment")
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
    for field in FIRST_RULES:
        if field not in record["rules"]:
            raise KeyError(field)
    rules = Rules.from_json(record["rules"])
    if PRESETS.get(record["game"], rules) != rules:
        raise Mismatch(f"these are not the rules of {record['game']}")
    bets = [SeatBet(seat["bet"], seat["client_seed"]) for seat in record["seats"]]
    try:
        engine = replay(rules, record["server_seed"], bets, record["moves"])
    except IllegalMove as error:
        raise Mismatch(str(error)) from None
    if not engine.finished:
        raise Mismatch("with these seeds' cards, the moves end before the round does")
    return engine


def _expect(what: str, recorded: object, replayed: object) -> None:
    if recorded != replayed:
        raise Mismatch(f"{what}: the record has {recorded!r}, but it should be {replayed!r}")
