import itertools
import os
import signal
import sqlite3
import subprocess
import sys
import time

import pytest

from robosim.errors import InputError
from robosim.lab.running.batch import run_batch
from robosim.lab.running.store import open_store, read_results

TRIALS = [{"n": n} for n in range(5)]


def square(trial):
    return {"square": trial["n"] ** 2}


def test_an_episode_that_hangs_or_crashes_fails_alone():
    def catch_everything():
        while True:
            try:
                time.sleep(3600)
            except BaseException:
                print("caught")

    faults = {
        1: catch_everything,
        2: lambda: sum(itertools.repeat(0)),  # It never releases the interpreter's lock.
        3: lambda: os.kill(os.getpid(), signal.SIGKILL),
    }
    results = run_batch(
        "toy", {}, TRIALS, lambda t: faults.get(t["n"], print)() or {}, jobs=1, wall_limit=0.5
    )
    assert list(results.played["n"]) == [0, 4]
    *hung, killed = results.failed["error"]
    assert all(error.startswith("stopped after 0.5 s of real time, at ") for error in hung)
    assert hung[0].endswith("in catch_everything")
    assert "died with status -9" in killed


def test_a_script_needs_no_main_guard_and_its_own_classes_reach_the_workers(tmp_path):
    (tmp_path / "script.py").write_text(
        "from robosim.lab.running.batch import run_batch\n"
        "class Play:\n"
        "    def __call__(self, trial): return {'x': trial['n'] + 1}\n"
        "print(run_batch('toy', {}, [{'n': 1}, {'n': 2}], Play(), jobs=2).rows['x'].sum())"
    )
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"]).strip() == b"5"


def test_resuming_plays_what_failed_or_is_new(tmp_path):
    first = run_batch("toy", {}, TRIALS[:3], lambda trial: {"x": 1 / trial["n"]}, tmp_path, jobs=1)
    assert first.failed["error"].item().startswith("ZeroDivisionError")
    second = run_batch("toy", {}, TRIALS, lambda t: {"x": 1 / (t["n"] or -1)}, tmp_path, jobs=1)
    assert list(second.rows["x"]) == [-1, 1, 1 / 2, 1 / 3, 1 / 4]


@pytest.mark.parametrize(
    ("more", "changed", "message"), [(0, "1", "x was 1.0, now 0.5"), (1, "-1", "now fails")]
)
def test_a_resume_is_refused_if_one_condition_plays_differently(tmp_path, more, changed, message):
    def play(trial):
        applies = (trial["selector"], trial["pace"]) == ("b", 37)
        return {"x": 1 / (1 + applies * float(weights.read_text()))}

    def run(seeds):
        cells = itertools.product(range(seeds), range(40), "ab")
        trials = [dict(zip(("seed", "pace", "selector"), cell, strict=True)) for cell in cells]
        return run_batch("toy", {}, trials, play, tmp_path, jobs=1)

    weights = tmp_path / "weights.txt"
    weights.write_text("0")
    run(5)
    before = (tmp_path / "results.sqlite").read_bytes()
    weights.write_text(changed)
    with pytest.raises(InputError, match=message):
        run(5 + more)
    assert (tmp_path / "results.sqlite").read_bytes() == before


def test_the_store_alone_holds_the_results_while_a_batch_runs(tmp_path):
    def copy_midway(items, total):
        yield from items
        (tmp_path / "results.sqlite").write_bytes((tmp_path / "out/results.sqlite").read_bytes())

    run_batch("toy", {}, TRIALS, lambda _: {}, tmp_path / "out", jobs=1, progress=copy_midway)
    assert len(read_results(tmp_path).rows) == 5


def test_a_cluster_enforces_the_limit_and_losing_its_last_worker_ends_the_batch(monkeypatch):
    distributed = pytest.importorskip("distributed")

    def play(trial):
        time.sleep(3600 if trial["n"] == 2 else 0)
        return {}

    def close_workers(items, total):
        cluster.sync(cluster.workers[0].close)
        return items

    monkeypatch.setattr("robosim.lab.running.workers.CLUSTER_WAIT_SECONDS", 2)
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, processes=False, **local) as cluster:
        options = {"cluster": cluster.scheduler_address, "wall_limit": 0.5}
        assert list(run_batch("toy", {}, TRIALS, play, **options).failed["n"]) == [2]
        with pytest.raises(InputError, match="has no workers"):
            run_batch("toy", {}, TRIALS, play, progress=close_workers, **options)


def test_a_full_disk_is_named_and_keeps_what_was_stored(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def on_a_small_disk(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 30")
        return database

    def play(trial):
        return {"text": "x" * 40_000}

    monkeypatch.setattr(sqlite3, "connect", on_a_small_disk)
    run_batch("toy", {}, TRIALS[:2], play, tmp_path, jobs=1)
    with pytest.raises(InputError, match="disk is full"):
        run_batch("toy", {}, TRIALS, play, tmp_path, jobs=1)
    assert len(read_results(tmp_path).rows) == 2


def test_two_batches_cannot_share_a_folder_at_once(tmp_path):
    with open_store(tmp_path), pytest.raises(InputError, match="another batch is using it"):
        run_batch("toy", {}, TRIALS, square, tmp_path, jobs=1)
