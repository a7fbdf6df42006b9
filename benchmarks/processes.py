"""CPU time, memory, threads and files of other processes. Linux only."""

import ctypes
import re
import time
from contextlib import suppress
from pathlib import Path


def children(parent):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == parent:
                found.append(int(stat.parent.name))
    return sorted(found)


class Meter:
    """The CPU time of a process and the children that it has now: user and system, all threads."""

    def __init__(self, parent):
        self.readings = {}
        for pid in [parent, *children(parent)] if parent else []:
            clock = ctypes.c_int()  # /proc counts in steps of 10 ms, which is several moves.
            if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0:
                self.readings[clock.value] = 0
        self.lap()

    def lap(self):
        """Seconds since the last call."""
        before = sum(self.readings.values())
        for clock in self.readings:
            with suppress(OSError):  # It has ended.
                self.readings[clock] = time.clock_gettime(clock)
        return sum(self.readings.values()) - before


def peak_megabytes(pid):
    """Resident memory, which includes what a worker shares with the others."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6


def threads(pid):
    return len(list(Path(f"/proc/{pid}/task").iterdir()))


def open_files(pid):
    found = []
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(OSError):  # It was closed meanwhile.
            found.append(descriptor.readlink())
    return found


def forget_peak(pid):
    Path(f"/proc/{pid}/clear_refs").write_text("5")
