"""Episodes, decisions, training and start-up, beside the peers."""

import json
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import psutil

from robosim import load_model, load_scenario
from robosim import run as play
from robosim.domains.table.catalog import CATALOG
from tests.table.tables import PAPER_PEOPLE

ROBOSIM = [sys.executable, "-m", "robosim"]


def fresh_runs(count, selector="alegaatr", models=(), **options):
    for _, kind in zip(range(count), cycle(PAPER_PEOPLE)):
        world = load_scenario(**{"seed": secrets.randbits(32), "bystander": kind} | options)
        yield play(world, selector, models=models)


def times_real_time(count, selector="alegaatr", **options):
    next(fresh_runs(1, selector))
    start = time.process_time()
    simulated = sum(run.episode.time for run in fresh_runs(count, selector, **options))
    return simulated / (time.process_time() - start)


def decision_seconds(selector, model):
    """One choice over all generators. Nothing is cached between decisions."""
    runs = list(fresh_runs(40, selector, [model]))
    start = time.process_time()
    choices = [run.selector.choose(each.situation) for run in runs for each in run.decisions]
    return (time.process_time() - start) / len(choices)


def wall_seconds(*arguments, repeats=9):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        subprocess.run([*ROBOSIM, *map(str, arguments)], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def sample_count(model):
    return sum(len(samples.correction) for samples in model.samples)


def time_peers(sizes):
    uv = [shutil.which("uv")] if shutil.which("uv") else [sys.executable, "-m", "uv"]
    packages = ["--with", "gym-pusht", "--with", "pymunk<7", "--with", "mabwiser"]
    script = Path(__file__).with_name("peers.py")
    arguments = map(str, [script, len(CATALOG.checkers), *sizes])
    command = [*uv, "run", "--quiet", "--isolated", "--no-project", *packages, "python", *arguments]
    return json.loads(subprocess.check_output(command).splitlines()[-1])


def main():
    speed = times_real_time(400)
    print(f"alegaatr, 400 episodes: {speed:,.0f}x real time")
    print(f"alegaatr, 4,000 episodes: {times_real_time(4000):,.0f}x real time")
    print(f"memory after them: {psutil.Process().memory_info().rss / 1e6:.0f} MB")
    for limit in (600, 6000):
        stuck = times_real_time(20, needs_help=True, bystander="unresponsive", time_limit=limit)
        print(f"alegaatr, episodes that run to a limit of {limit} s: {stuck:,.0f}x real time")
    for kind in CATALOG.kinds[1:]:
        print(f"{kind.name}: {times_real_time(60, kind.name):,.0f}x real time")
    print(f"robosim --help: {wall_seconds('--help'):.2f} s")
    print(f"robosim run: {wall_seconds('run', '--seed', secrets.randbits(32)):.2f} s")

    models = [load_model()]
    with tempfile.TemporaryDirectory() as folder:
        for worlds in (16, 205):
            path = Path(folder) / f"{worlds}.npz"
            options = ("--out", path, "--worlds", worlds, "--seed", secrets.randbits(32))
            seconds = wall_seconds("train", *options, repeats=1)
            print(f"robosim train, {worlds + 5} worlds: {seconds:.1f} s")
        models.append(load_model(path))

    peers = time_peers(map(sample_count, models))
    print(
        f"gym-pusht: {peers['pusht']:.0f}x real time; robosim is {speed / peers['pusht']:.0f}x that"
    )
    for model, peer in zip(models, peers["mabwiser"], strict=True):
        print(f"a decision on {sample_count(model):,} samples: MABWiser {peer * 1e6:,.0f} µs")
        for selector in ("alegaatr", "alegaatr-knn"):
            own = decision_seconds(selector, model)
            print(f"  {selector} {own * 1e6:,.0f} µs, {peer / own:.1f}x as fast")


if __name__ == "__main__":
    main()
