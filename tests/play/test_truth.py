"""Pages say what is so, also after a timeout, a restore or an admin's change."""

import pytest
from django.urls import reverse

from tables.games.services import house_rules as game_services
from tables.models import HouseRules
from tables.play.services import shared_tables, sittings
from tables.play.services.voiding import void_open_rounds
from tests.clock import wait
from tests.conftest import client_of
from tests.helpers import delete_player, play_round, share_token, table_of
from tests.markup import one, rows, select, text
from tests.play.shared_table import deal, gather
from tests.web_client import HTMX, Sitting


@pytest.fixture(autouse=True)
def _everyone_has_a_place(monkeypatch):
    monkeypatch.setattr("tables.history.presenters.leaderboard.FEWEST_ROUNDS", 0)


def board(client):
    return rows(client.get(reverse("leaderboard", args=["casino"])))


def test_the_leaderboard_pays_a_round_that_timed_out(games, visitor):
    deal(*gather())
    wait(600)
    assert [row[-1] for row in board(visitor)] == ["+€10.00"] * 3


def test_the_leaderboard_counts_no_void_round(player, visitor):
    play_round(player, moves="", slug="casino")
    void_open_rounds()
    assert board(visitor) == []


@pytest.mark.parametrize("moves", ["decline surrender", "insure surrender"])
def test_history_and_csv_name_a_surrender(player, owner, moves):
    play_round(player, "T A 6 9", moves, slug="casino")
    assert "Surrendered" in text(owner.get("/history/"), ".history-result")
    assert b",Surrendered," in b"".join(owner.get("/history.csv"))


def test_a_linked_round_names_its_player_and_the_time_zone(player, visitor):
    play_round(player)
    page = visitor.get(reverse("round-link", args=[share_token(player.bets.get())]))
    assert text(page, ".result strong") == "Jürgen wins €10"
    assert "Your" not in text(page, ".result")
    assert "(UTC)" in text(page, "main")


@pytest.mark.parametrize("how", ["closed", "retired"])
def test_a_table_that_takes_no_bets_invites_nobody(games, visitor, other, how):
    table, (ada,) = gather("Ada")
    poll = one(client_of(ada).get(table.get_absolute_url()), "#table")["data-poll"]
    if how == "closed":
        shared_tables.close(table.pk, ada)
    else:
        game_services.retire(table.game)
    pages = [
        each.get(table.get_absolute_url()) for each in (client_of(ada), client_of(other), visitor)
    ]
    for page in [*pages, client_of(ada).get(poll, headers=HTMX)]:
        assert how in text(page, "#table")
        assert "Place your bet" not in text(page)
        assert select(page, "#link, #bet, #sit, [name=name], .invite") == []


def test_a_table_lists_the_rules_as_the_admin_has_changed_them(player, owner):
    game = HouseRules.objects.create(name="Club", slug="club")
    form = Sitting(owner, player, "club").form("deal")
    game.surrender = True
    game_services.save_game(game, ["surrender"])
    answer = form.send(htmx=True)
    assert "surrender" in text(answer, "#rules[hx-swap-oob]")
    assert "Surrender" in text(answer, "#key-legend[hx-swap-oob]")


def test_everyone_is_told_of_a_new_host(games):
    table, (ada, bo, cy) = gather()
    sittings.leave(table.pk, ada)
    assert text(client_of(bo).get(table.get_absolute_url()), ".notice") == "You are now the host."
    assert text(client_of(cy).get(table.get_absolute_url()), ".notice") == "Bo is now the host."


def test_deleting_a_player_who_never_bet_freezes_no_rules(player):
    game = HouseRules.objects.create(name="Club", slug="club")
    table_of(player, "club")
    delete_player(player)
    game.refresh_from_db()
    assert not game.in_use


def test_a_password_is_offered_once_after_ten_rounds(player, owner):
    offered_after = []
    for number in range(1, 13):
        table = play_round(player).table
        if select(owner.get(table.get_absolute_url()), "#password-offer"):
            offered_after.append(number)
    assert offered_after == [10]
