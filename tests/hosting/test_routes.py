"""Every route, tried by everyone who has no business with another player's things.

A new route fails here until it has a line in ROUTES.
"""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from tables.matches.services import lifecycle
from tables.models import Player, SiteDetails
from tests.conftest import client_of
from tests.helpers import (
    play_round,
    share_token,
)
from tests.markup import select
from tests.web_client import Browser

LOGIN, DENIED, HIDDEN, IN = "sent to log in", "403", "404", "let in"

# What a visitor, a stranger, and staff with no permission get. A suspended player gets 403.
PUBLIC = (IN, IN, IN)
PLAYERS = (LOGIN, IN, IN)
OWNER = (LOGIN, HIDDEN, HIDDEN)
STAFF = (LOGIN, LOGIN, IN)
PERMITTED = (LOGIN, LOGIN, DENIED)
NOBODY = (LOGIN, LOGIN, HIDDEN)

ROUTES = {
    "": PUBLIC,
    "play/<slug:slug>/": PUBLIC,
    "sample-hand/": PUBLIC,
    "coach/": PUBLIC,
    "daily/": PUBLIC,
    "daily/answer/": PLAYERS,
    "own-table/": PUBLIC,
    "calculator/": PUBLIC,
    "games/<slug:slug>/counting/": PUBLIC,
    "games/<slug:slug>/course/": PUBLIC,
    "games/<slug:slug>/course/<slug:stage>/": PUBLIC,
    "games/<slug:slug>/course/<slug:stage>/questions/": PUBLIC,
    "games/<slug:slug>/course/<slug:stage>/result/": PUBLIC,
    "games/<slug:slug>/": PUBLIC,
    "games/<slug:slug>/train/": PUBLIC,
    "games/<slug:slug>/progress/": PUBLIC,
    "games/<slug:slug>/practice/": PUBLIC,
    "games/<slug:slug>/statistics/": PLAYERS,
    "tables/<uuid:table_id>/": OWNER,
    "tables/<uuid:table_id>/new-game/": OWNER,
    "tables/<uuid:table_id>/leave/": OWNER,
    "tables/<uuid:table_id>/coach/": OWNER,
    "tables/<uuid:table_id>/count/": OWNER,
    "tables/<uuid:table_id>/count/answer/": OWNER,
    "tables/<uuid:table_id>/count/ask/": OWNER,
    "tables/<uuid:table_id>/sit/": OWNER,
    "tables/<uuid:table_id>/host/": OWNER,
    "tables/<uuid:table_id>/move/": OWNER,
    "tables/<uuid:table_id>/bet/": OWNER,
    "tables/<uuid:table_id>/hint/": OWNER,
    "tables/<uuid:table_id>/remove/": OWNER,
    "tables/<uuid:table_id>/turn-time/": OWNER,
    "tables/<uuid:table_id>/react/": OWNER,
    "tables/<uuid:table_id>/qr.svg": (HIDDEN, HIDDEN, HIDDEN),
    "tables/<uuid:table_id>/close/": OWNER,
    "tables/<uuid:table_id>/poll/": (HIDDEN, HIDDEN, HIDDEN),
    "tables/<uuid:table_id>/events/": (HIDDEN, HIDDEN, HIDDEN),
    "tables/new/": PLAYERS,
    "matches/new/": PLAYERS,
    "matches/join/": PUBLIC,
    "matches/<uuid:match_id>/": PUBLIC,
    "matches/<uuid:match_id>/poll/": PUBLIC,
    "matches/<uuid:match_id>/qr.svg": PUBLIC,
    "matches/<uuid:match_id>/play/": PUBLIC,
    "matches/<uuid:match_id>/start/": PLAYERS,
    "matches/<uuid:match_id>/withdraw/": PLAYERS,
    "matches/<uuid:match_id>/remove/": PLAYERS,
    "matches/<uuid:match_id>/close-joining/": PLAYERS,
    "matches/<uuid:match_id>/end/": PLAYERS,
    "games/<slug:slug>/statistics/<int:mistake_id>/": OWNER,
    "games/<slug:slug>/leaderboard/": PUBLIC,
    "games/<slug:slug>/leaderboard/me/": PLAYERS,
    "rounds/<uuid:round_id>/": OWNER,
    "rounds/<uuid:round_id>/record.json": OWNER,
    "rounds/<uuid:round_id>/share/": OWNER,
    "shoes/<uuid:shoe_id>/": OWNER,
    "matches/<uuid:match_id>/record.json": OWNER,
    "shared/<slug:token>/": PUBLIC,
    "shared/<slug:token>/record.json": PUBLIC,
    "legal-notice/": PUBLIC,
    "privacy/": PUBLIC,
    "manifest.webmanifest": PUBLIC,
    "login/": PUBLIC,
    "logout/": PUBLIC,
    "set-password/<uidb64>/<token>/": PUBLIC,
    "account/": PLAYERS,
    "account/password/": PLAYERS,
    "account/preferences/": PLAYERS,
    "account/delete/": PLAYERS,
    "history/": PLAYERS,
    "history/matches/": PLAYERS,
    "matches/<uuid:match_id>/rounds/": OWNER,
    "matches/<uuid:match_id>/comparison/": OWNER,
    "matches/<uuid:match_id>/results.csv": OWNER,
    "matches/<uuid:match_id>/rematch/": PLAYERS,
    "history.csv": PLAYERS,
    "history.json": PLAYERS,
    "statement/": PLAYERS,
    "language/setlang/": PUBLIC,
    "admin/": STAFF,
    "admin/login/": PUBLIC,
    "admin/logout/": PUBLIC,
    "admin/password_change/": STAFF,
    "admin/password_change/done/": STAFF,
    "admin/jsi18n/": STAFF,
    "admin/autocomplete/": PERMITTED,
    "admin/r/<path:content_type_id>/<path:object_id>/": NOBODY,
    "admin/^(?P<app_label>tables|auth)/$": NOBODY,
    "admin/(?P<url>.*)$": NOBODY,
    "admin/tables/sitedetails/": PERMITTED,
    "admin/tables/match/": PERMITTED,
    "admin/tables/match/<uuid:match_id>/end/": PERMITTED,
    "admin/tables/bet/broken/": PERMITTED,
    "admin/tables/bet/broken/<uuid:round_id>/void/": PERMITTED,
    "admin/tables/player/<int:player_id>/adjust/": PERMITTED,
    "admin/tables/player/<int:player_id>/suspend/": PERMITTED,
    "admin/tables/player/<int:player_id>/link/": PERMITTED,
}
MODELS = "auth/group tables/account tables/bet tables/houserules tables/player tables/transfer"
for model in MODELS.split():
    ROUTES[f"admin/{model}/"] = ROUTES[f"admin/{model}/add/"] = PERMITTED
    ROUTES[f"admin/{model}/<path:object_id>/"] = STAFF  # Only a redirect to change/.
    for page in ("change", "delete", "history"):
        ROUTES[f"admin/{model}/<path:object_id>/{page}/"] = PERMITTED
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
    return {
        **{"slug": "classic", "app_label": "tables", "url": "nowhere/", "content_type_id": 0},
        **{"table_id": finished.table_id, "round_id": finished.pk, "player_id": player.pk},
        **{"token": token, "uidb64": "MQ", "object_id": 1, "shoe_id": in_shoe.shoe},
        "mistake_id": player.mistakes.get().pk,
        "stage": "hard",
        "match_id": match.pk,
        "form": {
            **{"round": playing.pk, "step": playing.step, "move": "stand"},
            **{"bet": 5, "coach": "off", "pace": "quick", "seat": 1, "seconds": 30},
            **{"key": finished.pk, "sign": 1, "amount": 5, "reason": "none", "post": "yes"},
        },
    }


def address(route, values):
    for model in admin.site._registry:
        if route.startswith(f"admin/{model._meta.app_label}/{model._meta.model_name}/"):
            values = values | {"object_id": model.objects.last().pk}
    parameter = r"\(\?P<(\w+)>.*?\)|<(?:\w+:)?(\w+)>"
    path = re.sub(parameter, lambda match: str(values[match[1] or match[2]]), route)
    return "/" + re.sub(r"[$^]", "", path)


def inline_code(response):
    """The elements that the content security policy would block."""
    blocked = select(response, "script:not([src], [type='application/json']), style, [style]")
    return blocked + [
        element
        for element in select(response, "*")
        if any(name.startswith("on") for name in element.attrs)
    ]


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
        with CaptureQueriesContext(connection) as queries:
            responses = [client.get(path), client.post(path, values["form"])]
        seen[route] = {outcome(response) for response in responses} - {"405"}
        if IN not in expected[route]:
            assert [query for query in queries if WRITE.match(query["sql"])] == [], route
        for response in responses:
            policy = response["Content-Security-Policy"]
            assert "default-src 'self'" in policy and "unsafe" not in policy, route
            if "html" in response["Content-Type"]:
                assert inline_code(response) == [], route
        if route.endswith("logout/"):
            client = arrive()
    assert seen == expected
