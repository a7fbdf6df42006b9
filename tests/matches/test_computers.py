"""Computer players in matches: at one table, as a pace-setter, and as the only opponents."""

import pytest

from tables.core.refusals import Code, Refused
from tables.matches.presenters.comparison import deals, rounds_played
from tables.matches.services import against_computer, entries, lifecycle
from tables.models import Bet, Entry, HouseRules, Match, Player
from tables.play.services import deadlines
from tables.upkeep import audit_matches
from tables.upkeep.progress import ProgressBar
from tests.conftest import client_of
from tests.helpers import new_player
from tests.markup import one, select, text
from tests.web_client import Browser, fill, submit

from .helpers import entry_of, now, open_match, play_as_dealt, start_match

TAP = "[name=against_computer][value='%s']"


def computers_in(match):
    return match.entries.exclude(player__computer="").order_by("pk")


def state_of(match):
    return deadlines.load_and_settle(match.tables.get().pk)


def faults():
    return list(audit_matches.faults(ProgressBar(None)))


def test_people_come_before_computers(games):
    match, players = start_match("table", "Ada Bo Cy", computers=6)
    table = match.tables.get()
    assert (table.size, table.computers, table.host) == (7, 4, players[0])
    assert {entry.chips for entry in match.entries.all()} == {match.starting_balance}
    assert state_of(match).round.deadline


def test_the_host_chooses_on_opening_or_at_the_start(owner, player):
    submit(owner.get("/matches/new/"), ".new-match", computers="2")
    match = Match.objects.get()
    assert match.computers == 2
    submit(owner.get(match.get_absolute_url()), "[name=start]", computers="3")
    assert computers_in(match).count() == 3
    assert state_of(match).round.deadline is None


@pytest.mark.parametrize("typed", ["7", "-1", "many"])
def test_a_bad_number_starts_nothing(games, typed):
    match, [ada] = open_match("table", "Ada", computers=1)
    start = f"{match.get_absolute_url()}start/"
    page = client_of(ada).post(start, {"computers": typed}, follow=True)
    assert "Choose from 0 to 6 computer players." in page.text
    assert not now(match).started_at


def test_computers_do_not_start_alone(games):
    match, [ada] = open_match("table", "Ada", computers=3, host_plays=False)
    with pytest.raises(Refused) as refusal:
        lifecycle.start(match.pk, ada)
    assert refusal.value.code is Code.TOO_FEW_PLAYERS


def test_the_match_ends_when_the_last_person_is_out(games):
    match, [ada, bo] = open_match("table", computers=2, host_plays=False)
    lifecycle.start(match.pk, ada)
    play_as_dealt(match, [bo])
    entries.remove(match.pk, ada, computers_in(match)[0].pk)
    assert not match.entries.filter(removed=True).exists()
    entries.remove(match.pk, ada, entry_of(match, bo).pk)
    assert now(match).ended_at
    assert match.bets.count() == 3
    assert faults() == []


def test_an_idle_table_pauses_although_computers_bet(games, time_machine):
    match, _players = start_match("table", rounds=10, computers=2)
    time_machine.move_to(match.deadline - (match.deadline - match.started_at) / 2)
    state = state_of(match)
    assert (state.paused, state.round.number) == (True, 4)


@pytest.mark.parametrize("mode", ["table", "duplicate"])
def test_the_results_mark_computers_and_give_skill_to_people(games, mode):
    match, [ada] = start_match(mode, "Ada", computers=1)
    lifecycle.close_joining(match.pk, ada)
    play_as_dealt(match, [ada], rounds=5)
    computer = computers_in(match).get()
    assert (computer.rounds_done, computer.skill, computer.skill_place) == (5, None, None)
    assert computer.chips_place
    assert entry_of(match, ada).skill_place == 1
    assert faults() == []
    browser, url = client_of(ada), match.get_absolute_url()
    assert "By the Book Computer" in text(one(browser.get(url), "#placed"))
    assert "By the Book Computer" in text(one(browser.get(url), "#most-chips"))
    for page in ("results.csv", f"rounds/?player={computer.player_id}"):
        assert "By the Book (computer)" in browser.get(url + page).text
    assert entries.rematch(match.pk, ada).computers == 1


def test_the_pace_setter_plays_the_same_cards_once_and_only_at_the_end(games):
    match, [ada] = start_match("duplicate", "Ada", computers=4)
    play_as_dealt(match, [ada], rounds=5)
    assert not computers_in(match).exists()
    assert not Bet.objects.exclude(computer="").exists()
    assert "sets the pace" in client_of(ada).get(match.get_absolute_url()).text
    lifecycle.end(match.pk, ada)
    lifecycle.end(match.pk, ada)
    upcards = {
        who: [bet.round.dealer_cards[:2] for bet in match.bets.filter(computer=who).order_by("pk")]
        for who in ("", "chart")
    }
    assert upcards["chart"] == upcards[""]
    assert len(upcards["chart"]) == 5
    assert faults() == []


def test_the_comparison_names_the_pace_setter_and_counts_only_people(games):
    match, [ada] = start_match("duplicate", "Ada", computers=1)
    play_as_dealt(match, [ada], rounds=4)
    lifecycle.end(match.pk, ada)
    assert [deal.players for deal in deals(now(match), rounds_played(match))] == [1] * 4
    page = client_of(ada).get(f"{match.get_absolute_url()}comparison/")
    assert "By the Book (computer)" in page.text
    assert "2 players" not in page.text


def test_the_pace_setter_does_not_play_alone(games):
    match, [ada] = start_match("duplicate", "Ada", computers=1)
    lifecycle.end(match.pk, ada)
    assert not computers_in(match).exists()


def test_the_audit_finds_a_computer_with_a_place_for_skill(games):
    match, _players = start_match("table", "Ada", computers=1)
    Entry.objects.filter(pk=computers_in(match).get().pk).update(skill_place=1)
    assert any("is a computer player" in fault for fault in faults())


@pytest.mark.parametrize("slug", ["casino", "17-und-4"])
def test_one_tap_leads_to_the_table_and_the_podium_to_a_harder_match(owner, player, slug):
    tap = fill(owner.get("/"), TAP % slug)
    answers = [tap.send(follow=True), tap.send(follow=True), submit(owner.get("/"), TAP % slug)]
    match = Match.objects.get()
    assert {each.request["PATH_INFO"] for each in answers} == {f"{match.get_absolute_url()}play/"}
    assert state_of(match).round.deadline is None
    play_as_dealt(match, [player], rounds=against_computer.ROUNDS, amount=match.game.min_bet)
    assert entry_of(match, player).chips_place
    result = owner.get(match.get_absolute_url())
    assert not select(result, "#best-play")  # The only person would win it with any play.
    assert "Place for skill" not in text(result, "#own")
    submit(result, "[name=level][value=hard]")
    bots = computers_in(Match.objects.open().get()).values_list("player__computer", flat=True)
    assert set(bots) == {"chart", "counter"}
    assert faults() == []


def test_a_visitor_starts_with_the_name_form(games):
    answer = submit(Browser().get("/"), TAP % "casino", name="Ada")
    match = Match.objects.get(host=Player.objects.get(name="Ada"))
    assert answer.request["PATH_INFO"] == f"{match.get_absolute_url()}play/"


def test_giving_up_wins_no_place_and_the_level_is_kept(games):
    ada, game = new_player("Ada"), HouseRules.objects.get(slug="casino")
    match = against_computer.start(ada, game, "easy")
    play_as_dealt(match, [ada])
    submit(client_of(ada).get(match.get_absolute_url()), "#ending button")
    assert now(match).ended_at
    assert entry_of(match, ada).chips_place is None
    assert against_computer.start(ada, game).level == "easy"
    assert Match.objects.count() == 2


def test_a_host_alone_with_computers_wins_nothing_by_ending_early(games):
    match, [ada] = start_match("table", "Ada", computers=2)
    play_as_dealt(match, [ada])
    lifecycle.end(match.pk, ada)
    assert entry_of(match, ada).chips_place is None
    assert all(entry.chips_place for entry in computers_in(match))


def test_the_limit_of_open_matches_leaves_it_out(games, monkeypatch):
    monkeypatch.setattr(lifecycle, "MOST_OPEN", 1)
    match, [ada] = open_match("table", "Ada")
    assert against_computer.start(ada, match.game).level == "medium"
