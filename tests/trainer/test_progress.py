import re
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.coach.drills import parse_drill
from tables.coach.learning import PAUSE
from tables.coach.spots import Spot
from tables.models import Progress
from tests.conftest import client_of
from tests.helpers import balance, delete_player, move, play_round, set_coach
from tests.markup import one, select, text, texts
from tests.web_client import fill, submit

PRACTICE, CHART, TRAIN = (f"/games/casino/{page}/" for page in ("practice", "progress", "train"))
TWELVE = Spot("hard", 12, 9)


@pytest.fixture(autouse=True)
def _seeded_drills(monkeypatch):
    monkeypatch.setattr("tables.trainer.practice.views.random", Random(1))


def answer(client, move, cards="TS 2H 9D"):
    return submit(client.get(PRACTICE, {"cards": cards}), f"#{move}")


def streaks():
    return {spot: memory.streak for spot, memory in Progress.objects.memories().items()}


def test_the_score_is_kept_on_the_account(owner, stranger, player):
    answer(owner, "stand")
    assert text(answer(owner, "hit"), ".score") == "1 of 2 right"
    assert text(client_of(player).get(PRACTICE), ".score") == "1 of 2 right"
    assert text(stranger.get(PRACTICE), ".score") == "0 of 0 right"
    assert text(owner.get("/games/classic/practice/"), ".score") == "0 of 0 right"


def test_an_answer_sent_twice_counts_once(owner):
    form = fill(owner.get(PRACTICE, {"cards": "TS 2H 9D"}), "#hit")
    form.send()
    assert text(form.send(follow=True), ".score") == "1 of 1 right"
    assert streaks() == {TWELVE: 1}


def test_an_address_with_a_move_shows_the_verdict_and_stores_nothing(owner):
    page = owner.get(PRACTICE, {"cards": "TS 2H 9D", "move": "hit"})
    assert "“Hit” is right" in text(page)
    assert text(page, ".score") == "0 of 0 right"
    assert not Progress.objects.exists()


def test_a_move_that_is_not_open_asks_the_hand_again(owner):
    page = owner.post(PRACTICE, {"cards": "TS 2H 9D", "move": "split"}, follow=True)
    assert one(page, "[name=cards]")["value"] == "TS 2H 9D"
    assert not Progress.objects.exists()


def test_a_missed_hand_comes_back_after_a_pause(owner):
    page = answer(owner, "stand")
    for _ in range(PAUSE + 1):
        page = submit(submit(page, "#next"), "#hit")
    assert list(streaks().items())[-1] == (TWELVE, 1)
    assert len(streaks()) == PAUSE + 1


def test_a_visitors_missed_hand_comes_back_until_it_is_right(visitor, games):
    page, asked = answer(visitor, "stand"), []
    for _ in range(2 * (PAUSE + 1)):
        page = submit(page, "#next")
        hand = parse_drill(games["casino"].rules, one(page, "[name=cards]")["value"])
        asked.append(hand.spot)
        page = submit(page, f"#{hand.chart_move}")
    assert [number for number, spot in enumerate(asked) if spot == TWELVE] == [PAUSE]


def test_the_chart_names_each_level_in_words(owner):
    answer(owner, "stand")
    for cards in ("TS 3H 9D", "TS 4H 9D", "9S 5H 9D"):
        answer(owner, "hit", cards)
    page = owner.get(CHART)
    assert texts(page, "td.level:not(.new)") == ["H : Missed", "H : Right once", "H : Known"]
    assert "You know 1 of" in text(owner.get(TRAIN))


def test_a_gap_has_its_cost_and_leads_to_its_hand(owner, games):
    answer(owner, "stand")
    cost = Progress.objects.get().mistake_cost * games["casino"].strategy.spots[TWELVE].frequency
    page = owner.get(CHART)
    assert texts(page, ".gaps li") == [f"Hard 12 against 9 Hit €{100 * cost:.2f}"]
    submit(owner.get(one(page, ".gaps a")["href"]), "#hit")
    assert streaks() == {TWELVE: 1}


@pytest.mark.parametrize("slug", ["17-und-4", "skat", "european"])
def test_a_visitors_chart_is_blank_and_has_full_rows(visitor, slug):
    page = visitor.get(f"/games/{slug}/progress/")
    assert len({len(select(row, "th, td")) for row in select(page, ".strategy tr")}) == 1
    assert not select(page, "td.level:not(.new)")


def test_unaided_play_counts_and_hinted_play_does_not(player):
    for _ in range(2):
        play_round(player, "T 9 2 T 8", "hit stand", slug="casino")
    assert streaks() == {TWELVE: 2, Spot("hard", 20, 9): 2}
    play_round(player, "T 9 2 T", slug="casino")
    assert streaks()[TWELVE] == 0
    set_coach(player, "always")
    play_round(player, "T 9 2 T T", "hit", slug="casino")
    assert streaks()[TWELVE] == 0


def test_hitting_where_no_double_is_open_does_not_show_that_one_knows_to_double(player):
    play_round(player, "2 6 3 T 6 9 T", "hit hit stand", slug="casino")
    assert list(streaks()) == [Spot("hard", 5, 6), Spot("hard", 20, 6)]


def test_a_fault_in_saving_progress_does_not_hold_up_the_payout(player, monkeypatch):
    monkeypatch.setattr(
        "tables.play.services.progress.save", lambda answers: Progress.objects.create(total=-1)
    )
    play_round(player)
    assert balance(player) == 110_00


def test_deleting_an_account_deletes_its_progress_alone(owner, stranger, player, other):
    answer(owner, "hit")
    answer(stranger, "hit")
    move(play_round(player, "2 T 3 9 4", moves="").table, player, "hit")  # The round stays open.
    delete_player(player)
    assert [row.player for row in Progress.objects.all()] == [other]


def reads_of_play(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return sum(bool(re.search('"tables_(bet|round|mistake)"', each["sql"])) for each in queries)


@pytest.mark.parametrize("address", [PRACTICE, CHART])
def test_a_page_reads_no_more_rounds_than_the_rules_page(owner, player, address):
    play_round(player, "T 9 2 T", slug="casino")
    assert reads_of_play(owner, address) == reads_of_play(owner, "/games/casino/")
