import pytest
from django.contrib.admin.models import LogEntry

from tables.models import Player
from tests.admin.helpers import find_jurgen, follow
from tests.books import assert_books_balance, dump
from tests.helpers import balance, play_round
from tests.markup import select, text
from tests.web_client import fill, submit

ADD = "/admin/tables/player/add/"
PASSWORD = {"new_password1": "a long passphrase", "new_password2": "a long passphrase"}


def use_link(browser, page):
    return submit(browser.get(text(page, "#link"), follow=True), "main form", **PASSWORD)


def delete_page(player):
    return f"/admin/tables/player/{player.pk}/delete/"


def test_the_right_to_add_lets_a_player_in_while_sign_up_is_closed(clerk_with, visitor, settings):
    settings.SIGN_UP_OPEN = False
    form = follow(clerk_with("add_player").get("/admin/"), "Add")
    added = submit(form, "form.action", name=" Zoë ")
    player = use_link(visitor, added).wsgi_request.user
    assert player.name == "Zoë"
    assert balance(player) == 100_00
    assert len(select(added, ".breadcrumbs a")) == 1


def test_a_new_player_has_no_older_links(staff):
    assert "Older links" not in text(submit(staff.get(ADD), "form.action", name="Zoë"))


@pytest.mark.parametrize(("name", "said"), [("JÜRGEN", "taken"), ("", "name"), ("x" * 99, "99")])
def test_a_bad_name_is_refused(staff, player, name, said):
    assert said in text(submit(staff.get(ADD), "form.action", name=name), ".errorlist")


def test_adding_counts_once_and_the_first_link_still_works(staff, visitor):
    form = fill(staff.get(ADD), "form.action", name="Zoë")
    first, second = form.send(), form.send()
    assert "/set-password/" in text(second, "#link")
    assert LogEntry.objects.count() == 1
    assert use_link(visitor, first).wsgi_request.user.name == "Zoë"


def test_sending_the_form_again_never_opens_an_account_in_use(clerk_with, visitor):
    form = fill(clerk_with("add_player").get(ADD), "form.action", name="Zoë")
    use_link(visitor, form.send())
    assert "sent before" in text(form.send(follow=True), ".messagelist")


def test_the_right_to_delete_erases_a_player_in_mid_round_once(clerk_with, player):
    play_round(player, moves="")
    page = follow(find_jurgen(clerk_with("delete_player")), "Delete the player")
    form = fill(page, "form.action", sure="on")
    form.send()
    assert text(form.send(follow=True), ".messagelist") == "The player is deleted."
    assert LogEntry.objects.count() == 1
    assert "Jürgen" not in str(dump())
    assert not player.bets.in_play().exists()
    assert_books_balance()


def test_deleting_needs_the_confirmation(staff, player):
    assert "Tick the box" in text(submit(staff.get(delete_page(player)), "form.action"))
    assert Player.objects.get(pk=player.pk).deleted_at is None


def test_nobody_deletes_staff_or_the_last_admin(clerk_with, clerk, staff, boss):
    for client in (clerk_with("delete_player"), staff):
        for target in (clerk, boss):
            page = client.post(delete_page(target), {"sure": "on"}, follow=True)
            assert "Staff cannot be deleted" in text(page, ".messagelist")
    assert not Player.objects.exclude(deleted_at=None).exists()


def test_no_other_right_adds_or_deletes(clerk_with, player):
    assert clerk_with(but="add_player").post(ADD, {"name": "Zoë"}).status_code == 403
    client = clerk_with(but="delete_player")
    assert client.post(delete_page(player), {"sure": "on"}).status_code == 403
