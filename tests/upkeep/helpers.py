import io

import pytest
from django.core.management import CommandError, call_command

from tables.upkeep import archive


def audit():
    out = io.StringIO()
    call_command("audit", stdout=out)
    return out.getvalue()


def faults():
    out = io.StringIO()
    with pytest.raises(CommandError, match="fault") as failure:
        call_command("audit", stdout=out)
    assert failure.value.returncode == 1
    return out.getvalue()


def rewritten(source, target, change):
    """A backup with a right checksum and other contents."""
    with source.open("rb") as file:
        header, *entries = archive.read(file)
    change(header, entries)
    with target.open("wb") as file:
        archive.write(file, header, entries)
    return target
