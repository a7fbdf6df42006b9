"""The `blackjack` command: manage.py, installed."""

import errno
import os
import signal
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

from blackjack_site.environment import BadSetting, warn_of_unknown_names


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The workers already use every core.
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("BLACKJACK_DEBUG", "true")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("blackjack-site"))
        return
    if sys.argv[1:2] in (["backup"], ["restore"]):  # So that they clear their drafts away.
        signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        warn_of_unknown_names()  # Here, because every worker reads the settings again.
        _run_command()
    except BadSetting as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # The reader has had enough, as `head` does.
        _discard_output()
        sys.exit(141)  # What a shell reports for any other program that is ended this way.
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        _discard_output()
        sys.exit(f"Cannot write: {error.strerror}.")


def _run_command() -> None:
    try:
        execute_from_command_line(sys.argv)
    finally:
        if sys.stdout:
            sys.stdout.flush()  # At Python's exit, it would be too late to catch an error.


def _discard_output() -> None:
    """Sends what is left to the null device, since Python flushes once more as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
