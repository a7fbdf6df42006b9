from tables.core.refusal_words import MESSAGES
from tables.core.refusals import Code


def test_every_code_has_its_words():
    assert set(MESSAGES) == set(Code)
