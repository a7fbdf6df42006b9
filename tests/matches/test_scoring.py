"""Who gets a place, and that a stored score stays."""

import pytest

from tables.matches.services import lifecycle, scoring
from tests.conftest import client_of
from tests.helpers import move, rig
from tests.markup import figures, rows, text, texts
from tests.matches.helpers import bet, entry_of, now, play_alone, play_together, start_match
from tests.upkeep.helpers import audit

pytestmark = pytest.mark.usefixtures("games")

TWELVE_AGAINST_TEN = "T T 2 9 8"  # Standing is a mistake.
LOSES = "T T 9 T"


def result(match, player):
    return client_of(player).get(match.get_absolute_url())


def cost_per_100(player):
    return 100_00 * player.mistakes.get().cost / 1000


@pytest.mark.parametrize(("stakes", "places"), [([500, 500], [1, None]), ([500, 250, 250], [2, 1])])
def test_a_place_for_skill_needs_half_of_the_rounds(stakes, places):
    match, (ada, bo) = start_match()
    play_alone(match, ada, TWELVE_AGAINST_TEN)
    for _round in range(4):
        play_alone(match, ada)
    for stake in stakes:
        play_alone(match, bo, LOSES, amount=100 * stake)
    lifecycle.end(match.pk, ada)
    assert [entry_of(match, each).skill_place for each in (ada, bo)] == places
    assert entry_of(match, bo).chips_place == 2
    assert ("needs 3 rounds" in text(result(match, bo), "#own")) == (places[1] is None)
    assert figures(result(match, ada))["Place for skill"] == f"{places[0]} of {places[0]}"


def test_an_empty_podium_for_skill_says_why():
    match, players = start_match("table")
    play_together(match, players)
    lifecycle.end(match.pk, players[0])
    assert "needs 3 rounds played" in text(result(match, players[0]), "#best-play")


def test_a_round_that_the_end_stood_is_left_out_of_skill_but_a_blackjack_counts():
    match, (ada, _bo) = start_match()
    play_alone(match, ada, TWELVE_AGAINST_TEN)
    play_alone(match, ada, "A 9 T 9", moves="")
    play_alone(match, ada, moves="")
    lifecycle.end(match.pk, ada)
    assert entry_of(match, ada).skill == round(cost_per_100(ada) / 2)


def test_a_mistake_before_the_end_stood_the_hand_counts():
    match, (ada, bo) = start_match()
    play_alone(match, ada, "T T 8 9 2", "hit")
    play_alone(match, bo, "T T 8 9 2", "")
    lifecycle.end(match.pk, ada)
    assert entry_of(match, ada).skill == round(cost_per_100(ada)) > 0
    assert entry_of(match, bo).skill is None


def test_stalling_after_an_easy_move_makes_no_flawless_round():
    match, (ada, _bo) = start_match()
    play_alone(match, ada, TWELVE_AGAINST_TEN)
    play_alone(match, ada, "2 T 3 9 7", "hit")  # Right, and then 12 against a ten is left open.
    lifecycle.end(match.pk, ada)
    entry = entry_of(match, ada)
    assert entry.skill == round(cost_per_100(ada))
    assert (entry.right_moves, entry.moves) == (1, 2)


@pytest.mark.parametrize("cards", ["2 T 3 9 7", "T T 8 9 2"], ids=["right", "wrong"])
def test_a_round_that_the_end_stood_does_not_make_up_the_half(cards):
    match, players = start_match("table", rounds=1)
    table, (first, up, second, hole, drawn) = entry_of(match, players[0]).table, cards.split()
    rig(table, f"{first} T {up} {second} T {hole} {drawn}", "\n")
    for player in players:
        bet(match, player)
    move(table, players[0], "hit")
    lifecycle.end(match.pk, players[0])
    assert entry_of(match, players[0]).skill_place is None


def test_at_one_table_a_blackjack_counts_though_the_end_stands_another_hand():
    match, (ada, bo) = start_match("table", rounds=1)
    rig(entry_of(match, ada).table, "T A 9 T T 9", "\n")
    bet(match, ada)
    bet(match, bo)
    lifecycle.end(match.pk, ada)
    assert [entry_of(match, each).skill_place for each in (ada, bo)] == [None, 1]
    assert [entry_of(match, each).chips_place for each in (ada, bo)] == [2, 1]


@pytest.mark.parametrize(("rounds", "cards"), [(1, "T T T 9"), (5, LOSES)])
def test_in_duplicate_a_round_that_the_end_stood_finishes_nobody(rounds, cards):
    """It is the last round, or the one that takes the last chips."""
    match, (ada, bo) = start_match(rounds=rounds, starting_balance=1000)
    play_alone(match, ada, cards)
    play_alone(match, bo, cards, moves="")
    lifecycle.end(match.pk, ada)
    assert entry_of(match, ada).chips_place == 1
    assert rows(result(match, ada), "#unplaced")[0][:3] == ["–", "Bo", "0"]
    assert "No faults" in audit()


def test_a_later_rule_does_not_rewrite_a_result(monkeypatch):
    match, (ada, _bo) = start_match(rounds=1)
    play_alone(match, ada)
    lifecycle.end(match.pk, ada)
    monkeypatch.setattr(scoring, "_gets_a_place", lambda match, entry: False)
    lifecycle.end(match.pk, ada)
    assert text(result(match, ada), "h1") == "Ada wins"


def test_a_match_does_not_end_without_its_scores(monkeypatch):
    match, (ada,) = start_match(names="Ada", rounds=1)
    lifecycle.close_joining(match.pk, ada)
    play_alone(match, ada, moves="")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(scoring, "store_scores", lambda match: 1 / 0)
        move(entry_of(match, ada).table, ada, "stand")
    assert not now(match).ended_at
    assert text(result(match, ada), "h1") == "Ada wins"


@pytest.mark.parametrize("mode", ["table", "duplicate"])
def test_names_sort_as_people_expect(mode):
    match, players = start_match(mode, "Zoe Ärne Kid10 Øle Kid2 bo")
    expected = ["Ärne", "bo", "Kid2", "Kid10", "Øle", "Zoe"]
    assert texts(result(match, players[0]), ".progress-board span") == expected
    lifecycle.end(match.pk, players[0])
    assert [row[1] for row in rows(result(match, players[0]), "#unplaced")] == expected
    csv = client_of(players[0]).get(f"{match.get_absolute_url()}results.csv").text
    assert [line.split(",")[0] for line in csv.splitlines()[1:]] == expected
