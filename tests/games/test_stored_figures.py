"""A worker that has never met an unlisted game reads its figures, and does not analyse it all."""

from random import Random
from unittest.mock import Mock

import pytest

from tables.coach import drills, strategy, values
from tables.engine import PRESETS
from tables.models import HouseRules
from tables.models.strategies import strategy_for
from tests.helpers import play_round


@pytest.fixture
def slug(owner, player):
    owner.post("/own-table/", {"variant": "17-und-4", "decks": "1"})
    slug = HouseRules.objects.get(unlisted=True).slug
    play_round(player, slug=slug)
    return slug


@pytest.mark.parametrize(
    "page",
    ["/games/{}/", "/games/{}/statistics/", "/games/{}/practice/?cards=T+6+9&move=stand"],
)
def test_a_page_takes_no_whole_analysis(owner, slug, page, monkeypatch):
    rules = HouseRules.objects.get(slug=slug).rules
    whole = [Mock(wraps=values._return), Mock(wraps=strategy.strategy_chart)]
    monkeypatch.setattr(values, "_return", whole[0])
    monkeypatch.setattr(strategy, "strategy_chart", whole[1])
    strategy_for.cache_clear()
    strategy.basic_strategy.cache_clear()
    assert owner.get(page.format(slug)).status_code == 200
    assert rules not in [call.args[0] for each in whole for call in each.call_args_list]


def test_a_soft_drill_analyses_no_hard_hand(monkeypatch):
    monkeypatch.setattr(drills, "unsplit", unsplit := Mock(wraps=drills.unsplit))
    rules = PRESETS["classic"]
    drills.deal_drill(rules, "soft", Random(1))
    assert {rules.hand(call.args[1]).soft for call in unsplit.call_args_list} == {True}
