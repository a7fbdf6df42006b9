import pytest

from tables.models import Player
from tests.helpers import balance, play_round

from .table_client import hook, text


@pytest.mark.parametrize("name", ["Jürgen Müller", "O'Brien", "李明", "x" * 30])
def test_a_name_is_enough_to_play(visitor, name):
    page = visitor.post("/", {"name": f"  {name} "}, follow=True)
    assert (hook(page, "state"), hook(page, "balance")) == ("betting", "10000")
    assert Player.objects.get().name == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "Type a name"),
        ("x" * 31, "at most 30"),
        ("BANK", "is taken"),
        ("JÜRGEN", "is taken"),
        ("Ju\u0308rgen", "is taken"),
        ("<b>", "cannot contain “<”"),
        ("a\0", "cannot contain"),
    ],
)
def test_a_bad_name_gets_its_cause_and_opens_no_account(visitor, player, name, cause):
    assert cause in text(visitor.post("/", {"name": name}))
    assert Player.objects.count() == 1
    assert "_auth_user_id" not in visitor.session


def test_a_visitor_ends_up_where_they_were_heading(visitor):
    home = visitor.get("/play/17-und-4/").url
    assert visitor.post(home, {"name": "Ada"}).url == "/play/17-und-4/"


def test_the_way_on_never_leaves_the_site(visitor):
    assert visitor.post("/", {"name": "Ada", "next": "//example.org/"}).url == "/play/classic/"


def test_a_player_who_resends_the_form_stays_who_they_are(owner, player):
    assert owner.post("/", {"name": "Ada"}).status_code == 302
    assert (Player.objects.count(), balance(player)) == (1, 10000)


def test_the_lobby_points_to_an_open_round_of_ones_own(owner, stranger, player):
    url = play_round(player, moves="").table.get_absolute_url()
    assert url in text(owner.get("/"))
    assert url not in text(stranger.get("/"))
