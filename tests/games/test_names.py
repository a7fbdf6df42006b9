"""The names of games that players have made."""

from random import Random

from django.utils import translation

from tables.engine import PRESETS
from tables.games.forms import RulesForm
from tables.models.game_names import name_from_rules


def test_different_rules_never_share_a_name(db):
    random = Random(1)
    choices = {name: [value for value, _ in f.choices] for name, f in RulesForm({}).fields.items()}
    tried = set()
    for preset in PRESETS.values():
        for _ in range(150):
            changes = {name: random.choice(choices[name]) for name in random.sample([*choices], 2)}
            form = RulesForm(RulesForm.query_for(preset) | changes)
            if form.is_valid():
                tried.add(form.rules)
    assert len(tried) > 200
    for language in ("en", "de"):
        with translation.override(language):
            assert len({name_from_rules(rules) for rules in tried}) == len(tried)
