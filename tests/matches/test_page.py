"""A match's page before its end: joining, the host's controls, and the board."""

import pytest

from tables.accounts.services import players
from tables.matches.services import entries, lifecycle
from tables.models import Match, Player
from tables.models import matches as match_models
from tests import clock
from tests.conftest import client_of
from tests.markup import links, one, select, text, texts
from tests.matches.helpers import entry_of, now, open_match, play_alone, play_together, start_match
from tests.web_client import HTMX, fill, submit

pytestmark = pytest.mark.usefixtures("games")


def page_of(match, player):
    return client_of(player).get(match.get_absolute_url())


def poll(page):
    on_show = {field["name"]: field["value"] for field in select(page, "#on-show input")}
    return page.client.get(one(page, "[hx-get]")["hx-get"], on_show, headers=HTMX)


def path(page):
    return page.wsgi_request.path


def test_a_visitor_joins_with_a_name_even_if_it_is_sent_twice(visitor):
    match, _players = open_match(names="Ada")
    form = fill(visitor.get(match.get_absolute_url()), "#sign-up", name="<b>Cy</b>")
    form.send()
    page = form.send(follow=True)
    assert texts(page, ".arrivals li") == ["<b>Cy</b>", "Ada"]
    assert "You are in" in text(page, "#own-part")


def test_a_taken_name_is_named_at_the_field(visitor):
    match, _players = open_match(names="Ada")
    page = submit(visitor.get(match.get_absolute_url()), "#sign-up", name="ada")
    assert "taken" in text(page, "#id_name_error")


def test_a_player_joins_with_one_tap_and_can_leave(player):
    match, _players = open_match(names="Ada")
    page = submit(page_of(match, player), "[name=join]")
    assert texts(page, ".arrivals li") == ["Jürgen", "Ada"]
    assert texts(submit(page, "#withdraw"), ".arrivals li") == ["Ada"]


def test_a_full_match_says_so_and_makes_no_account(visitor, monkeypatch):
    monkeypatch.setattr(match_models, "MOST_IN_DUPLICATE", 2)
    match, _players = open_match()
    page = visitor.post(match.get_absolute_url(), {"name": "Cy"})
    assert "full" in text(page, "#no-place")
    assert Player.objects.count() == 2


def test_the_invitation_has_the_link_the_qr_code_and_the_code():
    match, (host, _bo) = open_match()
    page = page_of(match, host)
    assert one(page, "#link")["value"] == f"http://testserver{match.get_absolute_url()}"
    assert page.client.get(one(page, "[data-qr]")["src"])["Content-Type"] == "image/svg+xml"
    assert text(page, "#match-code").replace(" ", "") == match.code
    assert text(page, "#match-commitment") == match.commitment
    assert "€" not in text(page)


def test_a_poll_is_empty_until_someone_arrives(player, django_assert_max_num_queries):
    match, (host, bo) = open_match()
    page = page_of(match, host)
    guests_page = page_of(match, bo)
    with django_assert_max_num_queries(4):  # The session, the viewer, the match and its entries.
        assert poll(guests_page).status_code == 204
    with django_assert_max_num_queries(7):  # The host also sees whom to let in or help.
        assert poll(page).status_code == 204
    entries.join(match.pk, player)
    assert texts(poll(page), ".arrivals li") == ["Jürgen", "Bo", "Ada"]
    Match.objects.update(name="Friday")
    assert texts(poll(page), "h1") == ["Friday"]


@pytest.mark.parametrize("mode", ["table", "duplicate"])
def test_start_takes_the_players_to_their_table_and_no_one_else(mode, visitor):
    match, (host, bo) = open_match(mode)
    waiting, watching = page_of(match, bo), visitor.get(match.get_absolute_url())
    play = f"{match.get_absolute_url()}play/"
    assert path(submit(page_of(match, host), "[name=start]")) == play
    assert poll(waiting)["HX-Redirect"] == play
    assert texts(poll(watching), "#board li span") == ["Ada", "Bo"]
    assert poll(page_of(match, bo)).status_code == 204  # Whoever opens the board may stay.


def test_the_first_good_client_seed_counts():
    match, (host, _bo) = open_match()
    start = fill(page_of(match, host), "[name=start]")
    assert "one line" in text(start.tampered(client_seed="a\nb").send(follow=True), ".error")
    start.tampered(client_seed="first").send()
    start.tampered(client_seed="second").send()
    assert now(match).client_seed == "first"


def test_one_table_needs_two_players():
    match, (host,) = open_match("table", names="Ada")
    assert "at least two" in text(submit(page_of(match, host), "[name=start]"), ".error")


def test_the_host_sits_out_and_stays_with_the_board():
    match, (host, _bo) = open_match()
    page = submit(page_of(match, host), "#sit-out")
    page = submit(page, "[name=start]")
    assert texts(page, "#board li") == ["Bo 0"]
    assert path(submit(page, "#play-too")).endswith("/play/")


def test_a_removed_player_is_told_once_and_stays_out():
    match, (host, bo) = open_match()
    waiting = page_of(match, bo)
    assert "Choose the player" in text(submit(page_of(match, host), "#removing form"), ".error")
    submit(page_of(match, host), "#removing form", entry=entry_of(match, bo).pk)
    assert "removed" in text(poll(waiting), "#no-place")
    page = waiting.client.post(match.get_absolute_url(), follow=True)
    assert texts(page, ".message") == ["You have been removed from this match."]


@pytest.mark.parametrize("action", ["start", "remove", "close-joining", "end"])
def test_only_the_host_has_the_controls(action):
    match, (_ada, bo, cy) = open_match(names="Ada Bo Cy")
    data = {"entry": entry_of(match, cy).pk}
    page = client_of(bo).post(f"{match.get_absolute_url()}{action}/", data, follow=True)
    assert text(page, ".error") == "Only the host can do that."
    assert not select(page, "#host-controls, [name=start]")


def test_a_latecomer_goes_straight_to_play_until_joining_is_closed(visitor, player):
    match, (host, _bo) = start_match()
    page = submit(visitor.get(match.get_absolute_url()), "#sign-up", name="Cy")
    assert path(page).endswith("/play/")
    assert not select(submit(page_of(match, host), "#closing form"), "#match-code")
    assert "no more players" in text(page_of(match, player), "#no-place")


def test_the_page_of_a_match_at_one_table_has_the_standings():
    match, (ada, bo) = start_match("table")
    play_together(match, [ada, bo], [1000, 2000])
    page = page_of(match, ada)
    assert texts(page, "#board li") == ["1. Bo 1,020", "2. Ada 1,010"]
    assert "1 of 5" in text(page, "#board header")


def test_the_standings_and_the_podium_wait_for_the_dealers_cards(visitor):
    match, players = start_match("table", rounds=2)
    projector = visitor.get(match.get_absolute_url())
    clock.wait(0, tick=False)
    play_together(match, players)
    assert poll(projector).status_code == 204
    clock.wait(5, tick=False)
    assert "1 of 2" in text(poll(projector), "#board header")
    play_together(match, players)
    assert poll(projector).status_code == 204
    clock.wait(5)
    assert poll(projector)["HX-Redirect"] == match.get_absolute_url()


def test_the_board_keeps_the_row_of_a_deleted_player_who_had_finished():
    match, (ada, bo) = start_match(rounds=1)
    play_alone(match, bo)
    players.delete_player(bo)
    assert set(texts(page_of(match, ada), "#board li")) == {"Ada 0", "Deleted player 1"}


def test_the_board_looks_the_same_for_a_broke_player_and_a_rich_one():
    match, (host, bo, cy) = start_match(names="Ada Bo Cy", starting_balance=1000)
    play_alone(match, bo, "T T 2 9", "stand", amount=1000)
    play_alone(match, cy, "T T 2 9", "stand", amount=100)
    assert entry_of(match, bo).finished
    page = page_of(match, host)
    assert texts(page, "#board li") == ["Ada 0", "Bo 1", "Cy 1"]
    assert "0 of 3" in text(page, "#board header")
    _own, broke, rich = select(page, "#board li")
    assert broke["class"] == rich["class"]


@pytest.mark.parametrize("how", ["host", "deadline"])
def test_the_board_turns_into_the_result(how):
    match, (host, bo) = start_match(hours=1)
    board = page_of(match, bo)
    if how == "host":
        submit(page_of(match, host), "#ending form")
    else:
        clock.wait(3601)
    assert "no winner" in text(board.client.get(poll(board)["HX-Redirect"]), "h1")


def test_the_host_calls_it_off():
    match, (host, _bo) = open_match()
    assert "called off" in text(submit(page_of(match, host), "#ending form"), "h1")


def test_the_front_page_lists_open_matches_and_keeps_chips_apart():
    match, (host, bo) = open_match()
    client = client_of(bo)
    assert "waiting for the start" in text(client.get("/"), "#waiting")
    lifecycle.start(match.pk, host)
    play_alone(match, bo, moves="")
    page = client.get("/")
    assert links(one(page, "#waiting")) == [f"{match.get_absolute_url()}play/"]
    assert "round 1 of 5" in text(page, "#waiting")
    assert "Finish your round" not in text(page)
    assert "€100.00" in text(page, ".lead")
    clock.wait(25 * 3600)
    assert not select(client.get("/"), "#waiting")
