import logging
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from tables.core.locking import WriteConflict, retry_on_conflict
from tables.models import Match
from tests.matches.helpers import start_match
from tests.web_client import Browser, Sitting


@pytest.fixture
def scrape(settings, games):
    settings.METRICS_TOKEN = "sesame"
    return lambda token="sesame": Browser().get(
        "/metrics", headers={"Authorization": f"Bearer {token}", "Host": "by.its.address"}
    )


def figures(page):
    samples = [each for kind in text_string_to_metric_families(page.text) for each in kind.samples]
    return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}


def test_there_are_none_without_the_setting(visitor):
    assert visitor.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.parametrize("token", ["", "sesam", "sésame"])
def test_they_need_the_token(scrape, token):
    assert scrape(token).status_code == 401


def test_they_count_what_happens_and_name_nobody(
    scrape, owner, player, django_capture_on_commit_callbacks
):
    before, sitting = figures(scrape()), Sitting(owner, player)
    with django_capture_on_commit_callbacks(execute=True):
        sitting.deal()
        sitting.press("stand")
    owner.generic("JUERGEN", "/no/such/Jürgen/")
    start_match("table", "Ada Bo")
    retry_on_conflict(Mock(side_effect=[WriteConflict, None]))()
    logging.getLogger("blackjack").error("A fault")
    page = scrape()
    grown = {name: value - before.get(name, 0) for name, value in figures(page).items()}
    for name in ("rounds_total", "write_conflicts_total", "faults_total"):
        assert grown[f"blackjack_{name}"] == 1
    assert grown["blackjack_open_tables"] == grown["blackjack_open_matches"] == 1
    assert grown["blackjack_request_seconds_count /tables/<uuid:table_id>/move/"] == 1
    assert grown["blackjack_requests_total other other 404"] == 1
    assert not [word for word in ("rgen", "RGEN", str(sitting.table.pk)) if word in page.text]


def test_they_outlast_the_database(scrape, monkeypatch):
    monkeypatch.setattr(Match.objects, "in_time", Mock(side_effect=OperationalError))
    names = figures(scrape())
    assert "blackjack_faults_total" in names and "blackjack_open_matches" not in names
