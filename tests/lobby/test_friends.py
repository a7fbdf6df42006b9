"""The place called Friends, and what is waiting for a player there and at home."""

import pytest

from tables.matches.services import entries, lifecycle
from tables.models import HouseRules, Match, Table
from tests.helpers import play_round
from tests.markup import links, one, select, text
from tests.web_client import fill, submit


def open_match(host):
    game = HouseRules.objects.get(slug="casino")
    return lifecycle.open_match(
        host, game.pk, mode="table", rounds=5, starting_balance=1000_00, hours=1, host_plays=True
    )


@pytest.mark.parametrize(("row", "path"), [(0, "/tables/new/"), (1, "/matches/new/")])
def test_a_visitor_is_asked_for_a_name_and_goes_on(visitor, row, path):
    page = visitor.get(links(one(visitor.get("/friends/"), "#invite"))[row])
    page = submit(page, "#sign-up", name=" ")
    assert fill(page, "#sign-up", name="Ada").send().url == path


def test_a_code_typed_there_finds_its_match(visitor, player):
    match = open_match(player)
    form = fill(visitor.get("/friends/"), "#join", code=match.code.lower())
    assert form.send().url == match.get_absolute_url()


def test_ones_table_waits_at_home_and_is_offered_to_others_if_listed(owner, stranger):
    fill(owner.get("/tables/new/"), "main form", listed="on").send()
    url = Table.objects.shared().get().get_absolute_url()
    assert links(one(owner.get("/"), "#waiting")) == [url]
    assert "1 of 5 seats" in text(stranger.get("/friends/"), "#to-join")
    assert not select(stranger.get("/"), "#waiting")


def test_nothing_waits_after_a_finished_round(owner, player):
    play_round(player)
    assert not select(owner.get("/"), "#waiting")


@pytest.mark.parametrize("path", ["/", "/friends/"])
def test_a_rematch_waits_only_for_those_who_played(owner, stranger, player, other, path):
    match = open_match(player)
    lifecycle.end_now(Match.objects.all())
    lifecycle.settle_all(Match.objects.all())
    rematch = entries.rematch(match.pk, player)
    assert not select(stranger.get(path), "#waiting")

    match.entries.create(player=other)
    assert "invites you to a rematch" in text(stranger.get(path), "#waiting")
    entries.join(rematch.pk, other)
    for client in (owner, stranger):
        page = client.get(path)
        assert links(one(page, "#waiting")) == [rematch.get_absolute_url()]
        assert "rematch" not in text(page, "#waiting")
