"""How a batch scales with workers and with episodes: python -m tests.benchmarks.bench_batch."""

import secrets
import sys
import tempfile

from tests.benchmarks.commands import cost

EPISODES_A_WORLD = 9


def measure(worlds, jobs):
    """Wall seconds for the default batch with its report, printed with the largest process."""
    with tempfile.TemporaryDirectory() as folder:
        options = {"worlds": worlds, "jobs": jobs, "seed": secrets.randbelow(10**9), "out": folder}
        wall, peak = cost("batch", *(f"--{name}={value}" for name, value in options.items()))
    print(f"{worlds * EPISODES_A_WORLD} episodes, {jobs} jobs: {wall:.1f} s, {peak:.0f} MB")
    return wall


def main(worlds=1500):
    short, long, alone = measure(worlds // 10, 2), measure(worlds, 2), measure(worlds, 1)
    print(f"Ten times the episodes take {long / short:.1f} times as long")
    print(f"Two workers are {alone / long:.2f} times as fast as one")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
