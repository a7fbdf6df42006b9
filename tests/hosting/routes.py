"""Every route of the site, and whom it lets in."""

import re

from django.contrib import admin

LOGIN, DENIED, HIDDEN, IN = "sent to log in", "403", "404", "let in"

# What a visitor, a stranger, and staff with no permission get. A suspended player gets 403.
PUBLIC = (IN, IN, IN)
PLAYERS = (LOGIN, IN, IN)
OWNER = (LOGIN, HIDDEN, HIDDEN)
STAFF = (LOGIN, LOGIN, IN)
PERMITTED = (LOGIN, LOGIN, DENIED)
BOTS = ("401", "401", "401")  # No login opens the API.
NOBODY = (LOGIN, LOGIN, HIDDEN)

ROUTES = {
    "": PUBLIC,
    "play/<slug:slug>/": PUBLIC,
    "sample-hand/": PUBLIC,
    "learn/": PUBLIC,
    "learn/how-to-play/": PUBLIC,
    "learn/how-to-play/<int:number>/": PUBLIC,
    "learn/how-to-play/ready/": PUBLIC,
    "coach/": PUBLIC,
    "friends/": PUBLIC,
    "tools/": PUBLIC,
    "me/": PUBLIC,
    "daily/": PUBLIC,
    "daily/answer/": PLAYERS,
    "own-table/": PUBLIC,
    "calculator/": PUBLIC,
    "planner/": PUBLIC,
    "start-afresh/": PUBLIC,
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
    "tables/<uuid:table_id>/computers/": OWNER,
    "tables/<uuid:table_id>/react/": OWNER,
    "tables/<uuid:table_id>/qr.svg": (HIDDEN, HIDDEN, HIDDEN),
    "tables/<uuid:table_id>/close/": OWNER,
    "tables/<uuid:table_id>/poll/": (HIDDEN, HIDDEN, HIDDEN),
    "tables/<uuid:table_id>/events/": (HIDDEN, HIDDEN, HIDDEN),
    "tables/<uuid:table_id>/pushed/": (HIDDEN, HIDDEN, HIDDEN),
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
    "matches/<uuid:match_id>/readmit/": PLAYERS,
    "matches/<uuid:match_id>/close-joining/": PLAYERS,
    "matches/<uuid:match_id>/end/": PLAYERS,
    "groups/new/": PLAYERS,
    "groups/<slug:link>/": PUBLIC,
    "groups/<slug:link>/leave/": PLAYERS,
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
    "sign-on/": (HIDDEN, HIDDEN, HIDDEN),  # While sign-on is off.
    "login/code/": PUBLIC,
    "logout/": PUBLIC,
    "set-password/<uidb64>/<token>/": PUBLIC,
    "account/": PLAYERS,
    "account/login-code/": PLAYERS,
    "account/bots/": PLAYERS,
    "account/bots/<int:bot_id>/token/": OWNER,
    "tools/bots/": PUBLIC,
    "api/v1/": (HIDDEN, HIDDEN, HIDDEN),
    "api/v1/openapi.json": PUBLIC,
    "api/v1/me": BOTS,
    "api/v1/seats": BOTS,
    "api/v1/seats/<uuidstr:seat_id>": BOTS,
    "api/v1/seats/<uuidstr:seat_id>/bet": BOTS,
    "api/v1/seats/<uuidstr:seat_id>/move": BOTS,
    "account/name/": PLAYERS,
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
    "admin/tables/player/<int:player_id>/identity/": PERMITTED,
}
OF_A_GROUP = (
    *("poll/", "qr.svg", "standings.csv", "members/", "class/", "class.csv", "settings/"),
    *("joining/", "replace-link/", "delete/"),
    *("seasons/<int:number>/end/", "matches/<uuid:match_id>/strike-out/"),
    *(f"members/<int:member_id>/{each}/" for each in ("remove", "readmit", "promote", "demote")),
)
ROUTES |= {f"groups/<slug:link>/{page}": OWNER for page in OF_A_GROUP}
MODELS = "account bet group houserules player transfer"
for model in ("auth/group", *(f"tables/{name}" for name in MODELS.split())):
    ROUTES[f"admin/{model}/"] = ROUTES[f"admin/{model}/add/"] = PERMITTED
    ROUTES[f"admin/{model}/<path:object_id>/"] = STAFF  # Only a redirect to change/.
    for page in ("change", "delete", "history"):
        ROUTES[f"admin/{model}/<path:object_id>/{page}/"] = PERMITTED


def address(route, values):
    for model in admin.site._registry:
        if route.startswith(f"admin/{model._meta.app_label}/{model._meta.model_name}/"):
            values = values | {"object_id": model.objects.last().pk}
    parameter = r"\(\?P<(\w+)>.*?\)|<(?:\w+:)?(\w+)>"
    path = re.sub(parameter, lambda match: str(values[match[1] or match[2]]), route)
    return "/" + re.sub(r"[$^]", "", path)
