"""Letting time pass, for every thread of this process."""

import time
from contextlib import ExitStack

import time_machine

_travels = ExitStack()


def wait(seconds, tick=True):
    """Set the clock forward. It runs on from there, or stands still, until the test ends."""
    _travels.enter_context(time_machine.travel(time.time() + seconds, tick=tick))


def reset():
    _travels.close()
