"""Every route of a group and of its match, as leader, member, former member and stranger."""

import pytest
from django.db import transaction

from tables.groups.services import members
from tests.books import dump
from tests.conftest import client_of
from tests.hosting.routes import OF_A_GROUP, ROUTES, address
from tests.markup import source
from tests.matches.helpers import entry_of
from tests.web_client import Browser

from .helpers import member_id, new_member, play_in, start_in

FOR_MEMBERS = {"poll/", "qr.svg", "standings.csv", "members/"}


@pytest.fixture
def clients(group, player, other):
    left, removed = new_member(group, "Left"), new_member(group, "Removed")
    members.leave(group.pk, left)
    members.remove(group.pk, player, member_id(group, removed))
    people = {"leader": player, "member": new_member(group, "Cy"), "stranger": other}
    people |= {"left": left, "removed": removed}
    return {who: client_of(each) for who, each in people.items()} | {"visitor": Browser()}


def answers(client, path, form=None):
    """To a GET and a POST, and whether they changed anything. That is undone."""
    client.get("/login/")  # The first request saves the session.
    with transaction.atomic():
        before = dump()
        responses = [client.get(path), client.post(path, form)]
        changed = dump() != before
        transaction.set_rollback(True)
    return [each for each in responses if each.status_code != 405], changed


def test_the_groups_own_routes(group, clients, ada, bo, player):
    match = play_in(group, {ada: 10})
    members.promote(group.pk, player, member_id(group, bo))
    for route in OF_A_GROUP:
        target = bo if "demote" in route else ada
        values = {"link": group.link, "member_id": member_id(group, target)}
        values |= {"match_id": match.pk, "number": 1}
        path = address(f"groups/<slug:link>/{route}", values)
        for who, client in clients.items():
            responses, changed = answers(client, path)
            statuses = {response.status_code for response in responses}
            if who == "leader" or (who == "member" and route in FOR_MEMBERS):
                assert statuses <= {200, 302}, (who, route)
            else:
                wanted = {"member": 403, "visitor": 302}.get(who, 404)
                assert (statuses, changed) == ({wanted}, False), (who, route)


def test_only_members_see_names_on_the_groups_page_and_only_leaders_host(group, link, clients, ada):
    play_in(group, {ada: 10})
    sees = {who for who, client in clients.items() if "Ada" in client.get(link).text}
    assert sees == {"leader", "member"}
    form = f"/matches/new/?group={group.link}"
    assert [who for who, client in clients.items() if client.get(form).status_code == 200] == [
        "leader"
    ]


@pytest.mark.parametrize("ended", [False, True])
def test_a_groups_match_shows_nothing_to_outsiders(group, clients, ada, bo, ended):
    match = play_in(group, {ada: 10}) if ended else start_in(group, [ada, bo], mode="table")
    values = {"match_id": match.pk, "table_id": entry_of(match, ada).table_id}
    assert "Ada" in clients["member"].get(match.get_absolute_url()).text
    routes = [
        route
        for route in ROUTES
        if route.startswith("matches/<" if ended else ("matches/<", "tables/<"))
    ]
    for who in ("left", "stranger", "visitor"):
        for route in routes:
            path = address(route, values)
            for response in (clients[who].get(path), clients[who].post(path, {"name": "New"})):
                assert response.status_code not in (200, 500), (who, route)
                assert "Ada" not in source(response) and group.key not in response.text
    assert clients["stranger"].get(f"/tables/{values['table_id']}/pushed/").status_code in (
        403,
        404,
    )
    assert match.entries.count() == (1 if ended else 2)


def test_a_former_member_keeps_their_own_matches_but_not_the_groups_link(group, pupil, ada):
    match = play_in(group, {ada: 10})
    members.leave(group.pk, ada)
    page = pupil.get(match.get_absolute_url())
    assert page.status_code == 200 and group.key not in page.text
