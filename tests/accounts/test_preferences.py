"""The pace, the sound and the keys are kept on the account, and every page names them."""

import pytest

from tests.conftest import client_of
from tests.markup import one
from tests.web_client import fill, submit

PRACTICE = "/games/classic/practice/"


def table(client):
    return client.get("/play/classic/", follow=True)


def body(page):
    return one(page, "body").attrs


def test_a_new_player_has_a_relaxed_table_with_sound_and_keys(owner):
    expected = {"data-pace": "relaxed", "data-sound": "on", "data-keyboard": "on"}
    assert body(table(owner)) == expected


def test_a_visitor_has_no_switch_and_so_no_sound(visitor):
    expected = {"data-pace": "relaxed", "data-sound": "off", "data-keyboard": "on"}
    assert body(visitor.get(PRACTICE)) == expected


def test_choices_hold_in_practice_on_another_device(owner, player):
    form = fill(table(owner), "#preferences", pace="quick", sound=[], use_keys=[])
    form.send(htmx=True)
    form.send(htmx=True)
    expected = {"data-pace": "quick", "data-sound": "off", "data-keyboard": "off"}
    assert body(client_of(player).get(PRACTICE)) == expected


def test_without_javascript_saving_leads_back_to_the_table(owner):
    page = submit(table(owner), "#preferences", pace="instant")
    assert one(page, "#settings [name=pace][checked]")["value"] == "instant"


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org/", "nowhere", ""])
def test_saving_never_leads_off_the_site(owner, back):
    response = fill(table(owner), "#preferences").tampered(next=back).send()
    assert response["Location"] == "/"


def test_an_unknown_pace_changes_nothing(owner):
    response = fill(table(owner), "#preferences", sound=[]).tampered(pace="warp").send()
    assert response.status_code == 400
    assert body(table(owner))["data-sound"] == "on"


def test_the_released_keys_cookie_is_carried_over_to_the_account(owner, player):
    owner.cookies["keys"] = "off"
    submit(table(owner), "#preferences", pace="quick")
    assert body(table(client_of(player)))["data-keyboard"] == "off"


def test_the_released_keys_cookie_counts_until_the_player_chooses(owner):
    owner.cookies["keys"] = "off"
    page = table(owner)
    assert body(page)["data-keyboard"] == "off"
    assert body(submit(page, "#preferences", use_keys="on"))["data-keyboard"] == "on"
