from tables.presenters.refusals import MESSAGES
from tables.services.refusals import Code


def test_every_code_has_its_words():
    assert set(MESSAGES) == set(Code)
