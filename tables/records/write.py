"""Rounds as they are stored. Nothing is replayed, so that a reader's replay is a real check."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC
from typing import Any

from tables.models import Bet

from .read import FORMAT, VERSION


def record(bet: Bet, *, private: bool = True) -> dict[str, Any]:
    """The bet's round, with no names. Only a `private` record has the player's balance."""
    round_ = bet.round
    if not round_.may_show_seed() or not round_.finished_at:
        raise ValueError("This round's seed is still secret.")
    entry = {
        "id": str(round_.pk),
        "game": bet.game.slug,
        "finished_at": round_.finished_at.astimezone(UTC).isoformat(),
        "rules": bet.game.rules.to_json(),
        "shuffle": round_.format_version,
        "commitment": round_.commitment,
        "server_seed": round_.server_seed,
        "moves": round_.moves.split(),
        "dealer": round_.dealer_cards.split(),
        "seats": [_seat(each) for each in round_.seated_bets],
        "seat": round_.seated_bets.index(bet),
        "transfers": [
            {"kind": transfer.kind, "amount": transfer.amount}
            for transfer in sorted(bet.transfers.all(), key=lambda transfer: transfer.pk)
        ],
    }
    if bet.game.rules.has_shoe or round_.seen:
        entry |= {
            "shoe": str(round_.shoe or ""),
            "seen": round_.seen.split(),
            "seen_hash": round_.seen_hash,
        }
    if match := round_.table.match:
        entry["unit"] = "chips"
        if match.duplicate:
            entry["match"] = {
                "commitment": match.commitment,
                "seed": match.seed,
                "round": round_.number,
            }
    return entry | {"balance": bet.balance_after} if private else entry


def document(bets: Iterable[Bet], *, private: bool = True) -> Iterator[str]:
    """One JSON document, in pieces: a line to a round."""
    yield f'{{"format": "{FORMAT}", "version": {VERSION}, "rounds": ['
    for index, bet in enumerate(bets):
        yield (",\n" if index else "\n") + json.dumps(record(bet, private=private))
    yield "\n]}\n"


def _seat(bet: Bet) -> dict[str, Any]:
    return {
        "bet": bet.amount,
        "client_seed": bet.client_seed,
        "hands": bet.hands,
        "staked": bet.staked,
        "payout": bet.payout,
        "net": bet.net,
    } | ({"computer": bet.computer} if bet.computer else {})
