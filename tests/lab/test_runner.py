import os
import signal
import sqlite3
import time

import pytest

from robosim.errors import InputError
from robosim.lab.batch import run_batch
from robosim.lab.store import open_store, read_results

TRIALS = [{"n": n} for n in range(5)]


def square(trial):
    return {"square": trial["n"] ** 2}


def spin():
    while True:
        pass


@pytest.mark.parametrize("hang", [spin, lambda: time.sleep(3600)])
def test_an_episode_that_never_returns_fails_alone(hang):
    def play(trial):
        return hang() if trial["n"] == 2 else square(trial)

    results = run_batch("toy", {}, TRIALS, play, jobs=1, wall_limit=1)
    assert list(results.played["square"]) == [0, 1, 9, 16]
    assert "test_runner.py, line" in results.failed["error"].item()


def test_resuming_plays_only_what_failed_or_is_new(tmp_path):
    first = run_batch("toy", {}, TRIALS[:3], lambda trial: {"x": 1 / trial["n"]}, tmp_path, jobs=1)
    assert first.failed["error"].item().startswith("ZeroDivisionError")
    second = run_batch("toy", {}, TRIALS, lambda trial: {"x": -1}, tmp_path, jobs=1)
    assert list(second.rows["x"]) == [-1, 1, 0.5, -1, -1]


def test_a_killed_worker_is_named_and_the_batch_can_go_on(tmp_path):
    run_batch("toy", {}, TRIALS[:2], square, tmp_path, jobs=1)
    with pytest.raises(InputError, match=r"a worker was killed.*same command"):
        run_batch(
            "toy", {}, TRIALS, lambda _: os.kill(os.getpid(), signal.SIGKILL), tmp_path, jobs=2
        )
    assert len(read_results(tmp_path).rows) == 2
    assert len(run_batch("toy", {}, TRIALS, square, tmp_path, jobs=1).played) == 5


def test_a_full_disk_is_named_and_keeps_what_was_stored(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def on_a_small_disk(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 30")
        return database

    monkeypatch.setattr(sqlite3, "connect", on_a_small_disk)
    with pytest.raises(InputError, match="disk is full"):
        run_batch("toy", {}, TRIALS, lambda _: {"text": "x" * 40_000}, tmp_path, jobs=1)
    assert len(read_results(tmp_path).rows) == 2


def test_two_batches_cannot_share_a_folder_at_once(tmp_path):
    with open_store(tmp_path), pytest.raises(InputError, match="another batch is using it"):
        run_batch("toy", {}, TRIALS, square, tmp_path, jobs=1)
