"""A finished round, one entry of its log at a time."""

from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

from .cards import Deck
from .game import Game
from .hand import Hand
from .moves import Dealt, Played


class Step(NamedTuple):
    """An entry of the log, and the hands as they lay once it had happened."""

    entry: Dealt | Played
    dealer: Hand
    seats: list[list[Hand]]


def steps(game: Game) -> Iterator[Step]:
    again = _GameWithSnapshots(game)
    # What lay there before one entry is what lay there after the one before it.
    after = [*again.before_each_entry[1:], again.snapshot()]
    for entry, (dealer, seats) in zip(game.log, after, strict=True):
        yield Step(entry, dealer, seats)


class _GameWithSnapshots(Game):
    """Plays a game again with the same cards, so that only `Game` needs to know the rules."""

    def __init__(self, game: Game) -> None:
        self.before_each_entry: list[tuple[Hand, list[list[Hand]]]] = []
        deck = Deck(entry.card for entry in game.log if isinstance(entry, Dealt))
        super().__init__(game.rules, deck, [player.bet for player in game.players])
        for played in game.played:
            self.play(played.move)

    def snapshot(self) -> tuple[Hand, list[list[Hand]]]:
        dealer, seats = deepcopy((self.dealer.hand, [player.hands for player in self.players]))
        for hands in seats:
            for hand in hands:
                hand.outcome = hand.net = None  # The result comes after the last step.
        return dealer, seats

    def _add_to_log(self, entry: Dealt | Played) -> None:
        self.before_each_entry.append(self.snapshot())
        super()._add_to_log(entry)
