import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import Bet, Round, Seat
from tables.records.check import check_round
from tables.records.read import read_rounds
from tests.clock import wait
from tests.conftest import client_of
from tests.helpers import balance, move, set_balance
from tests.markup import attributes, cards, one, select, text, texts
from tests.play.shared_table import bet, deal, gather
from tests.web_client import HTMX, Sitting, fill, hook, offered, submit


@pytest.fixture
def three(games):
    return gather(size=4)


def sitting(table, player):
    return Sitting(client_of(player), player, table=table)


def remove(host, player):
    return host.press(f"remove-{Seat.objects.get(player=player).pk}")


def close(host):
    return fill(host.get(), "#closing button").send(htmx=True)


def listed_tables(client):
    return attributes(client.get("/friends/"), "#waiting a, #to-join a", "href")


def test_a_friend_with_the_link_types_a_name_and_is_seated(owner, visitor):
    opened = submit(owner.get("/tables/new/"), "main form", game="17-und-4", seats=2)
    page = submit(visitor.get(one(opened, "#link")["value"]), "#sign-up", name="Ada")
    assert hook(page, "state") == "betting"
    assert Seat.objects.count() == 2


def test_a_resent_name_form_leads_to_the_table_and_the_friend_keeps_the_seat(three, visitor):
    url = three[0].get_absolute_url()
    form = fill(visitor.get(url), "#sign-up", name="Di")
    form.send()
    again = form.send()  # Logging in has replaced the CSRF token.
    assert again.url == url
    assert Seat.objects.count() == 4
    assert hook(visitor.get(url), "state") == "betting"


def test_at_a_full_table_the_friend_watches(visitor):
    table, _ = gather()
    page = submit(visitor.get(table.get_absolute_url()), "#sign-up", name="Di")
    assert hook(page, "state") == "waiting"
    assert "Every seat is taken" in text(page)


@pytest.mark.parametrize(
    "form", [{"game": "poker", "seats": 2}, {"game": "casino", "seats": 8}, {"game": "\0"}]
)
def test_a_bad_table_gets_a_message(owner, form):
    assert text(submit(owner.get("/tables/new/"), "main form", **form), ".errorlist")


def test_the_lobby_lists_listed_tables_and_ones_own(visitor):
    listed, _ = gather("Ada", listed=True)
    hidden, (bo,) = gather("Bo")
    assert listed_tables(visitor) == [listed.get_absolute_url()]
    assert listed_tables(client_of(bo)) == [hidden.get_absolute_url(), listed.get_absolute_url()]


def test_no_one_sees_anothers_balance_hint_or_moves(three, visitor, stranger):
    table, (ada, bo, _) = three
    set_balance(ada, 777_77)
    deal(*three)
    at = sitting(table, ada)
    assert select(at.press("hint"), ".hint")
    url = table.get_absolute_url()
    for page in (
        sitting(table, bo).get(),
        stranger.get(url),
        visitor.get(url),
        visitor.get(url + "poll/", headers=HTMX),
    ):
        assert hook(page, "state") == "waiting"
        assert offered(page) == set()
        assert not select(page, ".hint")
        assert "Ada to move" in text(page)
        assert len(cards(page)) == 7
        for secret in ("767.77", "76777", Round.objects.get().server_seed):
            assert secret not in page.text


def test_an_unchanged_poll_is_one_read(three, visitor):
    table, (ada, *_) = three
    page = visitor.get(table.get_absolute_url())
    poll = hook(page, "poll")
    with CaptureQueriesContext(connection) as queries:
        assert visitor.get(poll, headers=HTMX).status_code == 204
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]
    bet(table, ada)
    changed = visitor.get(poll, headers=HTMX)
    assert "Bets: 1 of 3" in text(changed)
    wait(16)
    assert visitor.get(hook(changed, "poll"), headers=HTMX).status_code == 200


def test_playing_alone_has_no_polling_and_no_watchers(owner, stranger, player):
    at = Sitting(owner, player)
    assert not select(at.get(), "[data-poll], script[src*='shared.js']")
    for action in ("sit/", "host/"):
        assert stranger.post(at.url + action).status_code == 404
    assert stranger.get(at.url + "poll/").status_code == 404


def test_a_stake_at_a_deserted_table_is_settled_at_the_next_visit(three):
    _, (ada, *_) = three
    deal(*three)
    wait(24 * 3600)
    assert "€110.00" in text(client_of(ada).get("/me/"))
    assert not Bet.objects.in_play().exists()


def test_the_hosts_controls(three):
    table, (ada, bo, _) = three
    assert "Only the host" in text(sitting(table, bo).send_unoffered("host/", close=1))
    host = sitting(table, ada)
    assert texts(remove(host, bo), ".roster li > span") == ["Ada (host)", "Cy"]
    assert one(host.press("seconds-120"), "#seconds-120")["aria-pressed"] == "true"
    assert "This table is closed" in text(close(host))


def test_history_replay_and_records_work_and_keep_others_private(three, visitor):
    table, (ada, bo, cy) = three
    set_balance(ada, 777_77)
    url = deal(*three).round.get_absolute_url()
    for player, name in ((ada, "surrender"), (bo, "stand"), (cy, "stand")):
        move(table, player, name)
    client = client_of(bo)
    (record,) = read_rounds(client.get("/history.json").getvalue())
    assert (check_round(record).players[0].net, record["balance"]) == (-500, balance(bo))
    page = submit(client.get(url), "#share")
    assert texts(page, ".review summary b") == ["Stand"]
    assert len(cards(page)) == 8
    assert "772.77" not in page.text
    assert not re.search(r"\b(Ada|Cy)\b", visitor.get(one(page, "#link")["value"]).text)


def test_whoever_left_mid_round_can_sit_down_again(three):
    table, (_, _, cy) = three
    deal(*three)
    at = sitting(table, cy)
    at.leave()
    at.press("sit")
    wait(61)
    assert hook(at.get(), "state") == "playing"


def test_a_player_is_told_what_the_clock_or_the_host_did(three):
    table, (ada, bo, cy) = three
    deal(*three)
    wait(31)
    assert "Time ran out" in text(sitting(table, ada).get())
    assert "Time ran out" not in text(sitting(table, bo).get())
    remove(sitting(table, ada), cy)
    wait(4000)
    assert "the seats were freed" in text(sitting(table, bo).get())
    removed = sitting(table, cy).get()
    assert "has removed you" in text(removed)
    assert not select(removed, "#sit")


def test_the_lobby_drops_ones_own_table_once_it_is_idle(games):
    _, (ada,) = gather("Ada")
    wait(4000)
    assert listed_tables(client_of(ada)) == []


def test_a_player_who_loses_the_seat_in_mid_round_is_told_at_once(three):
    table, (ada, bo, cy) = three
    deal(table, [ada, bo, cy])
    host = sitting(table, ada)
    remove(host, cy)
    assert "removed you from this table. Your bet is played" in text(sitting(table, cy).get())
    assert "Your bet is played" not in text(sitting(table, bo).get())
    close(host)
    assert "This table is closed. Your bet is played" in text(sitting(table, bo).get())
