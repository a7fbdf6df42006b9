"""Every route, tried by everyone who has no business with another player's things.

A new route fails here until it has a line in routes.py.
"""

import re
from contextlib import contextmanager

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.urls import get_resolver

from tables.groups.services.settings import set_joining
from tables.matches.services import lifecycle
from tables.models import Player, SiteDetails
from tests.api.helpers import new_bot
from tests.conftest import client_of
from tests.groups.helpers import new_group
from tests.helpers import (
    play_round,
    share_token,
)
from tests.markup import select
from tests.web_client import Browser

from .routes import DENIED, IN, LOGIN, ROUTES, address

OPEN_TO_THE_SUSPENDED = {"logout/", "language/setlang/", "legal-notice/", "privacy/"}
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(tables|auth)_')


def all_routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from (
            all_routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]
        )


def test_every_route_has_an_expectation():
    assert set(all_routes(get_resolver().url_patterns)) == set(ROUTES)


@pytest.fixture
def values(player):
    """What the routes' parameters and forms are filled with: the player's own, real things."""
    finished = play_round(player)
    token = share_token(player.bets.get())
    in_shoe = play_round(player, slug="shoe")
    play_round(player, "T T 2 9")  # Standing on 12 is a mistake.
    playing = play_round(player, moves="")
    match = lifecycle.open_match(player, playing.table.game_id, mode="duplicate", rounds=5)
    Group.objects.create(name="Helpers")
    SiteDetails.objects.create(legal_notice="Ours", privacy="Yours")
    group = new_group(player, "class")
    set_joining(group.pk, player, is_open=False)  # Or the walk would join it.
    return {
        **{"link": group.link, "member_id": group.members.get().pk},
        **{"slug": "classic", "app_label": "tables", "url": "nowhere/", "content_type_id": 0},
        **{"table_id": finished.table_id, "round_id": finished.pk, "player_id": player.pk},
        **{"token": token, "uidb64": "MQ", "object_id": 1, "shoe_id": in_shoe.shoe},
        "mistake_id": player.mistakes.get().pk,
        "stage": "hard",
        "bot_id": new_bot(player).pk,
        "seat_id": finished.table_id,
        "number": 1,
        "match_id": match.pk,
        "form": {
            **{"round": playing.pk, "step": playing.step, "move": "stand"},
            **{"bet": 5, "coach": "off", "pace": "quick", "seat": 1, "seconds": 30},
            **{"key": finished.pk, "sign": 1, "amount": 5, "reason": "none", "post": "yes"},
        },
    }


def inline_code(response):
    """The elements that the content security policy would block."""
    blocked = select(response, "script:not([src], [type='application/json']), style, [style]")
    return blocked + [
        element
        for element in select(response, "*")
        if any(name.startswith("on") for name in element.attrs)
    ]


@contextmanager
def noting_writes():
    writes = []

    def note(execute, sql, *arguments):
        if WRITE.match(sql):
            writes.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        yield writes


def outcome(response):
    if response.status_code == 302 and "login/?next=" in response["Location"]:
        return LOGIN
    return IN if response.status_code in (200, 302) else str(response.status_code)


@pytest.mark.parametrize("who", ["visitor", "stranger", "staff", "suspended"])
def test_each_route_lets_in_only_whom_it_should(values, player, other, who):
    Player.objects.filter(pk=other.pk).update(is_staff=who == "staff")
    if who == "suspended":  # Even the owner, and even as a superuser.
        Player.objects.filter(pk=player.pk).update(
            is_active=False, is_staff=True, is_superuser=True
        )

    def arrive():
        return Browser() if who == "visitor" else client_of(player if who == "suspended" else other)

    client = arrive()
    expected, seen = {}, {}
    for route, rule in ROUTES.items():
        if who == "suspended":
            expected[route] = {IN if route in OPEN_TO_THE_SUSPENDED else DENIED}
        else:
            expected[route] = {rule[["visitor", "stranger", "staff"].index(who)]}
        path = address(route, values)
        with noting_writes() as writes:
            responses = [client.get(path), client.post(path, values["form"])]
        seen[route] = {outcome(response) for response in responses} - {"405"}
        if IN not in expected[route]:
            assert writes == [], route
        for response in responses:
            policy = response["Content-Security-Policy"]
            assert "default-src 'self'" in policy and "unsafe" not in policy, route
            if "html" in response["Content-Type"]:
                assert inline_code(response) == [], route
        if route.endswith("logout/"):
            client = arrive()
    assert seen == expected
