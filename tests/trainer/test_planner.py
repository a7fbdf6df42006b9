"""The planner's page and its command."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tables.engine import PRESETS
from tables.matches.services import lifecycle
from tables.models import HouseRules, Match
from tables.trainer.planner.forms import PlanForm
from tables.trainer.planner.presenters import words as wording
from tables.web import analysis_limit
from tests.conftest import client_of
from tests.helpers import play_round
from tests.markup import figures, links, one, rows, select, text, texts
from tests.matches.helpers import play_as_dealt, start_match
from tests.web_client import submit

SPREAD = {"game": "shoe", "bankroll": "20000", "at-2": "0", "at0": "10", "at2": "40", "at4": "100"}


@pytest.fixture
def plan(visitor):
    return lambda **query: visitor.get("/planner/", query)


def command(*arguments):
    call_command("plan", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_it_is_under_tools_and_linked_from_a_game(visitor):
    assert "/planner/" in links(visitor.get("/tools/"))
    assert "/planner/?game=skat" in links(visitor.get("/games/skat/"))


def test_flat_bets_cost_the_house_edge(plan):
    page = plan(bet="25", players="6", hours="4", bankroll="5000")
    # 60 rounds of 25 at 0.3303%, with a deviation of 1.14 × 25 × √240.
    assert text(page, "#trip h2") == "On average this costs you 4.95 an hour, and 19.82 in 4 h."
    assert "between −74" in text(page, "#trip") and "and +70" in text(page, "#trip")
    assert figures(page, "#trip .figures") == {
        "Chance of ending ahead": "48%",
        "Chance of going broke on the way": "under 0.1%",
    }
    assert "No way of betting beats" in text(page, "#advice")
    assert not select(page, "#for-counters, .spread")
    assert rows(page, "#side-bets")[0] == ["Perfect Pairs 25–12–6", "6.11%", "−36.66"]


def test_17_und_4_costs_at_most_the_bankroll_and_has_no_side_bets(plan):
    page = plan(game="17-und-4", hours="1000")
    assert text(page, "#trip h2").endswith("in 1,000 h. Some trips end early, broke.")
    assert "More than nine trips in ten end at −1,000" in text(page, "#trip")
    assert not select(page, "#side-bets")


def test_a_counter_sees_the_edges_of_the_games_page(plan, visitor):
    page = plan(**SPREAD)
    table, of_game = rows(page, "#for-counters"), rows(visitor.get("/games/shoe/"), ".edges")
    assert [row[3] for row in table] == ["sit out"] * 2 + ["10", "10", "40", "40"] + ["100"] * 3
    assert [row[2] for row in table] == [row[2] for row in of_game[4:13]]
    assert {"N0, in rounds", "SCORE", "Bankroll for 5% ruin"} < set(
        figures(page, "#for-counters dl")
    )


def test_the_suggested_spread_is_one_tap_away_and_the_address_holds_the_plan(plan, visitor):
    page = visitor.get(one(plan(game="shoe", bankroll="20000"), "#use-spread")["href"])
    headline = text(page, "#trip h2")
    assert f"earns about {headline.split()[4]} an hour" in text(page, "#advice")
    assert "below a true count of +" in text(page, "#advice")
    assert not select(page, "#use-spread")
    assert text(submit(page, "#plan"), "#trip h2") == headline
    assert text(visitor.get(one(page, "#link")["value"]), "#trip h2") == headline


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"bankroll": "300"}, "bankroll is too small"),
        ({"blackjack_pays": "1:1"}, "None of the spreads"),
    ],
)
def test_it_says_when_counting_cannot_work(plan, query, words):
    assert words in text(plan(game="shoe", **query), "#advice")


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        *(
            ("bankroll", each, 1000)
            for each in ("1,000", "1.000", "$1 000", "1'000 CHF", "1k", "１０００", "1.000,00 €")
        ),
        ("bankroll", "£1,234,567.50", 1_234_567.5),
        ("minimum", "7,50", 7.5),
        *(("hours", each, 2.5) for each in ("2,5", "2:30", " 2.5 h", "2,5 Std.")),
    ],
)
def test_amounts_are_read_as_people_type_them(field, typed, meant):
    form = PlanForm({field: typed}, PRESETS["casino"])
    assert form.is_valid(), form.errors
    assert getattr(form.plan, field) == meant


@pytest.mark.parametrize(
    "typed", ["1,000:1, 200:1, 25 to 1, 9:1, 4:1", "1000-200-25-9-4", "1.000/200/25/9/4"]
)
def test_a_pay_table_is_read_as_it_stands_on_the_felt(plan, typed):
    page = plan(side="lucky-ladies", pays=typed, stake="5")
    assert rows(page, "#side-bets")[0][0] == "Lucky Ladies 1000–200–25–9–4"


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ({"bankroll": "lots"}, "bankroll"),
        ({"bankroll": "5"}, "bankroll"),
        ({"bankroll": "9" * 500}, "bankroll"),
        ({"hours": "0"}, "hours"),
        ({"minimum": "50", "maximum": "20"}, "maximum"),
        ({"bet": "501"}, "bet"),
        ({"players": "8"}, "players"),
        ({"rounds": "\0"}, "rounds"),
        ({"pays": "25 12"}, "pays"),
        ({"side": "x"}, "side"),
        ({"decks": "9"}, "decks"),
        ({"game": "shoe", "at3": "5"}, "at3"),
        ({"game": "shoe", "at-2": "0"}, "betting"),
    ],
)
def test_bad_input_is_marked_at_its_field(plan, query, field):
    page = plan(**query)
    assert [each["id"] for each in select(page, ".errorlist")] == [f"id_{field}_error"]
    assert not select(page, "#trip")


def test_the_advice_judges_the_typed_plan_first(plan):
    tourist = plan(bankroll="500", minimum="25", hours="6")
    assert "Your bets are large for your bankroll" in text(tourist, "#advice")
    assert "end early" in text(tourist, "#trip")
    patient = text(plan(game="shoe", **{"at-2": "0", "at3": "10"}), "#advice")
    assert "is enough" in patient and "too small" not in patient


def test_an_unknown_game_is_named(plan):
    assert "There is no game “nope”" in text(plan(game="nope"))


def test_a_players_own_mistakes_are_priced(owner, player, plan, monkeypatch):
    play_round(player, "T T T 9", "hit", slug="casino")
    assert "So far: 1." in text(owner.get("/planner/"), "#own-mistakes")
    monkeypatch.setattr(wording, "FEWEST_ROUNDS", 1)
    assert "would cost another" in text(owner.get("/planner/"), "#own-mistakes")
    assert not select(owner.get("/planner/?game=classic"), "#own-mistakes")
    assert not select(plan(), "#own-mistakes")


def test_a_stored_game_is_planned_past_the_limit_on_analyses(plan, monkeypatch):
    monkeypatch.setattr(analysis_limit, "MOST_ANALYSES", 0)
    assert select(plan(**SPREAD), "#trip")
    assert plan(game="shoe", decks="7", dealer_stands_on="15").status_code == 429


@pytest.mark.parametrize("rules", [{}, {"decks": "2"}])
def test_rehearsing_fills_a_match_in(owner, rules):
    page = owner.get(
        "/planner/", {"game": "17-und-4", "bankroll": "2,500", "players": "4", **rules}
    )
    form = submit(page, "#rehearse") if rules else owner.get(one(page, "#rehearse")["href"])
    submit(form, ".new-match")
    match = Match.objects.get()
    assert (match.starting_balance, match.computers, match.mode) == (2500_00, 3, "table")
    assert match.name == "Rehearsal: bet 10"
    assert match.game == HouseRules.objects.filter(variant="17-und-4", pack="full").last()


def test_a_table_matchs_shoe_is_reviewed_only_after_its_end(games):
    match, players = start_match("table", slug="shoe")
    play_as_dealt(match, players, rounds=2)
    ada, review = client_of(players[0]), f"/shoes/{match.bets.first().round.shoe}/"
    assert ada.get(review).status_code == 404
    lifecycle.end(match.pk, players[0])
    assert review in links(ada.get(match.get_absolute_url()))
    table = rows(ada.get(review), "#rounds")
    assert [(row[0], row[3]) for row in table] == [("1", "10 chips"), ("2", "10 chips")]


def test_the_command_prints_the_pages_answers(plan):
    arguments = ["shoe", "--bankroll", "20,000", "--bets=-2:0, 0:10 2:40; +4=100"]
    page, printed = plan(**SPREAD, maximum="500"), command(*arguments)
    assert printed.splitlines()[0] == text(page, "#trip h2")
    assert all(each in printed for each in texts(page, "#advice > p:not(.help)"))
    figures = json.loads(command(*arguments, "--json"))
    assert figures["trip"]["an_hour"] == pytest.approx(105 * figures["mean"])
    assert figures["counting"]["lines"][-1]["bet"] == 100


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--hours", "x"], "--hours: "),
        (["--bets", "0:10,2:40"], "--bets: Only blackjack"),
        (["--bets", "10"], "--bets takes"),
        (["--bets", "0:10 9:20"], "--bets takes"),
        (["--rule", "decks=9"], "--rule decks: "),
        (["--rule", "deck=2"], "--rule takes"),
    ],
)
def test_the_command_names_a_bad_option(arguments, named):
    with pytest.raises(CommandError, match=f"^{named}"):
        command("casino", *arguments)
