"""Letting time pass, for every thread of this process."""

import time
from contextlib import ExitStack

import time_machine

_travels = ExitStack()


def wait(seconds):
    """Set the clock forward. It runs on from there until the test ends."""
    _travels.enter_context(time_machine.travel(time.time() + seconds))


def reset():
    _travels.close()
