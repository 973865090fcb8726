"""How time and memory grow when a job is ten times as large."""

import tempfile
import tracemalloc
from pathlib import Path

import tomlkit

import robosim
from robosim.aat.correction import _estimate
from tests.benchmarks.timing import cost, duration, fresh_seed, seconds_each, times

EPISODES = (
    ("Table, stuck for {} s", "table", "time_limit", 600, {"needs_help": True}),
    ("Games, {} rounds", "games", "rounds", 50, {}),
    ("Pursuit, {} steps", "pursuit", "step_limit", 20, {"size": 100, "team": "greedy"}),
    ("Stag Hunt, {} steps", "stag-hunt", "step_limit", 5, {"size": 100}),
    ("Junior High Game, {} rounds", "junior-high", "rounds", 30, {}),
    ("Forex, {} bars", "forex", "bars", 1560, {}),
    ("Leading, {} rounds", "leading", "rounds", 30, {}),
    ("Teaching, {} rounds", "teaching", "rounds", 20, {}),
)
"""A label, the domain, the key that grows with its usual value, and other keys."""


def episode(domain, keys):
    """CPU seconds, and the peak of the megabytes that it allocates."""

    def play():
        _estimate.cache_clear()  # Short games repeat each other, and would share estimates.
        robosim.run(domain=domain, seed=fresh_seed(), **keys)
        return 1

    play()
    seconds = seconds_each(play, 0.3)
    tracemalloc.start()
    play()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def commands(folder, scale):
    """Each with its label."""
    recording, study = folder / "run.robosim", folder / "study"
    stuck = "--needs-help", "--seed", fresh_seed(), "--time-limit", 600 * scale
    yield f"run --record, {600 * scale} s", ("run", *stuck, "--record", recording)
    yield "replay --verify", ("replay", recording, "--verify")
    yield "replay --csv", ("replay", recording, "--csv", folder / "run.csv")
    worlds = "--worlds", 10 * scale, "--seed", fresh_seed(), "--jobs", 1
    yield f"batch, {10 * scale} worlds", ("batch", *worlds, "--out", folder / "batch")
    cost("study", "new", study)
    protocol = tomlkit.parse((study / "protocol.toml").read_text("utf-8"))
    protocol.update(participants=2 * scale, seed=fresh_seed())
    (study / "protocol.toml").write_text(tomlkit.dumps(protocol), "utf-8")
    yield f"study rehearse, {2 * scale} participants", ("study", "rehearse", study)


def command_costs(scale):
    with tempfile.TemporaryDirectory() as folder:
        return {label: cost(*words)[1:] for label, words in commands(Path(folder), scale)}


def row(label, usual, large):
    return {
        "Job": label,
        "Time": duration(usual[0]),
        "Memory": f"{usual[1]:.3g} MB",
        "Time at ten times the size": times(large[0] / usual[0]),
        "Memory then": times(large[1] / usual[1]),
    }


def rows(options):
    for label, domain, key, size, keys in EPISODES:
        costs = (episode(domain, {**keys, key: size * scale}) for scale in (1, 10))
        yield row(label.format(size), *costs)
    usual, large = command_costs(1), command_costs(10)
    yield from map(row, usual, usual.values(), large.values(), strict=True)
