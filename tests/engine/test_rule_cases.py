from dataclasses import replace
from fractions import Fraction

import pytest

from tables.engine import PRESETS, Deck, Game, IllegalMove
from tests.reference import read_json


@pytest.mark.parametrize("case", read_json("rule_cases.json"), ids=lambda case: case["name"])
def test_rule(case):
    rules = PRESETS[case["game"]]
    changes = {"blackjack_pays": rules.blackjack_pays, **case.get("rules", {})}
    changes["blackjack_pays"] = Fraction(changes["blackjack_pays"])
    game = Game(replace(rules, **changes), Deck.stacked(case["deck"]), case["bets"])

    for number, move in enumerate(case["moves"]):
        for refused in case.get("refused", {}).get(str(number), []):
            assert refused not in game.legal_moves()
            with pytest.raises(IllegalMove):
                game.play(refused)
        game.play(move)

    assert game.finished
    assert [player.net for player in game.players] == case["nets"]
    assert len(game.dealer.hand.cards) == case["dealer_cards"]
