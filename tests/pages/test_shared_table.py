import html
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
from tests.shared_table import bet, deal, gather

from .table_client import HTMX, Sitting, hook, offered, text


@pytest.fixture
def three(games):
    return gather(size=4)


def sitting(table, player):
    return Sitting(client_of(player), player, table=table)


def test_a_friend_with_the_link_types_a_name_and_is_seated(owner, visitor):
    link = owner.post("/tables/new/", {"game": "17-und-4", "seats": 2}).url
    assert 'name="name"' in text(visitor.get(link))
    page = visitor.post(link, {"name": "Ada"}, follow=True)
    assert (hook(page, "state"), Seat.objects.count()) == ("betting", 2)
    assert visitor.post(link, {"name": "Ada"}).url == link


def test_at_a_full_table_the_friend_watches(visitor):
    table, _ = gather()
    page = visitor.post(table.get_absolute_url(), {"name": "Di"}, follow=True)
    assert (hook(page, "state"), "Every seat is taken" in text(page)) == ("waiting", True)


@pytest.mark.parametrize(
    "form", [{"game": "poker", "seats": 2}, {"game": "casino", "seats": 8}, {"game": "\0"}]
)
def test_a_bad_table_gets_a_message(owner, form):
    assert owner.post("/tables/new/", form).context["form"].errors


def test_the_lobby_lists_listed_tables_and_ones_own(visitor):
    listed, _ = gather("Ada", listed=True)
    hidden, (bo,) = gather("Bo")
    assert list(visitor.get("/").context["tables"]) == [listed]
    assert list(client_of(bo).get("/").context["tables"]) == [hidden, listed]


def test_no_one_sees_anothers_balance_hint_or_moves(three, visitor, stranger):
    table, (ada, bo, _) = three
    set_balance(ada, 777_77)
    deal(*three)
    at = sitting(table, ada)
    assert 'class="hint"' in text(at.send(at.form("", hint="1")))
    url = table.get_absolute_url()
    for page in (
        sitting(table, bo).get(),
        stranger.get(url),
        visitor.get(url),
        visitor.get(url + "poll/", headers=HTMX),
    ):
        assert (hook(page, "state"), offered(page)) == ("waiting", set())
        assert "Ada to move" in text(page)
        assert text(page).count("data-card=") == 7
        for secret in ("767.77", "76777", 'class="hint"', Round.objects.get().server_seed):
            assert secret not in text(page)


def test_an_unchanged_poll_is_one_read(three, visitor):
    table, (ada, *_) = three
    page = visitor.get(table.get_absolute_url())
    poll = html.unescape(hook(page, "poll"))
    with CaptureQueriesContext(connection) as queries:
        assert visitor.get(poll, headers=HTMX).status_code == 204
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]
    bet(table, ada)
    changed = visitor.get(poll, headers=HTMX)
    assert "Bets are in from 1 of 3" in text(changed)
    wait(16)
    assert visitor.get(hook(changed, "poll"), headers=HTMX).status_code == 200


def test_playing_alone_has_no_polling_and_no_watchers(owner, stranger, player):
    at = Sitting(owner, player)
    assert not re.search("data-poll|shared.js", text(at.get()))
    for action in ("sit/", "host/"):
        assert stranger.post(at.url + action).status_code == 404
    assert stranger.get(at.url + "poll/").status_code == 404


def test_a_stake_at_a_deserted_table_is_settled_at_the_next_visit(three):
    _, (ada, *_) = three
    deal(*three)
    wait(24 * 3600)
    assert "€110.00" in text(client_of(ada).get("/account/"))
    assert not Bet.objects.in_play().exists()


def test_the_hosts_controls(three):
    table, (ada, bo, _) = three
    assert "Only the host" in text(sitting(table, bo).send({"close": 1}, "host/"))
    host = sitting(table, ada)
    assert ">Bo<" not in text(host.send({"seat": Seat.objects.get(player=bo).pk}, "host/"))
    assert 'value="120" aria-pressed="true"' in text(host.send({"seconds": 120}, "host/"))
    assert "This table is closed" in text(host.send({"close": 1}, "host/"))


def test_history_replay_and_records_work_and_keep_others_private(three, visitor):
    table, (ada, bo, cy) = three
    set_balance(ada, 777_77)
    url = deal(*three).round.get_absolute_url()
    for player, name in ((ada, "surrender"), (bo, "stand"), (cy, "stand")):
        move(table, player, name)
    client = client_of(bo)
    (record,) = read_rounds(client.get("/history.json").getvalue())
    assert (check_round(record).players[0].net, record["balance"]) == (-500, balance(bo))
    page = client.post(url + "share/", follow=True)
    assert [row["decision"].move for row in page.context["review"]] == ["stand"]
    assert text(page).count("data-card=") == 8
    assert "772.77" not in text(page)
    assert not re.search(r"\b(Ada|Cy)\b", text(visitor.get(page.context["link"])))


def test_whoever_left_mid_round_can_sit_down_again(three):
    table, (_, _, cy) = three
    deal(*three)
    at = sitting(table, cy)
    at.client.post(at.url + "leave/")
    assert 'id="sit"' in text(at.get())
    at.send({}, "sit/")
    wait(61)
    assert hook(at.get(), "state") == "playing"


def test_a_player_is_told_what_the_clock_or_the_host_did(three):
    table, (ada, bo, cy) = three
    deal(*three)
    wait(31)
    assert ["Time ran out" in text(sitting(table, each).get()) for each in (ada, bo)] == [
        True,
        False,
    ]
    sitting(table, ada).send({"seat": Seat.objects.get(player=cy).pk}, "host/")
    wait(4000)
    assert "sat out too long" in text(sitting(table, bo).get())
    removed = text(sitting(table, cy).get())
    assert ("has removed you" in removed, 'id="sit"' in removed) == (True, False)


def test_the_lobby_drops_ones_own_table_once_it_is_idle(games):
    _, (ada,) = gather("Ada")
    wait(4000)
    assert list(client_of(ada).get("/").context["tables"]) == []


def test_a_player_who_loses_the_seat_in_mid_round_is_told_at_once(three):
    table, (ada, bo, cy) = three
    deal(table, [ada, bo, cy])
    host = sitting(table, ada)
    host.send({"seat": Seat.objects.get(player=cy).pk}, "host/")
    assert "removed you from this table. Your bet is played" in text(sitting(table, cy).get())
    assert "Your bet is played" not in text(sitting(table, bo).get())
    host.send({"close": 1}, "host/")
    assert "This table is closed. Your bet is played" in text(sitting(table, bo).get())
