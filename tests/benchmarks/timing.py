"""What a piece of work, or a whole command, costs."""

import contextlib
import os
import secrets
import subprocess
import sys
import time
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def fresh_seed():
    return secrets.randbelow(10**9)


def cost(*arguments):
    """Of one robosim command. The memory is the peak resident size of its main process."""
    before, start, peak = os.times(), time.perf_counter(), 0
    command = [sys.executable, "-m", "robosim", *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    assert process.returncode == 0, command
    wall, after = time.perf_counter() - start, os.times()
    cpu = after.children_user + after.children_system
    return Cost(wall, cpu - before.children_user - before.children_system, peak / 1e6)


def seconds_each(work, at_least=0.5):
    """CPU seconds for a unit of work. `work` does some, and gives the number of units."""
    start, units = time.process_time(), 0
    while (spent := time.process_time() - start) < at_least:
        units += work()
    return spent / units


def duration(seconds):
    """To three digits, in the unit that suits it."""
    rounded = float(f"{seconds:.3g}")
    unit, size = ("s", 1) if rounded >= 1 else ("ms", 1e-3) if rounded >= 1e-3 else ("µs", 1e-6)
    return f"{rounded / size:.3g} {unit}"


def times(ratio):
    return f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:#.2g}×"
