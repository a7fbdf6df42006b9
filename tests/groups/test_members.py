"""Leaders, and what becomes of a group when people go."""

import pytest

from tables.accounts.services import renaming
from tables.core.refusals import Code
from tables.groups.services import members
from tables.models import Group, Member
from tables.upkeep import pruning
from tests import clock
from tests.conftest import client_of
from tests.helpers import delete_player
from tests.markup import select, source, text
from tests.matches.helpers import entry_of, now
from tests.web_client import fill, submit

from .helpers import add, member_id, new_group, new_member, open_in, play_in, start_in


def leaders(group):
    return [member.player.name for member in group.members.leaders()]


def test_leaders_see_a_new_name_and_members_do_not(owner, group, link, ada, bo, other):
    renaming.rename(other, "Li", "before")
    add(group, other)
    renaming.rename(ada, "Teacher", "after")
    assert "“Ada” is now called “Teacher”" in text(owner.get(link), "#renamings")
    roster = text(owner.get(f"{link}members/"), "#members")
    assert "Teacher “Ada” until" in roster and "李明" not in roster
    assert "Ada" not in source(client_of(bo).get(link)) + source(
        client_of(bo).get(f"{link}members/")
    )


def test_a_later_leader_cannot_take_the_group_over(player, group, ada, refused):
    members.promote(group.pk, player, member_id(group, ada))
    with refused(Code.EARLIER_LEADER):
        members.demote(group.pk, ada, member_id(group, player))
    with refused(Code.IS_A_LEADER):
        members.remove(group.pk, ada, member_id(group, player))
    members.demote(group.pk, player, member_id(group, ada))
    assert leaders(group) == ["Jürgen"]


def test_the_last_leader_stays_and_another_takes_their_matches_over(player, group, ada, refused):
    match = open_in(group)
    with refused(Code.LAST_LEADER):
        members.leave(group.pk, player)
    members.promote(group.pk, player, member_id(group, ada))
    members.leave(group.pk, player)
    assert (leaders(group), now(match).host) == (["Ada"], ada)


def test_another_groups_member_is_out_of_reach(player, group, other, refused):
    theirs = new_group(other)
    with refused(Code.NOT_A_MEMBER):
        members.remove(group.pk, player, member_id(theirs, other))


def test_removal_ends_a_match_for_the_member_and_leaving_does_not(player, group, ada, bo):
    running, waiting = start_in(group, [ada, bo]), open_in(group)
    waiting.entries.create(player=ada)
    waiting.entries.create(player=bo)
    members.remove(group.pk, player, member_id(group, ada))
    members.leave(group.pk, bo)
    assert [entry_of(running, each).removed for each in (ada, bo)] == [True, False]
    assert not waiting.entries.exists()
    members.readmit(group.pk, player, member_id(group, ada))
    assert not entry_of(running, ada).removed


@pytest.mark.parametrize(("kind", "after"), [("club", ["Ada"]), ("class", [])])
def test_a_group_outlives_its_leader_but_no_pupil_gets_the_class(player, owner, kind, after):
    group = new_group(player, kind)
    ada, _bo = new_member(group, "Ada"), new_member(group, "Bo")
    play_in(group, {ada: 10})
    assert "You lead Thursdays" in text(owner.get("/account/delete/"), "#led")
    delete_player(player)
    page = client_of(ada).get(group.get_absolute_url())
    assert leaders(group) == after
    assert "Ada" in text(page, "#standings")
    assert ("no leader" in text(page)) == (not after)


def test_a_group_goes_with_its_last_member(player, group):
    delete_player(player)
    assert not Group.objects.exists()


def test_deleting_a_group_ends_its_matches_and_keeps_their_results(owner, group, link, pupil, ada):
    played, running = play_in(group, {ada: 10}), start_in(group, [ada])
    form = fill(owner.get(f"{link}settings/"), "#deleting form")
    assert form.send()["Location"] == form.send()["Location"] == "/friends/"
    assert not Member.objects.exists() and now(running).ended_at
    assert "Ada" in text(pupil.get(played.get_absolute_url()), "#most-chips")


def test_pruning_spares_the_members_of_a_group_that_plays(group, ada, other):
    idle = new_member(new_group(other), "Idle")
    clock.wait(100 * 86400)
    since = open_in(group).opened_at
    assert pruning.idle_players(since) == [idle, other]


def test_an_admin_names_a_leader_renames_and_deletes(staff, group, ada):
    address = f"/admin/tables/group/{group.pk}/"
    page = staff.get(f"{address}change/")
    assert group.key not in page.text and group.code not in page.text
    submit(page, "[name=_save]", name="7b", new_leader=member_id(group, ada))
    assert leaders(group) == ["Jürgen", "Ada"]
    assert "7b" in text(staff.get("/admin/tables/group/"), "#result_list")
    assert select(staff.get(f"{address}delete/"), "[name=post]")
    staff.post(f"{address}delete/", {"post": "yes"})
    assert not Group.objects.exists()
