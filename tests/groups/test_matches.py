"""Tonight's match: opening it, finding it, and keeping it in the group."""

from tables.core.refusals import Code
from tables.groups.services import members
from tables.matches.services import entries, lifecycle
from tables.models import Match
from tests.conftest import client_of
from tests.markup import one, select, text
from tests.matches.helpers import entry_of
from tests.web_client import HTMX, fill, submit

from .helpers import open_in, play_in

SETTINGS = ("game", "mode", "rounds", "starting_balance", "hours", "computers", "group", "season")


def test_the_first_match_suits_a_class_and_the_next_takes_one_tap(owner, group, link):
    form = owner.get(one(owner.get(link), "[data-new-match]")["href"])
    submit(form, ".new-match", game="17-und-4", rounds="7", chips="2,000", hours="168")
    first = Match.objects.values(*SETTINGS).get()
    assert (first["mode"], first["group"], first["season"]) == ("duplicate", group.pk, 1)
    lifecycle.start(Match.objects.get().pk, group.members.get().player)
    open_in(group)  # It is called off, so it is not last time.
    lifecycle.end_now(Match.objects.all())
    assert "7 rounds · Time to play: A week" in text(owner.get(link), "#next-match")

    again = fill(owner.get(link), ".next-match", name=" Week  2 ")
    assert again.send()["Location"] == again.send()["Location"]
    second = Match.objects.get(name="Week 2")
    assert Match.objects.values(*SETTINGS).get(pk=second.pk) == first
    assert not second.entries.exists()


def test_it_appears_at_home_and_on_an_open_page_and_one_tap_joins(group, link, pupil, ada, bo):
    poll = one(pupil.get(link), "#now")["hx-get"]
    assert pupil.get(poll, headers=HTMX).status_code == 204
    match = open_in(group, name="Homework")
    submit(pupil.get(poll, headers=HTMX), ".open-match form")
    home = client_of(bo).get("/")
    assert "Homework Thursdays" in text(home, "#waiting")
    submit(home, "#waiting form")
    assert [entry.player for entry in match.entries.order_by("pk")] == [ada, bo]
    assert not select(client_of(bo).get("/"), "#waiting form")


def test_only_members_join_and_only_leaders_open(group, ada, other, stranger, games, refused):
    match = open_in(group)
    assert not select(stranger.get("/"), "#waiting")
    with refused(Code.MEMBERS_ONLY):
        entries.join(match.pk, other)
    with refused(Code.LEADERS_ONLY):
        lifecycle.open_match(ada, match.game_id, mode="table", rounds=5, group_id=group.pk)


def test_a_rematch_stays_in_the_group_with_a_leader_as_host(player, group, ada, bo, refused):
    match = play_in(group, {ada: 10, bo: 20})
    Match.objects.update(mode="table", rounds=5)  # At one table, whoever taps would be the host.
    members.leave(group.pk, bo)
    with refused(Code.MEMBERS_ONLY):
        entries.rematch(match.pk, bo)
    rematch = entries.rematch(match.pk, ada)
    assert (rematch.group, rematch.season, rematch.host) == (group, 1, player)
    assert entry_of(rematch, ada)
    assert not select(client_of(bo).get("/"), "#waiting")


def test_only_the_latest_match_gets_a_rematch(group, ada, pupil, refused):
    earlier = play_in(group, {ada: 10})
    play_in(group, {ada: 10})
    assert not select(pupil.get(earlier.get_absolute_url()), "#rematch form")
    with refused(Code.GROUP_HAS_NEWER_MATCH):
        entries.rematch(earlier.pk, ada)


def test_a_season_holds_only_so_many_matches(group, refused, monkeypatch):
    monkeypatch.setattr(lifecycle, "MOST_MATCHES_A_SEASON", 1)
    called_off = open_in(group)
    lifecycle.end(called_off.pk, called_off.host)
    open_in(group)
    with refused("A season holds 1 matches"):
        open_in(group)


def test_history_names_a_match_and_its_winner(group, pupil, ada, bo):
    play_in(group, {ada: 10, bo: 20}, name="<Final>")
    assert "<Final> · Won by Bo" in text(pupil.get("/history/matches/"))
