"""Bot accounts: making them, their tokens, and what becomes of them."""

import pytest
from django.utils import timezone

from tables.accounts.services import bots, login_codes, passwords, players
from tables.core.refusals import Code
from tables.history.presenters import leaderboard
from tables.models import Player, SignUp
from tables.upkeep import pruning
from tests import clock
from tests.api.helpers import Api, new_bot
from tests.books import assert_books_balance, dump
from tests.groups.helpers import new_group, new_member
from tests.helpers import delete_player, play_round, set_suspended
from tests.markup import select, text
from tests.web_client import fill

PAGE = "/account/bots/"


def test_a_token_is_shown_once_and_stored_as_a_hash(owner, player):
    form = fill(owner.get(PAGE), "#new-bot", name="Robo")
    token = text(form.send(), "[data-token]")
    assert text(form.send(), "[data-token]") == token
    assert bots.find(token) == player.bots.get()
    assert token not in owner.get(PAGE).text and token[4:] not in str(dump())


def test_a_new_token_ends_the_old_one_and_no_resent_form_brings_that_back(owner, player):
    bot = new_bot(player)
    first, second = (fill(owner.get(PAGE), ".bot form") for _page in range(2))
    tokens = [bot.token, *(text(form.send(), "[data-token]") for form in (first, second))]
    assert "replaced since" in text(first.send())
    assert [bots.find(token) for token in tokens] == [None, None, bot]
    clock.wait(3601)
    assert text(first.send(), "[data-token]") not in tokens


def test_a_player_has_five_bots_with_names_of_their_own(owner, player, other):
    assert "Another player has that name" in text(owner.post(PAGE, {"name": "李明"}))
    for number in range(5):
        new_bot(player, f"Bot {number}")
    assert not select(owner.get(PAGE), "#new-bot")
    assert "You can have 5 bots" in text(owner.post(PAGE, {"name": "Sixth"}), ".errorlist")


def test_bots_follow_the_sign_up_setting(owner, player, settings):
    settings.INVITATION_CODE = "sesame"
    assert "not the invitation code" in text(owner.post(PAGE, {"name": "Robo", "code": "x"}))
    assert SignUp.objects.count() == 1  # The guess has counted.
    assert select(owner.post(PAGE, {"name": "Robo", "code": "sesame"}), "[data-token]")
    settings.SIGN_UP_OPEN = False
    owner.post(PAGE, {"name": "Second", "code": "sesame"})
    assert player.bots.count() == 1


def test_an_operator_switches_them_off(owner, player, settings):
    api, settings.BOTS_ALLOWED = Api(new_bot(player)), False
    assert api.refusal("me") == (403, "bots_off")
    assert "switched off" in text(owner.post(PAGE, {"name": "Second"}))
    assert player.bots.count() == 1 and not select(owner.get("/matches/new/"), "[name=bots]")


def test_a_borrowed_login_gets_no_token(visitor, other):
    ada = new_member(new_group(other), "Ada")
    bot = new_bot(ada)
    visitor.post("/login/code/", {"code": login_codes.give(ada, other, "a form")})
    for path in (PAGE, f"{PAGE}{bot.pk}/token/"):
        assert visitor.post(path, {"name": "Second"}).status_code == 403


def test_a_bot_stays_off_the_leaderboards(player, games, monkeypatch):
    monkeypatch.setattr(leaderboard, "FEWEST_ROUNDS", 1)
    for each in (player, new_bot(player)):
        play_round(each)
    assert [row.name for row in leaderboard.winnings_board(games["classic"], None, None).rows] == [
        "Jürgen"
    ]


def test_a_bot_is_suspended_and_deleted_with_its_owner(player):
    api = Api(bot := new_bot(player))
    play_round(bot, moves="")
    set_suspended(player, True)
    assert api.refusal("me") == (403, "suspended")
    set_suspended(player, False)
    assert api.ask("me")
    delete_player(player)
    assert api.refusal("me") == (401, "wrong_token")
    assert "Robo" not in str(dump()) and not bot.bets.in_play().exists()
    assert_books_balance()


def test_never_without_its_owner(player, boss, staff, refused):
    bot = new_bot(player)
    for act in (
        lambda: players.set_suspended(bot, True, author=boss),
        lambda: players.delete_player(bot),
        lambda: passwords.make_link(bot, author=boss),
    ):
        with refused(Code.BOT_GOES_WITH_OWNER):
            act()
    address = f"/admin/tables/player/{bot.pk}/"
    assert "only with its owner" in text(
        staff.post(f"{address}delete/", {"post": "yes"}, follow=True)
    )
    assert staff.post(f"{address}change/", {"is_staff": "on"}).status_code == 403


@pytest.mark.parametrize("plays", [False, True])
def test_a_bot_is_pruned_with_an_idle_owner_and_its_play_keeps_both(player, plays):
    bot = new_bot(player)
    clock.wait(100 * 86400)
    since = timezone.now()
    if plays:
        play_round(bot)
    idle = pruning.idle_players(since)
    assert idle == ([] if plays else [player])
    pruning.delete_idle_players(idle, since, since)
    assert Player.objects.filter(deleted_at=None).count() == (2 if plays else 0)
