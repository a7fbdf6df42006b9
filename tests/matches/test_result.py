"""The page of a match that has ended, its CSV, and the rematch."""

import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.matches.services import entries, lifecycle
from tables.models import Match, Player
from tests.conftest import client_of
from tests.helpers import delete_player
from tests.markup import figures, links, one, rows, select, text, texts
from tests.matches.helpers import entry_of, now, open_match, play_alone, play_together, start_match
from tests.web_client import HTMX, fill, submit

pytestmark = pytest.mark.usefixtures("games")

TWELVE_AGAINST_TEN = "T T 2 9 8"  # Standing is a mistake and loses to 19; a hit makes 20.


def finish(match, player, moves="hit stand", amount=1000):
    """The first round decides: the other four are pushes with no mistake."""
    play_alone(match, player, TWELVE_AGAINST_TEN, moves, amount)
    for _round in range(4):
        play_alone(match, player, "T T T T")


@pytest.fixture
def evening():
    """Bo bets most, Cy makes a mistake, and Di does not finish."""
    match, players = start_match(names="Ada Bo Cy Di")
    ada, bo, cy, di = players
    finish(match, ada)
    finish(match, bo, amount=5000)
    finish(match, cy, "stand")
    play_alone(match, di, TWELVE_AGAINST_TEN, "hit stand", 50000)
    lifecycle.end(match.pk, ada)
    return match, players


def result(match, player, tail="", **options):
    return client_of(player).get(match.get_absolute_url() + tail, **options)


def podium(page, section):
    steps = select(page, f"{section} [data-place]")
    return {int(step["data-place"]): texts(step, ".podium-names > *") for step in steps}


def test_the_podiums_rank_chips_and_skill_apart(evening, visitor):
    page = visitor.get(evening[0].get_absolute_url())
    assert text(page, "h1") == "Bo wins"
    assert podium(page, "#most-chips") == {1: ["Bo"], 2: ["Ada"], 3: ["Cy"]}
    assert podium(page, "#best-play") == {1: ["Ada", "Bo"], 3: ["Cy"]}
    assert rows(page, "#unplaced") == [["–", "Di", "1", "1,500", "0.00"]]
    assert "€" not in page.text


def test_a_result_is_split_into_parts_that_add_up(evening):
    match, (_ada, _bo, cy, _di) = evening
    page = result(match, cy)
    parts = {
        name: round(100 * float(amount.split()[0].replace("−", "-")))
        for name, amount in rows(page, "#own")
    }
    assert parts.pop("Result") == sum(parts.values()) == -1000
    assert parts["House edge"] == round(5000 * match.game.expected_return)
    assert parts["Mistakes"] == -round(cy.mistakes.get().cost)
    assert figures(page)["Place"] == "3 of 3"
    assert figures(page)["Accuracy"] == "80%"
    assert f"{match.get_absolute_url()}record.json" in links(page)


def test_only_the_host_sees_how_each_player_decided(evening):
    match, (ada, bo, *_rest) = evening
    mistake = "Hard 12 against 10: chose “Stand”, but “Hit” was right"
    assert rows(result(match, ada), "details:not([open]) #player-details")[2] == [
        "Cy",
        "80%",
        mistake,
    ]
    assert "Hard 12" not in text(result(match, ada), "#standings")
    assert "Hard 12" not in result(match, bo).text


def test_many_who_tie_share_a_place_and_each_finds_their_own_name():
    match, players = open_match(names=" ".join(f"Player{letter}" for letter in "ABCDEFGHJKMN"))
    Match.objects.update(rounds=1)
    lifecycle.start(match.pk, players[0])
    for player in players:
        play_alone(match, player)
    lifecycle.end(match.pk, players[0])
    page = result(match, players[-1])
    assert text(page, "h1") == "12 players share the win"
    assert podium(page, "#most-chips") == {1: ["PlayerN", "PlayerA", "PlayerB", "and 9 more"]}
    assert [row[1] for row in rows(page, "#placed")][9:] == ["PlayerK", "PlayerN"]
    assert [row[0] for row in rows(result(match, players[-1], "?all"), "#placed")] == ["1"] * 12


def test_at_one_table_an_early_end_places_all_but_the_removed():
    match, players = start_match("table", "Ada Bo Cy")
    play_together(match, players, [1000, 1000, 5000])
    entries.remove(match.pk, players[0], entry_of(match, players[2]).pk)
    lifecycle.end(match.pk, players[0])
    page = result(match, players[2])
    assert text(page, "h1") == "Ada and Bo share the win"
    assert "You have been removed" in text(page, "#own")
    assert not select(page, "#rematch form")


@pytest.mark.parametrize(
    ("make", "headline"),
    [(open_match, "This match was called off"), (start_match, "This match has no winner")],
)
@pytest.mark.parametrize("mode", Match.Mode.values)
def test_a_match_with_no_round_has_no_podium(make, headline, mode):
    match, (ada, _bo) = make(mode)
    lifecycle.end(match.pk, ada)
    page = result(match, ada)
    assert text(page, "h1") == headline
    assert not select(page, ".podium, #own")
    assert result(match, ada, "results.csv").status_code == 200


def test_later_visitors_add_nothing_up_but_see_a_deletion_at_once(evening):
    match, (ada, bo, cy, _di) = evening
    result(match, ada)
    delete_player(bo)
    with CaptureQueriesContext(connection) as queries:
        page = result(match, cy)
    assert text(page, "h1") == "Deleted player wins"
    assert not [query for query in queries if "SUM(" in query["sql"]]


def test_the_csv_has_a_row_for_each_player_and_keeps_names_text(evening):
    match, (ada, bo, *_rest) = evening
    Player.objects.filter(pk=bo.pk).update(name="-2+3")
    table = list(csv.reader(io.StringIO(result(match, ada, "results.csv").text)))
    assert [row[:7] for row in table[1:]] == [
        ["'-2+3", "1", "5", "1050", "100.0", "", ""],
        ["Ada", "2", "5", "1010", "100.0", "", ""],
        [
            "Cy",
            "3",
            "5",
            "990",
            "80.0",
            "Hard 12 against 10: chose “Stand”, but “Hit” was right",
            "1",
        ],
        ["Di", "", "1", "1500", "100.0", "", ""],
    ]
    german = result(match, ada, "results.csv", headers={"Accept-Language": "de"})
    assert "Cy;3;5;990;80,0;" in german.text
    assert result(match, bo, "results.csv").status_code == 404


def test_the_commonest_mistake_is_not_the_costliest():
    match, (ada, _bo) = start_match()
    play_alone(match, ada, "T T T 9 T", "hit")
    play_alone(match, ada, TWELVE_AGAINST_TEN)
    play_alone(match, ada, TWELVE_AGAINST_TEN)
    lifecycle.end(match.pk, ada)
    assert rows(result(match, ada), "#player-details")[0][2].endswith(
        "chose “Stand”, but “Hit” was right (2×)"
    )


@pytest.mark.parametrize("tail", ["results.csv", "rounds/"])
def test_there_are_no_results_before_the_end(tail):
    match, (ada, _bo) = start_match()
    page = result(match, ada, tail)
    assert page.status_code == 403
    assert text(page, "h1") == "The match has not ended"


def test_one_tap_opens_a_rematch_and_the_others_learn_of_it():
    match, (ada, bo) = start_match()
    lifecycle.end(match.pk, ada)
    assert select(result(match, bo), "#rematch [hx-get]")
    assert result(match, bo, "rematch/", headers=HTMX).status_code == 204

    form = fill(result(match, ada), "#rematch button")
    first, second = form.send(), form.send()
    rematch = now(match).rematch
    assert first.url == second.url == rematch.get_absolute_url()

    news = result(match, bo, "rematch/", headers=HTMX)
    assert text(news, ".message") == "A rematch is open, with Ada as its host."
    assert news.client.get(one(news, "[hx-get]")["hx-get"], headers=HTMX).status_code == 204
    submit(news, "button")
    assert {entry.player for entry in rematch.entries.all()} == {ada, bo}


def test_an_old_result_stops_asking_for_a_rematch():
    match, (ada, _bo) = start_match()
    lifecycle.end(match.pk, ada)
    Match.objects.update(ended_at=now(match).ended_at - timedelta(hours=1))
    news = result(match, ada, "rematch/", headers=HTMX)
    assert texts(news, "button") == ["Rematch"]
    assert not select(news, "[hx-get]")


def test_a_stranger_is_told_why_there_is_no_rematch(stranger):
    match, (ada, _bo) = start_match()
    lifecycle.end(match.pk, ada)
    page = stranger.post(f"{match.get_absolute_url()}rematch/", follow=True)
    assert text(page, ".message").startswith("A rematch is for those who took part")
    assert now(match).rematch is None


def test_one_who_did_not_finish_is_told_why_they_have_no_place(evening):
    match, (ada, _bo, _cy, di) = evening
    assert "before your last round" in text(result(match, di), "#own")
    assert "before your last round" not in text(result(match, ada), "#own")
