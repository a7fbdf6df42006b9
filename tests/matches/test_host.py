"""What a host can see and undo, and whose a rematch is."""

import pytest

from tables.core.refusals import Code
from tables.matches.presenters import rounds
from tables.matches.services import entries, lifecycle
from tables.models import matches as match_models
from tests.conftest import client_of
from tests.helpers import delete_player, new_player, rig, set_suspended
from tests.markup import links, one, select, source, text, texts
from tests.matches.helpers import (
    bet,
    chips,
    entry_of,
    now,
    open_match,
    play_alone,
    play_together,
    start_match,
)
from tests.matches.test_page import poll
from tests.matches.test_services import refusal
from tests.upkeep.helpers import audit
from tests.web_client import HTMX, fill

pytestmark = pytest.mark.usefixtures("games")

TWELVE_AGAINST_TEN = "T T 2 9 8"  # Standing is a mistake.


def page(match, player, tail=""):
    return client_of(player).get(match.get_absolute_url() + tail)


def remove(match, player):
    entries.remove(match.pk, match.host, entry_of(match, player).pk)


def readmit(match, player):
    entries.readmit(match.pk, match.host, entry_of(match, player).pk)


def news(shown):
    return shown.client.get(one(shown, "[hx-get*=rematch]")["hx-get"], headers=HTMX)


def test_a_removal_is_undone_once_and_its_stood_hand_is_no_mistake():
    match, (ada, bo) = start_match(rounds=2)
    play_alone(match, bo, TWELVE_AGAINST_TEN, moves="")
    remove(match, bo)
    form = fill(page(match, ada), "#readmitting form", entry=entry_of(match, bo).pk)
    form.send()
    assert not select(form.send(follow=True), ".error, #readmitting")
    play_alone(match, bo)
    lifecycle.end(match.pk, ada)
    assert (chips(match, bo), entry_of(match, bo).chips_place) == (1000_00, 1)
    assert not bo.mistakes.exists()
    assert "No faults" in audit()


@pytest.mark.parametrize("started", [False, True])
def test_one_who_was_removed_before_the_start_gets_a_table(started):
    match, (ada, bo) = open_match()
    remove(match, bo)
    if started:
        lifecycle.start(match.pk, ada)
    readmit(match, bo)
    lifecycle.start(match.pk, ada)
    play_alone(now(match), bo)
    assert chips(match, bo) == 1010_00


def test_at_one_table_a_player_gets_their_seat_back():
    match, (ada, bo, cy) = start_match("table", "Ada Bo Cy")
    remove(match, cy)
    play_together(match, [ada, bo])
    rig(entry_of(match, ada).table, "T T T T T 9", "\n")
    bet(match, ada)
    readmit(match, cy)
    assert "No faults" in audit()
    assert bet(match, bo).betting  # The deal waits for Cy.
    bet(match, cy)
    assert match.bets.filter(round__number=2).count() == 3


def test_letting_back_in_is_refused_with_its_reason(monkeypatch):
    match, (ada, bo, cy, di) = open_match("table", "Ada Bo Cy Di")
    remove(match, bo)
    set_suspended(cy, True)
    assert refusal(entries.readmit, match.pk, di, entry_of(match, bo).pk) is Code.HOST_ONLY
    assert refusal(readmit, match, cy) is Code.ACCOUNT_CLOSED
    with monkeypatch.context() as patch:
        patch.setattr(match_models.Match, "places", 2)
        assert refusal(readmit, match, bo) is Code.MATCH_FULL
    lifecycle.start(match.pk, ada)
    assert not select(page(match, ada), "#readmitting")
    assert refusal(readmit, match, bo) is Code.MATCH_STARTED
    lifecycle.end(match.pk, ada)
    assert refusal(readmit, match, bo) is Code.MATCH_OVER


def test_only_the_host_can_tell_removed_deleted_and_unfinished_apart(visitor):
    match, players = start_match(names="Ada Rude Cy Di", rounds=2)
    ada, rude, cy, _di = players
    for player in [*players, ada]:
        play_alone(match, player)
    remove(match, rude)
    delete_player(cy)
    entries.join(match.pk, cy := new_player("Cy"))
    assert text(page(match, ada), "#deleted") == "Deleted player, 1 round"
    assert not select(page(match, cy), "#deleted, #readmitting")
    play_alone(match, cy)
    lifecycle.end(match.pk, ada)

    assert "Rude" not in source(visitor.get(f"{match.get_absolute_url()}?all"))
    assert "Rude" not in source(page(match, cy, "rounds/")) + source(
        page(match, ada, "comparison/")
    )
    assert "Rude" not in text(page(match, ada), "#standings")
    assert "Rude removed" in text(page(match, ada), "details #player-details")
    assert text(page(match, ada), "#deleted") == "Deleted player, 1 round"
    cells = [line.split(",") for line in page(match, ada, "results.csv").text.splitlines()[1:]]
    assert {row[0]: row[-1] for row in cells} == {
        "Ada": "finished",
        "Cy": "not finished",
        "Di": "not finished",
        "Rude": "removed",
        "Deleted player": "account deleted",
    }


def test_the_host_opens_every_name_and_each_players_rounds(monkeypatch):
    monkeypatch.setattr(rounds, "LINES", 1)
    match, (ada, *pupils) = start_match(names="Ada Zoe Ärne Bo Cy Di")
    for pupil in pupils:
        play_alone(match, pupil, TWELVE_AGAINST_TEN, "hit stand" if pupil.name != "Di" else "stand")
    address = f"rounds/?player={pupils[-1].pk}"
    assert page(match, ada, address).status_code == 403
    lifecycle.end(match.pk, ada)
    comparison = page(match, ada, "comparison/")
    assert texts(comparison, ".lines-of-play details a") == ["Ärne", "Bo", "Cy", "Zoe", "Di"]
    assert match.get_absolute_url() + address in links(comparison)
    theirs = page(match, ada, address)
    assert text(theirs, "h1") == "Rounds of Di"
    assert "Hard 12 against 10" in text(theirs, ".match-mistake")
    assert not select(theirs, ".match-round a")  # Those pages are the player's own.
    assert page(match, pupils[0], address).status_code == 404
    for bad in ("", "x", "9" * 30, new_player("Stranger").pk):
        assert page(match, ada, f"rounds/?player={bad}").status_code == 404


def test_the_rematch_of_a_duplicate_match_belongs_to_its_host():
    match, (ada, zoe, _arne, bo, cy) = start_match(names="Ada Zoe Ärne Bo Cy")
    remove(match, cy)
    lifecycle.end(match.pk, ada)
    rematch = entries.rematch(match.pk, bo)
    assert refusal(lifecycle.start, rematch.pk, bo) is Code.HOST_ONLY
    assert text(page(rematch, ada), "#missing") == "Still missing from last time: Ärne, Zoe"

    shown = page(match, zoe)
    assert "with Ada as its host" in text(shown, "#rematch")
    lifecycle.start(rematch.pk, ada)
    assert text(news(shown), ".message") == "The rematch has started."
    assert not select(news(shown), "form, [hx-get]")


def test_a_rematch_without_its_host_goes_to_whoever_taps(monkeypatch):
    match, (ada, bo) = start_match()
    lifecycle.end(match.pk, ada)
    with monkeypatch.context() as patch:
        patch.setattr(lifecycle, "MOST_OPEN", 0)
        assert refusal(entries.rematch, match.pk, bo) is Code.HOST_HAS_TOO_MANY_MATCHES
    delete_player(ada)
    assert entries.rematch(match.pk, bo).host == bo


def test_open_pages_learn_that_the_earlier_host_has_taken_a_rematch_over():
    match, (ada, bo, cy) = start_match("table", "Ada Bo Cy")
    lifecycle.end(match.pk, ada)
    rematch = entries.rematch(match.pk, bo)
    result, waiting = page(match, cy), page(rematch, bo)
    entries.rematch(match.pk, ada)
    assert "with Ada as its host" in text(news(result), ".message")
    assert text(poll(waiting), "#match-heading[hx-swap-oob]") == "Match with Ada"
