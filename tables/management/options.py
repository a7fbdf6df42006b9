"""Reading a command's options. Checked here, since argparse buries the reason under its usage."""

import re

from django.core.management import CommandError


def whole_number(option: str, value: str | int, highest: int) -> int:
    text = str(value)
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= highest):
        raise CommandError(f"{option} must be a whole number from 1 to {highest}, not {text!r}.")
    return int(text)


def number_of_rounds(value: str | int) -> int:
    """With separators for thousands allowed, as in "5,000"."""
    return whole_number(
        "--rounds", re.sub(r"[,._' ](?=\d{3}(?!\d))", "", str(value).strip()), 10**7
    )
