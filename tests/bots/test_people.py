"""Computer players are no people: they have no login, name, money or place in any list."""

from datetime import timedelta

import pytest
from django.contrib.auth import authenticate
from django.utils import timezone

from tables.history.presenters import leaderboard
from tables.models import Account, Bet, Mistake, Player, Progress, Transfer
from tables.play.services.computer_seats import set_computers
from tables.upkeep import pruning
from tests import books
from tests.conftest import client_of
from tests.helpers import balance, delete_player, new_player, set_suspended
from tests.markup import select
from tests.play.shared_table import gather
from tests.shoes import play_at
from tests.upkeep.helpers import audit

from .helpers import finished_and_open, in_mid_round, stand, with_computers


@pytest.fixture
def played(player):
    return finished_and_open(player)[0]


def test_the_bank_and_the_statistics_know_only_the_person(played, player):
    own = played.bets.get(player=player)
    assert Transfer.objects.bank_balance() + balance(player) == 10_000_000_00
    assert Account.objects.values_list("rounds", "staked", "net").get() == (1, 100, own.net)
    assert list(Bet.objects.finished()) == [own]
    assert not Mistake.objects.exclude(bet=own).exists()
    assert not Progress.objects.exclude(player=player).exists()


def test_no_leaderboard_has_them(played, player, monkeypatch):
    monkeypatch.setattr(leaderboard, "FEWEST_ROUNDS", 0)
    monkeypatch.setattr(leaderboard, "FEWEST_MOVES", 0)
    for board in (leaderboard.winnings_board, leaderboard.skill_board):
        assert [row.name for row in board(played.table.game, None, None).rows] == [player.name]


def test_the_players_and_the_admins_pages_leave_them_out(played, owner, staff):
    pages = [owner.get(path) for path in ("/me/", "/history/", "/statement/", "/history.csv")]
    for model in ("player", "account", "bet", "transfer"):
        pages.append(staff.get(f"/admin/tables/{model}/"))
    for page in pages:
        assert page.status_code == 200
        assert not any(name in page.getvalue() for name in (b"Copycat", b"#dealer"))
    for model in ("bet", "player"):
        assert len(select(staff.get(f"/admin/tables/{model}/"), "#result_list tbody tr")) == 2
    computer = Player.computers.first()
    assert staff.get(f"/admin/tables/player/{computer.pk}/change/").status_code == 302


def test_pruning_passes_them_by(played, player):
    assert pruning.idle_players(timezone.now() + timedelta(days=1)) == [player]


def test_they_take_no_name(played, visitor):
    for name in ("Copycat", "By the Book 2", "Nachmacher", "chart"):
        person = new_player(name)
        assert play_at(with_computers(person), person).bets.count() == 7
    assert Player.computers.count() == 6


def test_nobody_logs_in_as_one(played, rf):
    computer = Player.computers.get(name="#dealer-1")
    computer.set_password("a password")
    computer.is_active = True
    computer.save()
    for name in (computer.name, str(computer)):
        assert authenticate(rf.post("/"), username=name, password="a password") is None
    assert client_of(computer).get("/history/").status_code == 302


def test_deleting_a_person_in_mid_round_lets_the_computers_finish(played, player):
    delete_player(player)
    assert not Bet.objects.in_play().exists()
    assert Bet.objects.count() == 14
    assert balance(player) == 0
    assert "No faults" in audit()


def test_a_suspended_persons_round_waits_for_their_return(played, player):
    set_suspended(player, True)
    assert "No faults" in audit()
    set_suspended(player, False)
    stand(played.table, player)
    assert not Bet.objects.in_play().exists()


@pytest.mark.parametrize("remove", [delete_player, lambda player: set_suspended(player, True)])
def test_a_shared_round_ends_when_its_only_person_is_removed(games, remove):
    table, [host] = gather("Ada", "shoe", size=5)
    set_computers(table.pk, host, 4)
    round_ = in_mid_round(table, host)
    remove(host)
    assert round_.bets.played_out().count() == 5
    assert not Bet.objects.in_play().exists()
    books.assert_books_balance()
    assert "No faults" in audit()
