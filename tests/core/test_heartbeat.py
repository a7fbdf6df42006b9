"""A worker that saw no error learns of an outage from the database."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tables.core import heartbeat, outages
from tables.models import Heartbeat
from tables.play.services import deadlines
from tests.clock import wait
from tests.play.shared_table import deal, gather


@pytest.fixture
def to_move(games, monkeypatch):
    """Tells whose turn it is at a table that was just dealt."""
    monkeypatch.setattr(heartbeat, "running", True)
    table, players = gather()
    deal(table, players)
    heartbeat.beat()
    return lambda: deadlines.load_and_settle(table.pk).bet_to_move.player.name


def beat_for(seconds):
    for _ in range(seconds // heartbeat.SECONDS_BETWEEN_BEATS):
        wait(heartbeat.SECONDS_BETWEEN_BEATS)
        heartbeat.beat()


def test_a_gap_in_the_beats_starts_the_turn_again_once(to_move):
    wait(35)
    assert to_move() == "Ada"
    beat_for(26)
    assert to_move() == "Ada"
    beat_for(6)
    assert to_move() == "Bo"


def test_a_time_without_requests_is_no_outage(to_move):
    beat_for(32)
    assert to_move() == "Bo"


def test_an_error_that_one_worker_saw_counts_for_the_others(to_move):
    knew_before = outages.reachable_since
    beat_for(20)
    outages.note_outage()
    beat_for(12)
    outages.reachable_since = knew_before
    assert to_move() == "Ada"


def test_a_turn_that_is_in_time_asks_for_no_heartbeat(to_move, monkeypatch):
    monkeypatch.setattr(heartbeat, "beat", pytest.fail)
    assert to_move() == "Ada"


def test_a_site_with_no_deadline_writes_nothing(db):
    heartbeat.beat()
    assert not Heartbeat.objects.exists()


def test_turns_run_out_again_after_a_wrong_clock_is_set_back(to_move):
    tomorrow = timezone.now() + timedelta(days=1)
    Heartbeat.objects.update(beat_at=tomorrow, reachable_since=tomorrow)
    outages.reachable_since = tomorrow
    beat_for(34)
    assert to_move() == "Bo"
