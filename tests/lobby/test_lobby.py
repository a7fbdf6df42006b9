from unittest.mock import call, patch

import pytest

from tables.coach.analysis import analyse
from tables.lobby.presenters.games import warm_edges
from tables.models import HouseRules, Player
from tests.helpers import balance, play_round
from tests.markup import attributes, links, one, select, text, texts
from tests.web_client import fill, hook, submit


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
    assert again.url == "/play/casino/"
    assert balance(Player.objects.get()) == 10000
    assert "Hello, Ada" in text(visitor.get("/"))


def test_the_lobby_points_to_an_open_round_of_ones_own(owner, stranger, player):
    url = play_round(player, moves="").table.get_absolute_url()
    assert url in links(owner.get("/"))
    assert url not in stranger.get("/").text


@pytest.mark.parametrize(("language", "slug"), [("en", "casino"), ("de", "17-und-4")])
def test_enter_means_the_first_main_game(visitor, language, slug):
    page = visitor.get("/", headers={"Accept-Language": language})
    assert fill(page, "#sign-up", name="Ada").send().url == f"/play/{slug}/"


def test_a_form_that_names_no_game_leads_to_classic(visitor):
    assert visitor.post("/", {"name": "Ada"}).url == "/play/classic/"


def test_every_game_is_behind_one_of_the_two_with_a_line_of_its_own(visitor):
    HouseRules.objects.create(name="Club", slug="club", dealer_wins_ties=True)
    blackjack, german = select(visitor.get("/"), ".main-game details")
    slugs = ["casino", "classic", "shoe", "european", "club"]
    assert attributes(blackjack, "[name=game]", "value") == slugs
    assert attributes(german, "[name=game]", "value") == ["17-und-4", "skat"]
    assert len(set(texts(blackjack, "[name=game] small"))) == len(slugs)


@pytest.mark.parametrize("typed", ["", "  ", "Zoë"])
@pytest.mark.parametrize("path", ["/learn/how-to-play/", "/own-table/"])
def test_a_way_on_that_needs_no_name_keeps_a_typed_one(visitor, path, typed):
    button = "#to-how-to-play" if "learn" in path else f".main-game + div [value='{path}']"
    assert fill(visitor.get("/"), button, name=typed).send().url == path
    assert [player.name for player in Player.objects.all()] == typed.split()


def test_a_taken_name_is_explained_on_the_way_to_how_to_play(visitor, player):
    page = submit(visitor.get("/"), "#to-how-to-play", name=player.name)
    assert one(page, "[aria-invalid]")["value"] == player.name
    assert fill(page, "#sign-up", name="Zoë").send().url == "/learn/how-to-play/"


@pytest.mark.parametrize("path", ["/coach/", "/matches/join/"])
def test_the_legacy_buttons_still_need_no_name(visitor, path):
    assert visitor.post("/", {"name": "", "next": path}).url == path


def test_tools_has_each_games_chart_with_its_house_edge(visitor):
    page = visitor.get("/tools/")
    assert links(one(page, "#charts"))[0] == "/games/casino/"
    assert texts(page, "#charts .badge") == ["0.33%", "1.93%", "0.46%", "0.66%", "13.03%", "3.15%"]


def test_an_edge_that_was_worked_out_at_the_start_needs_no_analysis(visitor):
    club = HouseRules.objects.create(name="Club", slug="club", dealer_wins_ties=True)
    warm_edges()
    with patch("tables.coach.values.analyse", wraps=analyse) as asked:
        page = visitor.get("/tools/")
    assert text(page, "[href='/games/club/'] .badge").endswith("%")
    assert call(club.rules) not in asked.call_args_list


def test_a_fault_in_the_coach_keeps_nobody_from_playing(visitor):
    with (
        patch("tables.lobby.presenters.games.expected_return", side_effect=ArithmeticError),
        patch("tables.lobby.views.sample_hand.deal", side_effect=ArithmeticError),
    ):
        page = visitor.get("/")
    assert hook(submit(page, "#sign-up", name="Ada"), "state") == "betting"


def test_a_game_chosen_before_the_name_is_remembered(visitor):
    page = submit(visitor.get("/"), ".primary[value='17-und-4']")
    assert text(page, "#sign-up .lead") == "Up next: 17+4"
    assert one(page, "[autofocus]")["name"] == "name"
    assert fill(page, "#sign-up", name="Ada").send().url == "/play/17-und-4/"


def test_without_classic_a_name_leads_to_another_blackjack_game(visitor):
    HouseRules.objects.filter(slug="classic").update(retired=True)
    assert visitor.post("/", {"name": "Ada"}).url == "/play/casino/"


def test_with_no_game_on_offer_the_page_says_so(visitor):
    HouseRules.objects.update(retired=True)
    assert "No game is on offer" in text(visitor.get("/"))


def test_with_sign_up_closed_a_game_leads_to_the_login(visitor, settings):
    settings.SIGN_UP_OPEN = False
    assert "/play/casino/" in links(visitor.get("/"))
    page = visitor.get("/play/casino/", follow=True)
    assert "/login/?next=/play/casino/" in links(page)


def test_a_returning_player_is_offered_their_last_game(owner, player):
    play_round(player, slug="european")
    assert one(owner.get("/"), "#play-again")["href"] == "/play/european/"


def test_tools_leads_to_other_rules(visitor):
    assert {"/own-table/", "/calculator/"} <= set(links(visitor.get("/tools/")))
