"""How widely a round's result scatters, from seeded rounds of the engine."""

from collections.abc import Callable, Iterator
from itertools import chain, product
from random import Random

from tables.engine import Card, Deck, Game, Move, Rules
from tables.engine.cards import PACKS

from .analysis import check_may_analyse
from .counting import TAGGED_CARDS, tag

BET = 100


def mean_square(rules: Rules, choose: Callable[[Game], Move], true_count: float = 0) -> float:
    """The mean of the squared result of a unit bet, at this count. It is right to about 2%.

    Every set of the first three ranks is dealt once and weighted, since they decide most of it.
    """
    check_may_analyse()
    cards, chance = [Card(rank, "S") for rank in PACKS[rules.pack]], Random(0)
    weights = [1 - tag(card) * true_count / TAGGED_CARDS for card in cards]
    copies = {card: 4 * rules.decks * weight for card, weight in zip(cards, weights, strict=True)}

    def draws() -> Iterator[Card]:
        while True:
            yield from chance.choices(cards, weights, k=100)

    rest, squares, total = draws(), 0.0, 0.0
    for first, second, third in product(cards, repeat=3):
        ways = copies[first] * (copies[second] - (second == first))
        ways *= copies[third] - (third == first) - (third == second)
        game = Game(rules, Deck(chain([first, second, third], rest)), [BET])
        while not game.finished:
            game.play(choose(game))
        squares += ways * ((game.players[0].net or 0) / BET) ** 2
        total += ways
    return squares / total
