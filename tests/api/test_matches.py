"""Bots in matches."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tables.core.refusals import Code
from tables.groups.services import members
from tables.matches.services import entries, lifecycle
from tables.models import Match, Round
from tests.conftest import client_of
from tests.groups.helpers import add, member_id, new_group, new_member, open_in
from tests.helpers import move, rig
from tests.markup import select, text, texts
from tests.matches.helpers import bet, entry_of, open_match, play_alone
from tests.web_client import submit

from .helpers import Api, new_bot


def test_a_host_allows_bots_and_sees_them_arrive(stranger, api):
    submit(stranger.get("/matches/new/"), ".new-match")
    assert api.refusal("seats", match=Match.objects.get().code) == (409, "no_bots_in_match")
    page = submit(stranger.get("/matches/new/"), ".new-match", bots="on")
    code = text(page, "#match-code").lower()
    assert text(page, "#run-bot").endswith(f"--match {Match.objects.get(bots=True).code}")
    assert (
        api.ask("seats", match=code)["state"] == api.ask("seats", match=code)["state"] == "waiting"
    )
    assert texts(stranger.get(page.wsgi_request.path), "#arrivals li")[0] == "Robo (Jürgen’s bot)"


def test_a_bot_takes_its_turn_among_people(api, bot):
    match, (ada,) = open_match("table", "Ada", rounds=1, bots=True)
    seat = api.ask("seats", match=match.code)
    assert api.refusal(f"seats/{match.pk}/bet", round=match.pk, amount=500) == (
        409,
        "match_not_started",
    )
    lifecycle.start(match.pk, ada)
    rig(entry_of(match, ada).table, "TS TH 9D 8S QH TD")
    assert api.bet(api.ask(f"seats/{seat['id']}"), 5000)["state"] == "waiting"
    bet(match, ada)
    assert api.ask(f"seats/{seat['id']}")["view"]["moves"] == []
    move(entry_of(match, ada).table, ada, "stand")
    assert Round.objects.get().deadline <= timezone.now() + timedelta(seconds=5)
    assert select(client_of(ada).get(f"{match.get_absolute_url()}play/"), ".seat.other .emblem")
    seat = api.ask(f"seats/{seat['id']}")
    assert (seat["view"]["cards"], seat["view"]["seen"]) == (["TH", "QH"], ["TS", "8S"])
    assert api.move(seat, "stand")["state"] == "game-over"
    assert text(client_of(ada).get(match.get_absolute_url()), "h1") == "Robo (Jürgen’s bot) wins"


def test_in_duplicate_a_player_and_their_bots_have_one_entry(api, bot, player, owner, refused):
    match, (host, _bo) = open_match(bots=True)
    sister = new_bot(player, "Sister")
    api.ask("seats", match=match.code)
    for other in (player, sister):
        with refused("Robo has it"):
            entries.join(match.pk, other)
    submit(owner.get(match.get_absolute_url()), "#own-bots")
    entries.join(match.pk, sister)
    entries.remove(match.pk, host, entry_of(match, sister).pk)  # It has seen no card yet.
    entries.join(match.pk, bot)
    with refused(Code.ONE_ENTRY_WITH_BOTS):
        entries.readmit(match.pk, host, entry_of(match, sister).pk)
    lifecycle.start(match.pk, host)
    entries.remove(match.pk, host, entry_of(match, bot).pk)
    with refused(Code.ONE_ENTRY_WITH_BOTS):
        entries.join(match.pk, player)


def test_in_a_group_only_members_bots_play_and_they_earn_no_points(api, bot, player, owner, other):
    group = new_group(other, "class")
    ada, match = new_member(group, "Ada"), open_in(group, bots=True)
    assert api.refusal("seats", match=match.code) == (409, "members_only")
    assert api.refusal("seats", match=group.code) == (404, "wrong_match_code")
    add(group, player)
    api.ask("seats", match=match.code)
    assert not select(owner.get("/"), "#waiting form")
    entries.join(match.pk, ada)
    lifecycle.start(match.pk, other)
    play_alone(match, ada, amount=5000)
    play_alone(match, bot)
    lifecycle.end(match.pk, other)
    scores = [
        (each.chips_place, each.skill_place, each.points)
        for each in (entry_of(match, ada), entry_of(match, bot))
    ]
    assert scores == [(1, 1, 1), (2, 1, 0)]


@pytest.mark.parametrize("started", [False, True])
def test_a_removed_members_bot_is_out_too(api, bot, player, other, started):
    group = new_group(other, members=[player])
    match = open_in(group, bots=True)
    api.ask("seats", match=match.code)
    if started:
        lifecycle.start(match.pk, other)
    members.remove(group.pk, other, member_id(group, player))
    assert not match.entries.filter(removed=False).exists()


def test_a_match_that_is_called_off_ends_the_wait(bot):
    match, (host, _bo) = open_match(bots=True)
    seat = Api(bot).ask("seats", match=match.code)
    lifecycle.end(match.pk, host)
    assert Api(bot).ask(f"seats/{seat['id']}")["state"] == "game-over"
