"""The table in a match: chips, no coach, the standings, and how play ends."""

import uuid

import pytest
from django.urls import reverse

from tables.matches.services import entries, lifecycle
from tables.models import Player, Round
from tables.play.urls import urlpatterns
from tests import clock
from tests.conftest import client_of
from tests.helpers import balance, move, new_player, open_round, rig, set_balance, set_coach
from tests.markup import attributes, links, one, select, source, text, texts
from tests.matches.helpers import bet, chips, entry_of, now, play_alone, play_together, start_match
from tests.web_client import HTMX, Browser, Sitting, hook, offered

pytestmark = pytest.mark.usefixtures("games")
both_modes = pytest.mark.parametrize("mode", ["table", "duplicate"])


def sitting(match, player):
    return Sitting(client_of(player), player, table=entry_of(match, player).table)


def play_page(match):
    return reverse("match-play", args=[match.pk])


def assert_play_is_over(page, match, words, button):
    assert hook(page, "state") == "game-over"
    assert text(page, "#dock .aside") == words
    assert texts(page, "#dock .button") == [button]
    assert one(page, "#dock .button")["href"] == match.get_absolute_url()


@both_modes
@pytest.mark.parametrize("language", ["en", "de"])
def test_no_answer_holds_a_euro_or_a_word_from_the_coach(mode, language):
    match, (ada, bo) = start_match(mode, slug="shoe")
    set_coach(ada, "always")
    at = sitting(match, ada)
    at.client.cookies["django_language"] = language
    rig(at.table, "5 5 A 6 6 6" if mode == "table" else "5 A 6 6")
    if mode == "table":
        bet(match, bo)

    answers = [at.get(), *(at.press("deal", bet=typed) for typed in ["lots", "501", "0.25", "10"])]
    answers.append(at.press("decline"))
    if mode == "table":
        move(at.table, bo, "decline")
    answers.append(at.client.post(reverse("hint", args=[at.table.pk]), step_of(at), headers=HTMX))
    answers.append(at.press("stand"))  # On 11.
    if mode == "table":
        move(at.table, bo, "stand")
    for answer in [*answers, at.get()]:
        assert "€" not in answer.text
        assert "euro" not in source(answer).lower()
        assert not select(answer, "#hint, .hint, .correction a, #show-count, [name=coach]")
    round_links = [link for link in links(at.get()) if link.startswith("/rounds/")]
    assert len(round_links) == (mode == "table")


def step_of(at):
    round_ = open_round(at.table)
    return {"round": round_.pk, "step": round_.step}


def test_a_round_is_played_for_chips():
    match, (ada, _) = start_match(rounds=20)
    at = sitting(match, ada)
    assert text(at.get(), "h1") == "Round 1 of 20"
    assert text(at.press("deal", bet="501"), "#bet-error") == "The maximum bet here is 500 chips."

    assert hook(at.deal("5 T 6 9", bet="50 chips"), "balance") == "95000"
    result = at.press("stand")
    assert text(result, ".result strong") == "You lose 50 chips"
    assert text(result, ".balance") == "Chips 950"
    assert text(result, "h1") == "Round 2 of 20"
    assert not select(result, ".correction")
    assert balance(ada) == 10000


def test_duplicate_shows_its_commitment_and_no_shoe_or_seed():
    match, (ada, _) = start_match(slug="shoe")
    play_alone(match, ada)
    page = sitting(match, ada).get()
    assert text(page, "#match-commitment") == match.commitment
    assert one(page, "#match-commitment")["data-match"] == str(match.pk)
    assert not select(page, "#client-seed, #seen-hash, #cards-left, #shoe-news, #standings")


def test_the_last_round_leads_to_the_board_and_then_to_the_results():
    match, (ada, _) = start_match()
    for _round in range(4):
        play_alone(match, ada)
    at = sitting(match, ada)
    at.deal()
    last = at.press("stand")
    assert_play_is_over(last, match, "That was the last round.", "To the board")
    assert text(last, "h1") == "Round 5 of 5"
    assert text(last, ".result strong") == "You win 10 chips"

    lifecycle.end(match.pk, ada)
    assert_play_is_over(at.get(), match, "That was the last round.", "See the results")


def test_one_who_is_out_of_chips_gets_no_new_game():
    match, (ada, _) = start_match(starting_balance=1000)
    set_balance(ada, 0)
    play_alone(match, ada, "T T 9 T")
    at = sitting(match, ada)
    words = "You are out: you have too few chips for the minimum bet."
    assert_play_is_over(at.get(), match, words, "To the board")

    form = {"key": uuid.uuid4()}
    answer = at.client.post(reverse("new-game", args=[at.table.pk]), form, headers=HTMX)
    assert text(answer, ".notice") == "There are no new chips in a match."
    assert chips(match, ada) == 0
    assert balance(ada) == 0


def test_a_few_chips_bring_no_offer_of_more():
    match, (ada, _) = start_match(starting_balance=200)
    page = sitting(match, ada).get()
    assert offered(page) == {"deal"}
    assert not select(page, "#new-game")


@both_modes
def test_one_who_is_removed_with_a_bet_placed_is_told(mode):
    match, (ada, bo, _) = start_match(mode, "Ada Bo Cy")
    rig(entry_of(match, bo).table, "T T T 9")
    bet(match, bo)
    entries.remove(match.pk, ada, entry_of(match, bo).pk)
    button = "To the board" if mode == "duplicate" else "To the match"
    page = sitting(match, bo).get()
    assert_play_is_over(page, match, "You have been removed from this match.", button)


@both_modes
def test_a_bet_after_the_end_leads_to_the_results(mode):
    match, (ada, bo) = start_match(mode)
    form = sitting(match, bo).form("deal")
    lifecycle.end(match.pk, ada)
    assert_play_is_over(form.send(htmx=True), match, "This match is over.", "See the results")


@pytest.mark.parametrize("button", ["deal", "hit"])
def test_a_tap_after_the_end_is_said_not_to_count(button):
    match, (ada, bo) = start_match()
    if button == "hit":
        play_alone(match, bo, moves="")
    form = sitting(match, bo).form(button)
    lifecycle.end(match.pk, ada)
    assert "already ended, so that did not count" in text(form.send(htmx=True), "#table")


def test_the_standings_share_places_and_ignore_stakes_in_play():
    match, players = start_match("table", "Ada Bo Cy Di")
    play_together(match, players, [1000, 5000, 5000, 500])
    bet(match, players[1], 50000)
    page = sitting(match, players[0]).get()
    assert texts(page, "#standings li") == ["1 Bo 1,050", "1 Cy 1,050", "3 Ada 1,010", "4 Di 1,005"]
    assert text(page, "#standings [aria-current] .player") == "Ada"
    assert not select(page, "#roster, #invitation, [data-qr], #closing")


def test_the_deal_does_not_wait_for_one_who_is_out():
    match, (ada, bo, cy) = start_match("table", "Ada Bo Cy", starting_balance=1000)
    play_together(match, [ada, bo, cy], [1000, 100, 100], dealer="T A")
    assert text(sitting(match, ada).get(), "#turn > span:first-child") == "Waiting for bets"
    assert text(sitting(match, bo).get(), "#turn > span:first-child") == "Place your bets"
    bet(match, bo, 100)
    page = sitting(match, ada).get()
    assert text(page, "#turn > span:first-child") == "Bets: 1 of 2"
    assert text(page, "#standings .out") == "3 Ada 0"
    assert hook(page, "state") == "game-over"


def test_one_whose_minimum_was_bet_is_told_until_they_bet_again():
    match, (ada, bo) = start_match("table")
    at = sitting(match, bo)
    assert select(at.get(), "#clock")
    rig(at.table, "T T T T T 9")
    bet(match, ada)
    clock.wait(31)
    assert text(at.get(), ".correction") == "Time ran out, so the table bet the minimum for you."
    assert not select(sitting(match, ada).get(), ".correction")

    move(at.table, ada, "stand")
    clock.wait(31)
    assert "bet the minimum and moved for you" in text(at.get(), ".correction")
    assert "minimum" not in text(at.press("deal"), "#felt")


@both_modes
def test_leave_leads_to_the_match_and_keeps_the_hand(mode):
    match, (ada, bo) = start_match(mode)
    at = sitting(match, ada)
    at.deal("T T T T T 9")
    if mode == "table":
        bet(match, bo)
    left = at.form("leave").send()
    assert at.client.get(left["Location"])["Location"] == match.get_absolute_url()
    assert "stand" in offered(at.get())


def test_a_host_who_sits_out_and_a_visitor_watch_with_no_offer_of_a_seat():
    match, (host, *players) = start_match("table", "Host Ada Bo", host_plays=False)
    play_together(match, players)
    for client in (client_of(host), Browser()):
        page = client.get(play_page(match))
        assert texts(page, "#standings .player") == ["Ada", "Bo"]
        assert hook(page, "state") == "waiting"
        assert attributes(page, "#dock .button", "href") == [match.get_absolute_url()]
        assert not select(page, "#sit, [name=name], .balance")

    Browser().post(play_page(match), {"name": "Cy"})
    assert not Player.objects.filter(name="Cy").exists()


def test_nobody_watches_in_duplicate():
    match, (host, _) = start_match(host_plays=False)
    for client in (client_of(host), Browser()):
        assert client.get(play_page(match))["Location"] == match.get_absolute_url()


@both_modes
@pytest.mark.parametrize("who", ["player", "other player", "host", "stranger", "visitor"])
def test_no_address_of_the_table_changes_or_leaks_anything(mode, who):
    match, (host, ada, bo) = start_match(mode, "Host Ada Bo", slug="shoe", host_plays=False)
    table = entry_of(match, ada).table
    rig(table, "2 3 4 5 6 7")
    for player in (ada, bo):
        bet(match, player)
    people = {"player": ada, "other player": bo, "host": host, "stranger": new_player("Cy")}
    client = client_of(people[who]) if who in people else Browser()
    round_ = open_round(table)
    form = {"round": round_.pk, "step": 0, "key": round_.pk, "bet": 5, "count": 1, "coach": "off"}
    form |= {"seat": table.seats.first().pk, "seconds": 60, "close": 1}
    hidden = mode == "duplicate" and who != "player"

    for route in urlpatterns:
        path = f"/tables/{table.pk}/{route.pattern}"
        answers = [client.get(path), client.post(path, form), client.post(path, form, headers=HTMX)]
        for answer in answers:
            assert answer.status_code in (200, 204, 302, 400, 404, 405), path
            assert not any(each in answer.text for each in [match.seed, round_.server_seed, "€"])
            assert not (hidden and "data-card" in answer.text), path
    assert client.get(reverse("table-qr-code", args=[table.pk])).status_code == 404
    assert Round.objects.get(pk=round_.pk).revision == round_.revision
    assert not now(match).ended_at
