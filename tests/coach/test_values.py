import math
import statistics
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from tables.coach import expected_return, insurance_value, move_values
from tables.coach.chart import strategy_chart
from tables.coach.values import odds
from tables.engine import PRESETS, Card, Deck, Game, Move, Rules
from tables.engine.cards import NEW_PACKS
from tests.reference import read_csv

from .helpers import cards
from .plain import Plain

CLASSIC, CASINO, GERMAN = PRESETS["classic"], PRESETS["casino"], PRESETS["17-und-4"]


RETURNS = {row["ruleset"]: row for row in read_csv("returns.csv")}
HANDS = read_csv("hands.csv")


def rules_of(name):
    if name in PRESETS:
        return PRESETS[name]
    row = RETURNS[name]
    flags = ("dealer_hits_soft_17", "double_after_split", "surrender")
    return Rules(
        decks=int(row["decks"]),
        blackjack_pays=Fraction(row["blackjack_pays"]),
        double=row["double"],
        max_hands=int(row["max_hands"]),
        **{flag: row[flag] == "1" for flag in flags},
    )


@pytest.mark.parametrize("name", RETURNS)
def test_returns_agree_with_an_independent_analyser(name):
    wanted = float(RETURNS[name]["expected_return"])
    assert expected_return(rules_of(name)) == pytest.approx(wanted, abs=1e-7)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [("17-und-4", -0.13033772), ("classic", -0.01928354), ("casino", -0.00330268)],
)
def test_the_presets_returns(name, wanted):
    assert expected_return(PRESETS[name]) == pytest.approx(wanted, abs=1e-7)


@pytest.mark.parametrize("name", sorted({row["ruleset"] for row in HANDS}))
def test_hands_agree_with_an_independent_analyser(name):
    for row in (row for row in HANDS if row["ruleset"] == name):
        values = move_values(rules_of(name), cards(row["cards"]), *cards(row["upcard"]))
        assert values.pop(Move.SURRENDER, -0.5) == pytest.approx(-0.5)
        wanted = {move: float(row[move]) for move in Move if row.get(move)}
        assert values == pytest.approx(wanted, abs=1e-7), row


@pytest.mark.parametrize(
    "rules",
    [
        replace(CLASSIC, dealer_wins_ties=True),
        replace(CLASSIC, dealer_stands_on=15, decks=2),
        replace(CLASSIC, dealer_stands_on=16, dealer_wins_ties=True),
        replace(GERMAN, dealer_stands_on=15),
        replace(GERMAN, dealer_stands_on=17, dealer_wins_ties=False, decks=8),
    ],
)
def test_other_rules_agree_with_a_plain_recursion(rules):
    plain = Plain(rules)
    for hand in [(6, 10), (2, 3, 10), (4, 7), (1, 7), (9, 9)]:
        for up in (1, 6, 10):
            named = [Card("A23456789T"[card - 1], "S") for card in (*hand, up)]
            wanted = [value / plain.live(hand, up) for value in plain.values(hand, up)]
            assert list(move_values(rules, named[:-1], named[-1]).values()) == pytest.approx(
                wanted, abs=1e-12
            )
    if not rules.is_blackjack:
        assert expected_return(rules) == pytest.approx(plain.expected_return(), abs=1e-12)


def drawn_from(shoe, chance):
    """Shuffles only as far as cards are drawn, which is quicker than the site's hashes."""
    left = list(shoe)
    while left:
        yield left.pop(chance.randrange(len(left)))


@pytest.mark.parametrize("name", PRESETS)
def test_playing_the_coachs_moves_earns_the_expected_return(name):
    rules, nets, known = PRESETS[name], [], {}
    shoe, chance = NEW_PACKS[rules.pack] * rules.decks, Random(name)
    for _round in range(25_000):
        game = Game(rules, Deck(drawn_from(shoe, chance)), [100])
        if Move.DECLINE in game.legal_moves():
            game.play(Move.DECLINE)
        while not game.finished:
            hand, upcard = game.players[0].hand.cards, game.dealer.hand.cards[0]
            if (points := (rules.points(upcard), *sorted(map(rules.points, hand)))) not in known:
                known[points] = move_values(rules, hand, upcard)
            game.play(max(sorted(game.legal_moves()), key=known[points].get))
        nets.append(game.players[0].net / 100)
    error = statistics.stdev(nets) / math.sqrt(len(nets))
    assert abs(statistics.fmean(nets) - expected_return(rules)) < 4 * error


def test_the_six_deck_chart_is_basic_strategy():
    chart = strategy_chart(replace(CASINO, surrender=False))
    assert [
        [kind, hand, *(cell.code for cell in cells)]
        for kind, hands in chart.items()
        for hand, cells in hands.items()
    ] == [list(row.values()) for row in read_csv("chart_6d_s17.csv")]


def test_insurance_counts_the_tens_that_are_left():
    assert insurance_value(CLASSIC, cards("9 7")) == pytest.approx((16 * 2 - 33) / 49 / 2)
    assert insurance_value(CLASSIC, cards("K T")) == pytest.approx((14 * 2 - 35) / 49 / 2)


def test_the_chances_behind_a_hint():
    sixteen = odds(GERMAN, cards("T 6"), *cards("9"))
    assert sixteen.bust == pytest.approx(33 / 49)
    # Standing on 12 wins just when the dealer busts.
    twelve = odds(CLASSIC, cards("T 2"), *cards("A"))
    assert dict(twelve.values)[Move.STAND] == pytest.approx(2 * twelve.dealer_bust - 1)


@pytest.mark.parametrize(
    ("hand", "up", "cause"),
    [("T T 5", "2", "bust"), ("2 2 2 2", "2", "only 4"), ("T", "2", "two cards")],
)
def test_an_impossible_hand_is_refused(hand, up, cause):
    with pytest.raises(ValueError, match=cause):
        move_values(CLASSIC, cards(hand), *cards(up))
