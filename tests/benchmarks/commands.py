"""What a command costs."""

import contextlib
import subprocess
import sys
import time

import psutil


def cost(*arguments):
    """Wall seconds of one command, and the megabytes of its largest process."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "robosim", *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak = max(peak, *(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 1e6
