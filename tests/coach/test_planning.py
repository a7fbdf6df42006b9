"""The outlook of a way of betting, against simulated shoes and plain sums."""

import math
from dataclasses import replace
from statistics import NormalDist

import numpy as np
import pytest

from tables.coach import expected_return, outlook, side_bet_edge
from tables.coach.planning import Outlook, bet_at, count_rows
from tables.coach.spreads import suggest
from tables.coach.strategy import work_out
from tables.engine import PRESETS
from tests.reference import read_csv

CASINO, SHOE = PRESETS["casino"], PRESETS["shoe"]
SHOES = read_csv("counted_shoes.csv")
SPREADS = [
    {0: 1, 1: 1},
    {0: 1, 1: 2, 2: 4, 3: 8, 4: 12},
    {2: 25, 5: 400},
    {0: 0, 1: 1, 2: 2, 3: 4},
    {2: 0, 3: 1},
]


@pytest.mark.parametrize("decks", ["2", "6", "8"])
def test_mean_and_deviation_agree_with_simulated_shoes(decks):
    rows = [row for row in SHOES if row["decks"] == decks]
    flags = {
        name: rows[0][name] == "1" for name in ("dealer_hits_soft_17", "surrender", "resplit_aces")
    }
    rules = replace(CASINO, decks=int(decks), penetration=int(rows[0]["penetration"]), **flags)
    share, mean, variance = (
        np.array([float(row[name]) for row in rows]) for name in ("share", "mean", "variance")
    )
    for spread in SPREADS:
        bets = np.array([bet_at(spread, int(row["true_count"])) for row in rows])
        wanted = share @ (bets * mean)
        deviation = math.sqrt(share @ (bets**2 * (variance + mean**2)) - wanted**2)
        plan = outlook(rules, spread, players=int(rows[0]["players"]))
        allowed = (0.0015 if all(spread.values()) else 0.003) * (share @ bets)
        assert plan.mean == pytest.approx(wanted, abs=allowed), spread
        assert plan.deviation == pytest.approx(deviation, rel=0.05), spread


@pytest.mark.parametrize(
    ("slug", "deviation"), [("casino", 1.14), ("shoe", 1.15), ("17-und-4", 0.99)]
)
def test_with_a_single_bet_nobody_counts(slug, deviation):
    plan = outlook(PRESETS[slug], {3: 25})
    assert plan.mean == 25 * expected_return(PRESETS[slug])
    assert plan.deviation == pytest.approx(25 * deviation, rel=0.02)


def test_a_strategy_from_an_earlier_release_gives_the_same_outlook():
    stored = replace(work_out(SHOE), mean_squares=())
    assert outlook(SHOE, SPREADS[1], strategy=stored) == outlook(SHOE, SPREADS[1])


def test_ruin_follows_the_formulas():
    plan, normal = Outlook(0.02, 3, 2), NormalDist().cdf
    factor, scatter = math.exp(-2 * 0.02 * 400 / 9), 3 * math.sqrt(2000)
    assert plan.ruin(400) == pytest.approx(factor)
    assert plan.ruin(400, rounds=2000) == pytest.approx(
        normal(-440 / scatter) + factor * normal(-360 / scatter)
    )
    assert plan.ruin(plan.bankroll_for(0.05)) == pytest.approx(0.05)
    assert plan.ruin(plan.bankroll_for(0.05, 2000), 2000) == pytest.approx(0.05)
    assert (plan.n0, plan.score) == pytest.approx((22_500, 44.444), rel=1e-4)
    assert (plan.ruin(0, 1), plan.ruin(1, 0)) == (1, 0)


def test_a_losing_game_with_a_large_bankroll_does_not_overflow():
    plan = Outlook(-0.13, 1, 1)
    assert plan.ruin(1e6) == 1
    assert plan.ruin(1e6, rounds=1e6) == 0
    assert plan.ruin(1e6, rounds=1e6 / 0.13) == pytest.approx(0.5, abs=0.001)
    assert plan.ruin(1e6, rounds=1e9) == 1


@pytest.mark.parametrize("mean", [-0.05, 0.02])
def test_a_trip_agrees_with_random_walks_that_stop_at_ruin(mean):
    plan, steps = Outlook(mean, 1, 1), np.random.default_rng(1).normal(mean, 1, (4000, 900))
    walks = steps.cumsum(axis=1)
    broke = walks.min(axis=1) <= -39.4  # A walk in steps misses dips of about 0.6 between them.
    ends = np.where(broke, -40, walks[:, -1])
    assert plan.ruin(40, 900) == pytest.approx(broke.mean(), abs=0.02)
    assert plan.average_result(40, 900) == pytest.approx(ends.mean(), abs=1.5)
    for share in (0.05, 0.95):
        assert plan.quantile(share, 40, 900) == pytest.approx(np.quantile(ends, share), abs=3)


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        (("shoe", {0: 1}), "rules"),
        ((SHOE, {}), "bets"),
        ((SHOE, [1]), "bets"),
        ((SHOE, {0.5: 1}), "bets"),
        ((SHOE, {0: -1}), "bets"),
        ((SHOE, {0: math.nan}), "bets"),
        ((SHOE, {0: "1"}), "bets"),
        ((SHOE, {0: 0, 1: 0}), "bets"),
        ((SHOE, {0: 0, 99: 1}), "bets"),
        ((CASINO, {0: 1, 2: 4}), "bets"),
        ((SHOE, {0: 1}, 8), "players"),
    ],
)
def test_a_bad_argument_is_named(arguments, field):
    with pytest.raises(ValueError, match=f"^{field}"):
        outlook(*arguments)


@pytest.mark.parametrize(
    ("method", "arguments", "field"),
    [
        ("ruin", (-1,), "bankroll"),
        ("ruin", (1, math.inf), "rounds"),
        ("bankroll_for", (5,), "ruin"),
        ("quantile", (0.5, 100, -1), "rounds"),
        ("average_result", (-5, 10), "bankroll"),
    ],
)
def test_a_bad_argument_of_a_method_is_named(method, arguments, field):
    with pytest.raises(ValueError, match=f"^{field}"):
        getattr(Outlook(1, 1, 1), method)(*arguments)


def test_a_suggested_spread_keeps_the_limits_and_the_risk():
    rows = count_rows(SHOE, work_out(SHOE), 3)
    rich, poor = (suggest(rows, each, 10, 500, sitting_out=False) for each in (100_000, 500))
    assert rich.fits and all(10 <= bet <= 500 and bet % 10 == 0 for bet in rich.bets.values())
    assert outlook(SHOE, rich.bets, 3).ruin(100_000) <= 0.05
    assert not poor.fits
    assert outlook(SHOE, poor.bets, 3).ruin(poor.bankroll) == pytest.approx(0.05)
    dearer = {count: row._replace(edge=row.edge - 0.03) for count, row in rows.items()}
    assert suggest(dearer, 100_000, 10, 500, sitting_out=True) is None


def test_side_bets_agree_with_an_enumeration():
    for row in read_csv("side_bets.csv"):
        edge = side_bet_edge(row["bet"], int(row["decks"]), tuple(map(int, row["pays"].split())))
        assert edge == pytest.approx(float(row["house_edge"]), abs=1e-8), row


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        (("pairs", 6), "bet"),
        (("21+3", 0), "decks"),
        (("21+3", 6, (9,)), "pays"),
        (("perfect-pairs", 6, "abc"), "pays"),
    ],
)
def test_a_bad_side_bet_is_named(arguments, field):
    with pytest.raises(ValueError, match=f"^{field}"):
        side_bet_edge(*arguments)
