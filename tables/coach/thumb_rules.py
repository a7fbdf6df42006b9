"""A strategy chart as a few rules of thumb. Together they say exactly what the chart says.

Every hand has a plain move: hit, stand or split. Doubling and surrender come on top of that.
A pair goes by its total, except against the upcards for which a rule names the pair.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tables.engine import Move

from .chart import Cell, Row
from .spots import Spot
from .strategy import Strategy


class ThumbRule(NamedTuple):
    shape: str
    totals: tuple[int, ...]
    move: Move
    against: tuple[int, ...]  # Empty for "never".
    otherwise: Move | None = None  # Against the other upcards. None leaves them to other rules.


def cells_of(strategy: Strategy) -> dict[Spot, Cell]:
    return {
        Spot(shape, 11 if label == "A" else int(label), against): cell
        for shape, rows in strategy.chart.items()
        for label, row in rows.items()
        for against, cell in zip(strategy.upcards, row, strict=True)
    }


def plain_move(cell: Cell) -> Move:
    return cell.otherwise or cell.best


def hit_or_stand(strategy: Strategy, shape: str) -> list[ThumbRule]:
    """One rule for each run of totals that are played alike. It names the shorter list."""
    stands: dict[int, list[int]] = {}
    for (kind, total, against), cell in cells_of(strategy).items():
        if kind == shape:
            stands.setdefault(total, []).extend([against] * (plain_move(cell) is Move.STAND))
    rules = []
    for stand, run in groupby(stands, key=stands.__getitem__):
        totals = tuple(run)
        hit = [against for against in strategy.upcards if against not in stand]
        if not stand or not hit:
            move = Move.STAND if stand else Move.HIT
            rules.append(ThumbRule(shape, totals, move, tuple(strategy.upcards)))
        elif (len(runs_of(hit)), len(hit)) < (len(runs_of(stand)), len(stand)):
            rules.append(ThumbRule(shape, totals, Move.HIT, tuple(hit), Move.STAND))
        else:
            rules.append(ThumbRule(shape, totals, Move.STAND, tuple(stand), Move.HIT))
    return rules


def splitting(strategy: Strategy) -> list[ThumbRule]:
    """Always, never, sometimes; then the unsplit pairs that are not played as their total is."""
    cells = cells_of(strategy)
    named = [spot for spot in cells if spot.shape == "pair" and _needs_a_rule(cells, spot)]

    def rules_for(move: Move) -> list[ThumbRule]:
        return _grouped(move, [spot for spot in named if plain_move(cells[spot]) is move])

    splits = sorted(rules_for(Move.SPLIT), key=lambda rule: -len(rule.against))
    if not splits:
        return []
    pairs = {total for shape, total, _against in cells if shape == "pair"}
    if never := pairs.difference(*(rule.totals for rule in splits)):
        after_always = int(len(splits[0].against) == len(strategy.upcards))
        splits.insert(after_always, ThumbRule("pair", tuple(sorted(never)), Move.SPLIT, ()))
    return [*splits, *rules_for(Move.STAND), *rules_for(Move.HIT)]


def opening(strategy: Strategy, move: Move) -> list[ThumbRule]:
    """When to double, or when to surrender."""
    cells = cells_of(strategy)

    def goes_without_saying(spot: Spot) -> bool:
        if spot.shape != "pair" or _needs_a_rule(cells, spot):
            return False
        return _by_total(cells, spot).best is move

    spots = [spot for spot, cell in cells.items() if cell.best is move]
    return _grouped(move, [spot for spot in spots if not goes_without_saying(spot)])


def runs_of(numbers: Sequence[int]) -> list[list[int]]:
    """
    >>> runs_of([2, 3, 4, 8, 9])
    [[2, 3, 4], [8, 9]]
    """
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    return [[number for _place, number in run] for _offset, run in runs]


def _by_total(cells: Mapping[Spot, Cell], pair: Spot) -> Cell:
    """Two twos and two aces are below the chart's totals, and hit."""
    _shape, points, against = pair
    spot = Spot("soft", 12, against) if points == 11 else Spot("hard", 2 * points, against)
    return cells.get(spot, Cell(Move.HIT, None))


def _needs_a_rule(cells: Mapping[Spot, Cell], pair: Spot) -> bool:
    own, total = cells[pair], _by_total(cells, pair)
    return plain_move(own) is not plain_move(total) or bool(total.otherwise and not own.otherwise)


def _grouped(move: Move, spots: Iterable[Spot]) -> list[ThumbRule]:
    """Rows with the same upcards share a rule."""
    upcards: dict[Row, list[int]] = defaultdict(list)
    for shape, total, against in spots:
        upcards[shape, total].append(against)
    alike: dict[tuple[str, tuple[int, ...]], list[int]] = defaultdict(list)
    for (shape, total), row in upcards.items():
        alike[shape, tuple(row)].append(total)
    return [ThumbRule(shape, tuple(totals), move, row) for (shape, row), totals in alike.items()]
