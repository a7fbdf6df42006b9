import numpy as np

from tables.coach.dealer import Dealer
from tables.coach.hands import KINDS, all_hands, shoe_of
from tables.engine import PRESETS


def test_a_shoe_of_whole_numbers_gives_the_same_endings_as_one_of_floats():
    rules = PRESETS["classic"]
    whole, floats = (
        Dealer(rules, shoe, np.arange(KINDS)).endings(all_hands(rules).counts[:100]).stands
        for shoe in (shoe_of(rules), shoe_of(rules).astype(float))
    )
    assert floats.any()
    assert np.array_equal(whole, floats)
