"""After a change to the coach or a preset, write the shipped strategies again with:

uv run blackjack shell -c "from tests.games.test_preset_strategies import write; write()"
"""

import json

import pytest

from tables.coach.strategy import work_out
from tables.engine import PRESETS
from tables.games.services import strategies
from tables.models import StoredStrategy
from tables.models.strategies import PRESET_STRATEGIES, rules_key, strategy_for


def write():
    figures = {rules_key(rules): work_out(rules).to_json() for rules in PRESETS.values()}
    PRESET_STRATEGIES.write_text(json.dumps(figures, separators=(",", ":")) + "\n")


def nearly(text):
    """The last digits of a sum differ between processors."""
    return pytest.approx(float(text), abs=1e-6)


@pytest.mark.parametrize("slug", PRESETS)
def test_a_shipped_strategy_is_the_one_that_the_coach_works_out(slug):
    shipped = json.loads(PRESET_STRATEGIES.read_bytes(), parse_float=nearly)
    worked_out = json.loads(json.dumps(work_out(PRESETS[slug]).to_json()))
    assert worked_out == shipped[rules_key(PRESETS[slug])]


def test_a_new_site_works_out_no_presets_strategy(games, monkeypatch):
    monkeypatch.setattr("tables.models.strategies.work_out", pytest.fail)
    strategy_for.cache_clear()
    for game in games.values():
        strategies.prepare(game)
    assert StoredStrategy.objects.count() == len(PRESETS)
