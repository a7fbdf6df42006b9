"""A form that was opened before another change was saved."""

import pytest
from django.contrib.auth.models import Group, Permission

from tables.models import HouseRules, Player, SiteDetails
from tests.markup import select, text
from tests.web_client import fill, submit

SAVE = "[name=_save]"
DETAILS = "/admin/tables/sitedetails/"
REFUSED = "Nothing was saved"


def change(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/"


def right(codename):
    return Permission.objects.get(codename=codename).pk


def test_a_retired_game_stays_retired_and_the_typed_limit_is_kept(staff, games):
    game = HouseRules.objects.filter(slug="classic")
    earlier = fill(staff.get(change(game.get())), SAVE, max_bet="77")
    submit(staff.get(change(game.get())), SAVE, retired="on", min_bet="2,50")
    page = earlier.send()
    assert REFUSED in text(page)
    assert "newer value" in text(page, ".field-retired")
    assert game.values_list("retired", "max_bet").get() == (True, 500_00)
    submit(page, SAVE)
    assert game.values_list("retired", "min_bet", "max_bet").get() == (True, 2_50, 77_00)


def test_staff_status_is_not_given_back(staff, clerk):
    earlier = fill(staff.get(change(clerk)), SAVE, user_permissions=right("view_bet"))
    Player.objects.filter(pk=clerk.pk).update(is_staff=False)
    page = earlier.send()
    assert REFUSED in text(page)
    assert not clerk.user_permissions.exists()
    submit(page, SAVE)
    assert not Player.objects.get(pk=clerk.pk).is_staff
    assert clerk.user_permissions.get().codename == "view_bet"


def test_a_group_keeps_its_newer_rights(staff):
    group = Group.objects.create(name="Referees")
    group.permissions.set([right("add_transfer")])
    earlier = fill(staff.get(change(group)), SAVE, name="Umpires")
    group.permissions.set([right("view_bet"), right("view_match")])
    page = earlier.send()
    assert REFUSED in text(page)
    submit(page, SAVE)
    assert Group.objects.get().name == "Umpires"
    assert {each.codename for each in group.permissions.all()} == {"view_bet", "view_match"}


def test_a_newer_privacy_text_is_not_replaced_by_the_old_one(staff):
    SiteDetails.objects.create(privacy="Old\ntext")
    earlier = fill(staff.get(DETAILS), "form.action", name="Club", privacy="Old\r\ntext")
    SiteDetails.objects.update(privacy="New")
    page = earlier.send()
    assert REFUSED in text(page)
    submit(page, "form.action")
    assert SiteDetails.objects.values_list("name", "privacy").get() == ("Club", "New")


def test_a_field_that_both_changed_keeps_what_was_typed_and_can_be_saved_then(staff):
    earlier = fill(staff.get(DETAILS), "form.action", privacy="Mine")
    submit(staff.get(DETAILS), "form.action", privacy="Theirs")
    for page in (earlier.send(), earlier.send()):  # A double tap is no consent.
        assert "saving again replaces" in text(page)
    assert SiteDetails.objects.get().privacy == "Theirs"
    submit(page, "form.action")
    assert SiteDetails.objects.get().privacy == "Mine"


def test_a_form_sent_twice_is_no_conflict(staff, games, player):
    group = Group.objects.create(name="Referees")
    rights = [right("view_match"), right("view_bet")]
    for form in [
        fill(staff.get(change(games["classic"])), SAVE, max_bet="77 €", retired="on"),
        fill(staff.get(change(player)), SAVE, is_staff="on", groups=group.pk),
        fill(staff.get(change(group)), SAVE, name=" Umpires ", permissions=rights),
        fill(staff.get(DETAILS), "form.action", name=" Our  club", privacy="a\r\nb "),
    ]:
        assert [form.send().status_code, form.send().status_code] == [302, 302]


def test_a_mistake_in_another_field_does_not_hide_the_conflict(staff):
    earlier = fill(staff.get(DETAILS), "form.action", name="x" * 41)
    SiteDetails.objects.create(privacy="New")
    submit(earlier.send(), "form.action", name="Club")
    assert SiteDetails.objects.values_list("name", "privacy").get() == ("Club", "New")


@pytest.mark.parametrize("hidden", [{}, {"opened_with": "\0&=%ff&" * 2000}])
def test_a_script_needs_no_hidden_field(staff, hidden):
    SiteDetails.objects.create(privacy="Old")
    assert staff.post(DETAILS, {"privacy": "New"} | hidden).status_code == 302
    assert SiteDetails.objects.get().privacy == "New"


def test_a_form_that_adds_has_nothing_to_compare(staff, games):
    assert select(staff.get("/admin/tables/houserules/add/"), "[name=opened_with]") == []
