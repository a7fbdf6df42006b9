"""The letters of the codes that people read out and type."""

import secrets
from textwrap import wrap

# No vowels, so a code spells no word. None of these sounds like another in English or German.
CODE_LETTERS = "CFHJKLMPRTWXZ"
# A group's code is longer than a match's, because it lasts. A login code has 55 bits.
MATCH_CODE_LENGTH, GROUP_CODE_LENGTH, LOGIN_CODE_LENGTH = 6, 8, 15


def random_code(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _place in range(length))


def spaced(code: str) -> str:
    """The code in blocks, for reading out.

    >>> spaced("CFHJKL"), spaced("CFHJKLMP")
    ('CFH JKL', 'CFHJ KLMP')
    """
    return " ".join(wrap(code, min(len(code) // 2, 5) or 1))
