"""A bot at its own table, and the API's errors."""

import pytest

from tables.api import access
from tables.bots.view import from_json
from tables.engine import PRESETS, Card
from tests import clock
from tests.books import assert_books_balance
from tests.helpers import rig, set_balance, table_of
from tests.web_client import Browser

from .helpers import Api, new_bot


@pytest.fixture
def seat(api, bot):
    rig(table_of(bot, "casino"), "TS 9H 6D 8C 4S")
    return api.ask("seats", game="casino")


def test_a_round_is_bet_played_and_paid(api, seat):
    assert api.ask("me") == {"name": "Robo", "owner": "Jürgen", "balance": 100_00}
    assert (seat["state"], seat["view"]["cards"], seat["view"]["upcard"]) == ("betting", [], None)
    seat = api.bet(seat)
    view = from_json(seat["view"])
    assert (seat["state"], view.total, view.upcard, view.rules) == (
        "playing",
        16,
        Card("9", "H"),
        PRESETS["casino"],
    )
    assert view.moves == ("hit", "stand", "double", "surrender") and "8C" not in str(seat)
    assert api.ask(f"seats/{seat['id']}") == api.ask("seats", game=" Casino") == seat
    seat = api.move(api.move(seat, "hit"), "stand")
    assert seat["last_round"] == {"net": 500, "hands": [["TS", "6D", "4S"]], "dealer": ["9H", "8C"]}
    assert (seat["state"], seat["rounds_done"], seat["view"]["balance"]) == ("betting", 1, 105_00)
    assert_books_balance()


def test_a_bet_or_move_that_comes_again_counts_once(api, seat):
    playing, address = api.bet(seat), f"seats/{seat['id']}"
    assert api.refusal(f"{address}/bet", round=seat["round"], amount=500) == (409, "stale")
    after = api.move(playing, "hit")
    assert api.refusal(f"{address}/move", round=seat["round"], step=0, move="hit") == (409, "stale")
    assert api.ask(address) == after


def test_a_broke_bot_starts_a_new_game_by_sitting_down_again(api, bot, seat):
    set_balance(bot, 50)
    assert api.ask(f"seats/{seat['id']}")["state"] == "game-over"
    assert api.ask("seats", game="casino")["view"]["balance"] == 100_00


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("seats", {"game": "nope\0"}, 404, "no_such_game"),
        ("seats", {"game": "\ud800"}, 422, "bad_request"),
        ("seats", {"match": "XXXXXX"}, 404, "wrong_match_code"),
        ("seats", {"match": "?"}, 404, "wrong_match_code"),
        ("seats", {"game": "casino", "match": "XXXXXX"}, 422, "bad_request"),
        ("{seat}/bet", {"amount": 501}, 409, "bet_off_step"),
        ("{seat}/bet", {"amount": 200_00}, 409, "insufficient_funds"),
        ("{seat}/bet", {"amount": "five"}, 422, "bad_request"),
        ("{seat}/bet", {"amount": 10**30}, 422, "bad_request"),
        ("{seat}/bet", {"amount": 500, "client_seed": "a\nb"}, 409, "bad_client_seed"),
        ("{seat}/bet", {"amount": 500, "client_seed": "\ud800"}, 422, "bad_request"),
        ("{seat}/move", {"step": 0, "move": "fly"}, 422, "bad_request"),
        ("{seat}/move", {"step": 10**30, "move": "hit"}, 409, "stale"),
        ("{seat}?wait=31", None, 422, "bad_request"),
        ("{seat}/bet", None, 405, "method_not_allowed"),
        ("seats/1", None, 404, "not_found"),
        ("seats", {"game": "x" * 300_000}, 413, "too_large"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_every_error_is_json_with_a_code_and_a_sentence(api, seat, path, body, status, code):
    body = {"round": seat["round"], **body} if body else {}
    assert api.refusal(path.format(seat=f"seats/{seat['id']}"), **body) == (status, code)


@pytest.mark.parametrize(
    "body", ["{", "[]", "[" * 100_000, b"\xff"], ids=lambda body: ascii(body)[:5]
)
def test_a_body_that_is_no_json_object_is_refused(api, body):
    response = api.post_as_is("/api/v1/seats", body, content_type="application/json")
    assert (response.status_code in (400, 422), response.json()["code"]) == (True, "bad_request")


def test_a_token_opens_only_the_api_and_only_its_own_seats(api, player, seat, owner):
    assert api.get("/me/").wsgi_request.user.is_anonymous
    assert owner.get("/api/v1/me").status_code == 401
    sister = Api(new_bot(player, "Sister"))
    for table_id in (seat["id"], table_of(player).pk):
        assert sister.refusal(f"seats/{table_id}") == (404, "not_found")
        assert sister.refusal(f"seats/{table_id}/bet", round=seat["round"], amount=500)[0] == 404


def test_a_wrong_token_is_explained():
    response = Browser(headers={"Authorization": "Basic x"}).get("/api/v1/me")
    assert (response["WWW-Authenticate"], response.json()["code"]) == ("Bearer", "wrong_token")


def test_past_the_rate_a_bot_is_told_how_long_to_wait(api, player, monkeypatch):
    clock.wait(0, tick=False)
    monkeypatch.setattr(access, "MOST_REQUESTS", {60: 2})
    statuses = [(response := api.send("me")).status_code for _request in range(3)]
    assert statuses == [200, 200, 429] and Api(new_bot(player, "Sister")).ask("me")
    clock.wait(int(response["Retry-After"]))
    assert api.ask("me")


def test_the_api_describes_itself(visitor):
    paths = visitor.get("/api/v1/openapi.json").json()["paths"]
    operations = [each["operationId"] for path in paths.values() for each in path.values()]
    assert operations == ["me", "sit", "read", "bet", "move"]
