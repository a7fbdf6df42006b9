"""An admin sees matches and can end them, but sees nothing of their play."""

import pytest

from tables.matches.services import lifecycle
from tables.models import HouseRules, Round
from tests.markup import select, text, texts
from tests.matches.helpers import entry_of, now, play_alone, start_match
from tests.web_client import submit

from .helpers import follow


@pytest.fixture
def match(games):
    return start_match()[0]


def test_play_in_a_match_changes_no_page(staff, match):
    lists = [f"tables/{name}/" for name in ("account", "bet", "transfer", "player", "match")]
    filtered = ["tables/bet/?result__exact=won", "tables/transfer/?kind__exact=payout"]

    def pages():
        return [text(staff.get(f"/admin/{page}"), "#content") for page in ["", *lists, *filtered]]

    before = pages()
    play_alone(match, match.host)
    play_alone(match, match.host, moves="")
    assert pages() == before


def test_chips_are_in_no_list_and_open_at_no_address(staff, match):
    play_alone(match, match.host)
    account = entry_of(match, match.host).account
    assert len(select(staff.get("/admin/tables/account/"), "#result_list tbody tr")) == 3
    assert not select(staff.get(f"/admin/tables/transfer/?account={account.pk}"), "#result_list")
    for row in (account, account.bets.get(), account.transfers.last()):
        page = staff.get(f"/admin/tables/{row._meta.model_name}/{row.pk}/change/")
        assert page["Location"] == "/admin/"


def test_a_broken_round_does_not_show_its_bet(staff, match):
    play_alone(match, match.host, moves="", amount=1700)
    Round.objects.filter(state="playing").update(moves="fly")
    assert texts(staff.get("/admin/tables/bet/broken/"), "form.action li") == [
        "Ada: chips in a match"
    ]


def test_the_right_to_see_matches_does_not_end_them(clerk_with, match):
    client = clerk_with("view_match")
    page = follow(client.get("/admin/"), "Matches")
    assert text(page, ".field-status") == "Under way"
    assert text(page, ".field-players") == "2"
    assert not select(page, ".field-end_link")
    assert client.post(f"/admin/tables/match/{match.pk}/end/").status_code == 403


def test_a_match_is_ended_after_a_question_and_only_once(clerk_with, match):
    client = clerk_with("change_match")
    question = follow(client.get("/admin/"), "Matches", "End the match")
    assert not now(match).ended_at
    submit(question, "form.action")
    ended_at = now(match).ended_at
    assert ended_at
    submit(question, "form.action")
    assert now(match).ended_at == ended_at
    assert len(select(client.get("/admin/"), ".actionlist li")) == 1


def test_a_game_keeps_its_rules_and_limits_while_a_match_is_open(staff, match):
    def edit(**values):
        page = staff.get(f"/admin/tables/houserules/{match.game_id}/change/")
        return submit(page, "[name=_save]", **values)

    rounds = list(Round.objects.values())
    assert "A match of this game is open" in text(edit(max_bet="20"), ".errorlist")
    edit(name="Club", retired="on")
    assert HouseRules.objects.get(pk=match.game_id).retired
    assert list(Round.objects.values()) == rounds
    play_alone(match, match.host)

    lifecycle.end(match.pk, match.host)
    edit(max_bet="20")
    assert HouseRules.objects.get(pk=match.game_id).max_bet == 20_00
