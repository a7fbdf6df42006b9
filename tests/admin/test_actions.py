import uuid

import pytest
from django.contrib.admin.models import LogEntry

from tables.models import Player, Transfer
from tests.helpers import (
    balance,
    delete_player,
)
from tests.markup import text
from tests.web_client import fill


def url(player, action):
    return f"/admin/tables/player/{player.pk}/{action}/"


def booking(**changes):
    return {"sign": 1, "amount": "7,50", "reason": "Prize", "key": uuid.uuid4().hex} | changes


def active(player):
    return Player.objects.get(pk=player.pk).is_active


def log():
    return list(LogEntry.objects.order_by("pk").values_list("change_message", flat=True))


@pytest.mark.parametrize(
    ("sign", "after", "entry"), [(1, 107_50, "Credited €7.50."), (-1, 92_50, "Debited €7.50.")]
)
def test_a_resent_booking_counts_once(staff, boss, player, sign, after, entry):
    page = staff.get(url(player, "adjust"))
    form = fill(page, "form.action", sign=sign, amount="7,50", reason="Prize")
    form.send()
    assert "No more money moved" in text(form.send(follow=True))
    assert balance(player) == after
    assert log() == [entry]
    assert Transfer.objects.filter(author=boss, reason="Prize").count() == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sign": -1, "amount": "100.01"}, "the balance is only €100.00"),
        ({"amount": "-5"}, "cannot be negative"),
        ({"amount": "1000000.01"}, "At most €1,000,000"),
        ({"reason": " "}, "required"),
        ({"reason": "a\0b"}, "Null characters"),
        ({"sign": 2}, "valid choice"),
        ({"key": "x"}, "valid UUID"),
    ],
)
def test_a_bad_booking_names_the_cause(staff, player, changes, message):
    assert message in text(staff.post(url(player, "adjust"), booking(**changes)))
    assert (balance(player), log()) == (100_00, [])


@pytest.mark.parametrize(
    ("action", "right"),
    [("adjust", "add_transfer"), ("suspend", "change_player"), ("link", "change_player")],
)
def test_an_action_needs_a_post_and_its_permission(clerk_with, owner, player, action, right):
    assert "/admin/login/" in owner.post(url(player, action), booking()).url
    assert clerk_with(but=right).post(url(player, action), booking()).status_code == 403
    clerk_with(right).get(url(player, action), booking())
    assert log() == []
    assert clerk_with(right).post(url(player, action), booking(), follow=True).status_code == 200
    assert len(log()) == 1


@pytest.mark.parametrize("action", ["adjust", "suspend", "link"])
def test_no_action_reaches_a_deleted_or_unknown_player(staff, player, action):
    delete_player(player)
    staff.post(url(player, action), booking())
    assert (balance(player), log()) == (0, [])
    assert staff.post(f"/admin/tables/player/{10**30}/{action}/").status_code == 404


def test_a_resent_suspension_does_not_undo_itself(staff, player):
    for data, expected in [({}, False), ({}, False), ({"lift": ""}, True), ({"lift": ""}, True)]:
        staff.post(url(player, "suspend"), data)
        assert active(player) is expected
    assert log() == ["Suspended.", "Suspension lifted."]


def test_no_one_suspends_themselves(staff, boss):
    assert "cannot suspend yourself" in text(staff.post(url(boss, "suspend"), follow=True))
    assert active(boss)


def test_only_a_superuser_suspends_staff(clerk_with, clerk, staff, boss):
    assert clerk_with(but="").post(url(boss, "suspend")).status_code == 403
    staff.post(url(clerk, "suspend"))
    assert (active(boss), active(clerk)) == (True, False)


def test_a_link_opens_the_password_form_and_is_not_logged(staff, visitor, player):
    link = text(staff.post(url(player, "link")), "#link")
    assert visitor.get(link).url.endswith("/set-password/")
    assert log() == ["Set-password link made."]


def test_only_a_superuser_makes_a_link_for_staff(clerk_with, boss):
    response = clerk_with(but="").post(url(boss, "link"), follow=True)
    assert "Only a superuser" in text(response)
    assert "/set-password/" not in response.text


def test_a_deleted_name_is_in_no_log_row(staff, player):
    staff.post(url(player, "adjust"), booking(reason="For Jürgen"))
    staff.post(url(player, "link"))
    staff.post(url(player, "suspend"))
    staff.post(url(player, "change"), {"is_staff": "on"})
    assert len(log()) == 4
    delete_player(player)
    assert "Jürgen" not in str(list(LogEntry.objects.values()))
