"""A match's rounds on their own pages, and their absence from all that is counted in euros."""

import json

import pytest

from tables.history.presenters import leaderboard
from tables.matches.presenters import rounds
from tables.matches.services import lifecycle
from tables.models import Match
from tests.conftest import client_of
from tests.helpers import play_round
from tests.markup import attributes, links, one, rows, select, text, texts
from tests.matches.helpers import open_match, play_alone, play_together, start_match
from tests.web_client import submit

pytestmark = pytest.mark.usefixtures("games")

TWELVE_AGAINST_TEN = "T T 2 9 8 T"  # Standing is a mistake and loses to 19; a hit makes 20.


def test_a_duplicate_round_is_closed_until_the_end_and_then_open_in_chips(visitor):
    match, (ada, _bo) = start_match()
    play_alone(match, ada, TWELVE_AGAINST_TEN)
    client, address = client_of(ada), ada.bets.get().round.get_absolute_url()
    practice = f"/games/casino/practice/?drill=mistakes&mistake={ada.mistakes.get().pk}"
    assert client.get(address).url == f"{match.get_absolute_url()}play/"
    assert client.get(f"{address}record.json").status_code == 404
    assert client.post(f"{address}share/").status_code == 404
    assert client.get(practice).status_code == 404

    lifecycle.end(match.pk, ada)
    page = client.get(address)
    assert text(page, "h1") == "Round 1"
    assert "chips on average" in text(page, "#review .verdict")
    assert "€" not in page.text
    assert client.get(f"{address}record.json").status_code == 200
    assert practice in links(client.get(f"{match.get_absolute_url()}rounds/"))
    assert client.get(practice).status_code == 200

    submit(page, "#share button")
    shared = visitor.get(f"/shared/{ada.bets.get().share_token}/")
    assert text(shared, ".sum") == "Result −10 chips"
    assert str(match.pk) not in shared.text  # Its page would name the other players.


def test_at_one_table_a_round_can_be_checked_at_once_but_the_coach_waits():
    match, players = start_match("table", slug="shoe")
    play_together(match, players)
    client, round_ = client_of(players[0]), players[0].bets.get().round
    address = round_.get_absolute_url()
    page = client.get(address)
    assert round_.server_seed in text(page, "#fairness")
    assert client.get(f"{address}record.json").status_code == 200
    assert not select(page, "#review, #share, [href*=calculator], [href*=practice]")
    assert client.post(f"{address}share/").status_code == 404
    assert client.get(f"/shoes/{round_.shoe}/").status_code == 404

    lifecycle.end(match.pk, players[0])
    page = client.get(address)
    assert select(page, "#review [href*=calculator]")
    assert select(page, "#share")
    assert not select(page, ".lines-of-play")
    assert client.get(f"/shoes/{round_.shoe}/").status_code == 200


def test_others_with_the_same_cards_are_grouped_by_their_moves(monkeypatch):
    match, players = start_match(names="Ada Bo Cy Di Ed Flo Gus Hal")
    lines = [*["hit stand"] * 4, "stand", "stand", "double", "hit hit"]
    for number, (player, moves) in enumerate(zip(players, lines, strict=True), 1):
        play_alone(match, player, TWELVE_AGAINST_TEN, moves, amount=1000 * number)
    lifecycle.end(match.pk, players[0])
    address = f"{match.get_absolute_url()}rounds/"
    assert rows(client_of(players[0]).get(address), ".lines-of-play") == [
        ["Hit, Stand played right You and 3 others", "+10 chips"],
        ["Stand with a mistake Ed, Flo", "−10 chips"],
        ["Double with a mistake Gus", "+20 chips"],
        ["Hit, Hit with a mistake Hal", "−10 chips"],
    ]
    monkeypatch.setattr(rounds, "LINES", 1)
    page = client_of(players[-1]).get(players[-1].bets.get().round.get_absolute_url())
    assert rows(page, ".lines-of-play") == [
        ["Hit, Stand played right 4 players", "+80 chips"],
        ["Hit, Hit with a mistake You", "−80 chips"],
        ["3 more players went other ways."],
    ]


def test_a_host_who_did_not_play_compares_the_rounds_after_the_end():
    match, (host, bo, cy) = start_match(names="Ada Bo Cy")
    play_alone(match, bo, TWELVE_AGAINST_TEN, "stand")
    play_alone(match, cy, TWELVE_AGAINST_TEN, "hit stand", amount=5000)
    client, address = client_of(host), f"{match.get_absolute_url()}comparison/"
    assert client.get(address).status_code == 403
    lifecycle.end(match.pk, host)
    assert client_of(bo).get(address).status_code == 404
    assert address in links(client.get(match.get_absolute_url()))
    page = client.get(address)
    assert text(page, ".match-round header") == "Round 1 Without a mistake: 1 of 2"
    assert [code[0] for code in attributes(page, "[data-card]", "data-card")] == ["K", "2", "K"]
    assert texts(page, ".match-mistake") == [
        "Hard 12 against 10: chose “Stand”, but “Hit” was right"
    ]
    assert rows(page, ".lines-of-play") == [
        ["Stand with a mistake 1 player Bo", "−100 chips"],
        ["Hit, Stand played right 1 player Cy", "+100 chips"],
    ]


def test_the_comparison_shows_the_blackjack_that_left_nothing_to_decide():
    match, (ada, _bo) = start_match()
    play_alone(match, ada, "4 T 7 A", moves="")
    lifecycle.end(match.pk, ada)
    page = client_of(ada).get(f"{match.get_absolute_url()}comparison/")
    assert "nothing to decide" in text(page, ".match-round header")
    assert len(select(page, "[data-card]")) == 4


def test_a_hand_that_stood_at_the_end_is_no_mistake_and_is_not_compared():
    match, (ada, bo) = start_match()
    play_alone(match, ada, TWELVE_AGAINST_TEN, "hit stand")
    play_alone(match, bo, TWELVE_AGAINST_TEN, moves="")
    lifecycle.end(match.pk, ada)
    assert not bo.mistakes.exists()
    assert "no decision" in text(client_of(bo).get(f"{match.get_absolute_url()}rounds/"))
    page = client_of(ada).get(f"{match.get_absolute_url()}comparison/")
    assert rows(page, ".lines-of-play") == [["Hit, Stand played right 1 player Ada", "+100 chips"]]


def test_the_comparison_has_no_page_for_a_round_that_nobody_finished(monkeypatch):
    monkeypatch.setattr("tables.matches.views.results.ROUNDS_A_PAGE", 1)
    match, (ada, _bo) = start_match()
    play_alone(match, ada)
    play_alone(match, ada, moves="")
    lifecycle.end(match.pk, ada)
    page = client_of(ada).get(f"{match.get_absolute_url()}comparison/")
    assert texts(page, "h2") == ["Round 1"]
    assert not select(page, "[rel=next]")


def test_own_rounds_come_ten_to_a_page():
    match, (ada, _bo) = start_match(rounds=11)
    for _round in range(11):
        play_alone(match, ada)
    lifecycle.end(match.pk, ada)
    client, address = client_of(ada), f"{match.get_absolute_url()}rounds/"
    page = client.get(address, {"page": "first"})
    assert len(select(page, ".match-round")) == 10
    assert texts(client.get(address + one(page, "[rel=next]")["href"]), "h2") == ["Round 11"]


def test_history_lists_matches_and_tells_no_secret_of_an_open_one(monkeypatch):
    ended, (ada, bo) = start_match("table")
    play_together(ended, [ada, bo], [1000, 2000])
    lifecycle.end(ended.pk, ada)
    running = lifecycle.open_match(ada, ended.game_id, mode="duplicate", rounds=5)
    lifecycle.start(running.pk, ada)
    play_alone(running, ada)
    overdue = lifecycle.open_match(ada, ended.game_id, mode="table", rounds=5)
    Match.objects.filter(pk=overdue.pk).update(deadline=overdue.opened_at)

    page = client_of(ada).get("/history/matches/")
    states = texts(page, "#list :is(b, .badge)")
    assert states == [
        "Called off",
        "Host",
        "Under way",
        "Host",
        "Place 2 of 2 · 1,010 chips",
        "Host",
    ]
    assert running.seed not in page.text
    assert text(page, ".tabs [aria-current]") == "Matches"
    monkeypatch.setattr("tables.history.views.lists.MATCHES_PER_PAGE", 2)
    last = client_of(ada).get("/history/matches/?page=2")
    assert attributes(last, "#list a", "href") == [ended.get_absolute_url()]


def test_nothing_in_euros_changes_through_a_match(monkeypatch):
    monkeypatch.setattr(leaderboard, "FEWEST_ROUNDS", 1)
    monkeypatch.setattr(leaderboard, "FEWEST_MOVES", 1)
    match, (ada, _bo) = open_match()
    play_round(ada, slug="casino")
    play_round(ada)
    client = client_of(ada)

    def everything():
        board = "/games/casino/leaderboard/?by="
        pages = ["/history/", "/statement/", "/games/casino/statistics/"]
        return {
            **{page: text(client.get(page)) for page in pages},
            **{by: rows(client.get(board + by)) for by in ("winnings", "skill")},
            "csv": client.get("/history.csv").getvalue(),
            "json": json.loads(client.get("/history.json").getvalue()),
        }

    before = everything()
    assert before["winnings"] and before["skill"]
    lifecycle.start(match.pk, ada)
    play_alone(match, ada, TWELVE_AGAINST_TEN)
    play_alone(match, ada, moves="")
    assert everything() == before
    lifecycle.end(match.pk, ada)
    assert everything() == before
