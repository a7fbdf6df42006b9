import time

import psycopg
import pytest
from django.db import connection

from . import stored
from .load import Regular, at_once, lost, playing, share_a_table, watched_table
from .outages import OUTAGES, locked_by_another_program, read_only, server_crashed
from .site import wait_until

postgresql_only = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")


@pytest.fixture(scope="module")
def running(new_site):
    with new_site(workers=2, PROBE_SHORT_WAITS="1") as site:
        yield site


@pytest.mark.parametrize("outage", OUTAGES[connection.vendor])
def test_in_an_outage_players_are_told_to_try_again_and_then_play_on(site, cluster, join, outage):
    workers = site.worker_pids()
    client = join(site)
    client.bet("10", client_seed=stored.lucky_seed(site, client, "T T T 9"))
    stand = client, client.page.action(), client.page.fields | {"move": "stand"}
    crowd = [Regular(join(site, "casino")) for _ in range(3)]
    with watched_table(join(site)), playing(crowd, pause=0.02) as load:
        load.play_on()
        with outage(site, cluster):
            for answer in at_once(*[stand] * 4):
                assert answer.status == 503 and "Try again" in answer.text
        load.play_on()
    assert lost(site, load.confirmed) == []
    assert stored.transfers(site, client) == [("bet", 10_00)]

    answer = client.move("stand")  # The very form that was turned away.
    assert (answer.balance, answer.refusal) == (110_00, "")
    assert client.get("/healthz").status == 200
    assert site.worker_pids() == workers


def test_an_outage_in_which_no_request_came_is_stored_for_all_workers(site, cluster, join):
    def reachable_since():
        with stored.connect(site) as database:
            return database.execute("SELECT reachable_since FROM tables_heartbeat").fetchone()

    share_a_table([join(site), join(site)], "17-und-4")
    wait_until(reachable_since)
    time.sleep(2.5)  # For each worker to store what it knew already.
    before = reachable_since()
    with (server_crashed if cluster else locked_by_another_program)(site, cluster):
        time.sleep(5)
    wait_until(lambda: reachable_since() > before)


@postgresql_only
def test_no_read_only_connection_is_kept_for_after_the_outage(site, cluster, join):
    client = join(site)
    with read_only(site, cluster):
        assert client.bet().status == 503
        assert client.get("/healthz").status == 503
    assert client.bet().status == 200


@postgresql_only
def test_the_first_stream_opens_after_an_outage_that_no_stream_saw(site, cluster, join):
    with watched_table(join(site)):
        pass
    time.sleep(1)  # For the watchers to come to rest. Were it too short, the test would still pass.
    with read_only(site, cluster):
        pass
    with watched_table(host := join(site)):
        assert host.look().status == 200


@postgresql_only
def test_a_server_plays_on_when_another_migrates_a_column(site, join):
    client = join(site)
    for _ in range(20):  # Often enough that psycopg would prepare the query, if it were allowed to.
        client.look()
    with psycopg.connect(site.database_url) as other:
        other.execute("ALTER TABLE tables_player ALTER COLUMN name TYPE varchar(90)")
    assert [client.look().status for _ in range(6)] == [200] * 6
