import pytest

from tables.models import Player
from tests.helpers import balance, play_round
from tests.markup import links, text
from tests.web_client import fill, submit

from .table_client import hook


@pytest.mark.parametrize("name", ["Jürgen Müller", "O'Brien", "李明", "x" * 30])
def test_a_name_is_enough_to_play(visitor, name):
    page = submit(visitor.get("/"), "#sign-up", name=f"  {name} ")
    assert hook(page, "state") == "betting"
    assert hook(page, "balance") == "10000"
    assert Player.objects.get().name == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "Type a name"),
        ("x" * 31, "at most 30"),
        ("BANK", "is taken"),
        ("JÜRGEN", "is taken"),
        ("Ju\u0308rgen", "is taken"),
        ("#7", "cannot contain “#”"),
        ("a\0", "cannot contain"),
    ],
)
def test_a_bad_name_gets_its_cause_and_opens_no_account(visitor, player, name, cause):
    assert cause in text(submit(visitor.get("/"), "#sign-up", name=name))
    assert Player.objects.count() == 1
    assert "_auth_user_id" not in visitor.session


def test_a_visitor_ends_up_where_they_were_heading(visitor):
    home = visitor.get("/play/17-und-4/", follow=True)
    assert fill(home, "#sign-up", name="Ada").send().url == "/play/17-und-4/"


def test_the_way_on_never_leaves_the_site(visitor):
    assert visitor.post("/", {"name": "Ada", "next": "//example.org/"}).url == "/play/classic/"


def test_a_resent_name_form_leads_to_the_game_and_the_player_stays_who_they_are(visitor):
    form = fill(visitor.get("/"), "#sign-up", name="Ada")
    form.send()
    again = form.send()  # Logging in has replaced the CSRF token.
    assert again.url == "/play/classic/"
    assert balance(Player.objects.get()) == 10000
    assert "Hello, Ada" in text(visitor.get("/"))


def test_the_lobby_points_to_an_open_round_of_ones_own(owner, stranger, player):
    url = play_round(player, moves="").table.get_absolute_url()
    assert url in links(owner.get("/"))
    assert url not in stranger.get("/").text
