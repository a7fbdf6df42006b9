"""Making a group, and getting into it."""

import pytest

from tables.groups.services import members, settings
from tables.models import Group, Player
from tests.conftest import client_of
from tests.markup import links, one, select, source, text
from tests.web_client import Browser, fill, submit

from .helpers import member_id, new_group


def test_the_form_makes_one_group_and_leads_to_its_link(owner, player):
    form = fill(owner.get("/groups/new/"), "#new-group", name=" <b>7\u00a0b</b> ", kind="class")
    page, again = form.send(follow=True), form.send()
    group = Group.objects.get()
    assert page.redirect_chain[0][0] == again["Location"] == group.get_absolute_url()
    assert text(page, "h1") == "<b>7 b</b>"
    assert text(page, "#group-code").replace(" ", "") == group.code
    assert one(page, "a[data-new-match]")["href"] == f"/matches/new/?group={group.link}"
    assert group.get_absolute_url() in links(owner.get("/friends/"))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"name": " "}, "Type a name"),
        ({"name": "x" * 61}, "this has 61"),
        ({"kind": "x"}, "club or"),
    ],
)
def test_a_bad_form_names_the_cause(owner, typed, words):
    page = owner.post("/groups/new/", {"name": "Ours", "kind": "club"} | typed)
    assert words in text(page, ".errorlist")
    assert not Group.objects.exists()


def test_a_player_leads_only_so_many_groups(player, group, refused, monkeypatch):
    monkeypatch.setattr(settings, "MOST_LED", 1)
    with refused("You can lead 1 groups"):
        new_group(player)


def test_a_visitor_joins_with_a_name_and_is_told_who_sees_what(visitor, group, link, ada):
    page = visitor.get(link)
    assert "Ada" not in source(page) and "Jürgen" not in page.text
    assert "login code" in text(page, "#who-sees") and "course" in text(page, "#who-sees")
    form = fill(page, "#sign-up", name="Cy")
    assert "Welcome to Thursdays" in text(form.send(follow=True))
    assert form.send()["Location"] == link
    assert group.members.get(player__name="Cy").player.made_in_group == group


def test_a_club_says_nothing_of_progress(visitor, other):
    assert "course" not in text(visitor.get(new_group(other).get_absolute_url()), "#who-sees")


def test_an_older_account_joins_with_one_tap_and_stays_its_own(stranger, other, group, link):
    submit(stranger.get(link), "#join")
    assert group.members.get(player=other).player.made_in_group is None


@pytest.mark.parametrize("typed", ["{low}", " {code} ", "See https://a.example{link}members/"])
def test_the_code_or_link_is_read_as_people_type_it(visitor, group, link, typed):
    low = f"{group.code[:4]}-{group.code[4:]}".lower()
    typed = typed.format(low=low, code=group.code, link=link)
    assert visitor.post("/matches/join/", {"code": typed})["Location"] == link


def test_a_wrong_code_or_link_finds_nothing(visitor, group):
    assert "No group has" in text(visitor.post("/matches/join/", {"code": "XXXXXXXX"}))
    for link in (f"{group.pk}-{'0' * 20}", str(group.pk), "9" * 40, "x"):
        page = visitor.post(f"/groups/{link}/", {"name": "Cy"})
        assert page.status_code == 404 and "Thursdays" not in page.text


@pytest.mark.parametrize("setting", [{"SIGN_UP_OPEN": False}, {"INVITATION_CODE": "sesame"}])
def test_the_link_is_no_way_round_the_sites_sign_up(visitor, link, settings, setting):
    for name, value in setting.items():
        setattr(settings, name, value)
    visitor.post(link, {"name": "Cy", "code": "guess"})
    assert not Player.objects.filter(name="Cy").exists()


def test_no_account_is_made_for_a_closed_or_full_group(visitor, owner, link, monkeypatch):
    submit(owner.get(f"{link}settings/"), "#joining")
    assert "no new members" in text(visitor.post(link, {"name": "Cy"}), "#no-place")
    submit(owner.get(f"{link}settings/"), "#joining")
    assert select(visitor.get(link), "#sign-up")
    monkeypatch.setattr(members, "MOST_MEMBERS", 1)
    assert "room for 1 members" in text(visitor.post(link, {"name": "Cy"}), "#no-place")
    assert not Player.objects.filter(name="Cy").exists()


def test_a_replaced_link_still_leads_members_in_and_nobody_else(owner, pupil, group, link):
    form, old_code = fill(owner.get(f"{link}settings/"), "#replacing form"), group.code
    first, again = form.send(), form.send()
    group.refresh_from_db()
    assert first["Location"] == again["Location"] == f"{group.get_absolute_url()}members/"
    assert group.code != old_code
    assert pupil.get(link)["Location"] == group.get_absolute_url() != link
    assert Browser().get(link).status_code == 404


def test_a_member_who_left_can_return_and_a_removed_one_cannot(owner, pupil, group, link, ada):
    leaving = fill(pupil.get(f"{link}members/"), "#leaving form")
    assert leaving.send()["Location"] == leaving.send()["Location"] == "/friends/"
    submit(pupil.get(link), "#join")
    owner.post(f"{link}members/{member_id(group, ada)}/remove/")
    assert "removed" in text(pupil.post(link), "#no-place")
    submit(owner.get(f"{link}members/"), "#removed form")
    assert select(client_of(ada).get(link), "#standings")
