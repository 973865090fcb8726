import csv
import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from robosim.cli import batch

SMALL = ["--selectors", "alegaatr,eee", "--bystanders", "helpful", "--seed", "3"]


@pytest.fixture
def run(robosim, tmp_path, undrawn_figures):
    """A batch into tmp_path/out."""
    return lambda *more: robosim("batch", "--jobs", 1, "--out", tmp_path / "out", *more)


def rows(folder):
    with (folder / "episodes.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.usefixtures("no_workers")
def test_any_row_can_be_run_again_alone(run, robosim, tmp_path):
    assert run(*SMALL, "--worlds", 2, "--paces", "2,5.5", "--needs-help").status == 0
    assert len(rows(tmp_path / "out")) == 8
    for row in rows(tmp_path / "out"):
        alone = json.loads(robosim(*shlex.split(row["command"])[1:], "--json").out)
        assert alone["time_s"] == float(row["time_s"])


@pytest.mark.usefixtures("no_workers")
def test_more_worlds_extend_a_batch_and_other_settings_are_refused(run, tmp_path):
    small = ["--selectors", "solo,eee", *SMALL[2:]]
    run(*small, "--worlds", 1)
    first = rows(tmp_path / "out")
    run(*small, "--worlds", 2)
    extended = rows(tmp_path / "out")
    assert (extended[:2], len(extended)) == (first, 4)
    assert "seed was 3, now 4" in run(*small, "--worlds", 2, "--seed", 4).err
    assert "larger batch" in run(*small, "--worlds", 1).err
    assert run(*small, "--worlds", 2).status == 0
    assert rows(tmp_path / "out") == extended


def test_someone_elses_files_are_not_written_over(run, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "episodes.csv").write_text("mine")
    assert run(*SMALL).status == 2
    assert (tmp_path / "out" / "episodes.csv").read_text() == "mine"


@pytest.mark.usefixtures("no_workers")
def test_an_experiment_file_sweeps_options_and_marks_the_privileged(run, tmp_path):
    text = '\ufeffSelectors = ["alegaatr:stalled=on/off", "informed"]\r\nworlds = 1.0\r\n'
    (tmp_path / "e.toml").write_bytes(f'{text}bystanders = "Fully Responsive"'.encode())
    assert "informed (privileged)" in run(tmp_path / "e.toml").out
    found = [(row["selector"], row["privileged"]) for row in rows(tmp_path / "out")]
    assert found == [("alegaatr", "False"), ("alegaatr:stalled=off", "False"), ("informed", "True")]


@pytest.mark.parametrize("name", ["paper", "baselines", "guards"])
@pytest.mark.usefixtures("no_workers")
def test_a_bundled_experiment_in_which_all_time_out_ranks_nothing(run, name):
    done = run(name, "--worlds", 1, "--time-limit", 2, "--bystanders", "helpful")
    assert (done.status, "nothing to rank" in done.out, "nan" in done.out) == (0, True, False)


@pytest.mark.usefixtures("no_workers")
def test_names_stay_text(run, tmp_path):
    for at, name in enumerate(["<b>x</b>", "=1+1", "$a_b$ & 5%"]):
        (tmp_path / f"{at}.toml").write_text(f'name = "{name}"')
    assert run("--selectors", "solo", "--scenarios", tmp_path, "--worlds", 1).status == 0
    out = tmp_path / "out"
    html = (out / "report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;x&lt;/b&gt;" in html and "<b>" not in html
    latex = (out / "tables" / "scenarios.tex").read_text()
    assert r"\textless{}b\textgreater{}x" in latex and r"\$a\_b\$ \& 5\%" in latex
    assert rows(out)[1]["scenario"] == "'=1+1"


@pytest.mark.parametrize("selectors", ["bad", "solo,bad"])
def test_an_episode_that_raises_is_a_failed_row(run, tmp_path, selectors):
    (tmp_path / "bad.py").write_text(
        "import robosim\n"
        "class Bad(robosim.Selector):\n"
        "    name = 'bad'\n"
        "    def choose(self, situation): return 1 / 0\n"
    )
    options = ["--plugin", tmp_path / "bad.py", "--bystanders", "helpful", "--worlds", 1]
    done = run("--selectors", selectors, *options)
    assert (done.status, "robosim run random --selector bad" in done.err) == (1, True)
    assert "ZeroDivisionError" in rows(tmp_path / "out")[-1]["error"]


def test_a_store_of_version_1_gives_its_report(robosim, tmp_path):
    stored = Path(__file__).parents[1] / "fixtures" / "results-v1.sqlite"
    shutil.copy(stored, tmp_path / "results.sqlite")
    assert robosim("report", tmp_path).status == 0
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("<img") == 5
    assert (tmp_path / "figures" / "summary.pdf").read_bytes().startswith(b"%PDF")
    assert len(rows(tmp_path)) == 4


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def same_as_one_job(robosim, tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "_publish", lambda results, folder, domain: None)

    def check(settings, *way):
        assert robosim("batch", *settings, *way, "--out", tmp_path / "out").status == 0
        assert robosim("batch", *settings, "--jobs", 1, "--out", tmp_path / "one").status == 0
        one, other = ((tmp_path / each / "episodes.csv").read_bytes() for each in ("one", "out"))
        assert one == other

    return check


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_batch_leaves_no_worker_and_resumes(tmp_path, same_as_one_job, stop):
    settings = ["--selectors", "eee", "--bystanders", "helpful", "--worlds", "200"]
    command = ["-m", "robosim", "batch", *settings, "--jobs", "2", "--out", tmp_path / "out"]
    process = psutil.Popen(
        [sys.executable, *command],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    log = tmp_path / "out" / "results.sqlite"
    wait_for(lambda: log.exists() and b'"blocks_placed"' in log.read_bytes())
    workers = process.children(recursive=True)
    process.send_signal(stop)
    assert process.wait(60) in (128 + stop, -signal.SIGKILL)
    assert len(workers) >= 2
    wait_for(lambda: all(map(is_gone, workers)))
    if stop == signal.SIGKILL:
        same_as_one_job(settings, "--jobs", 2)


def test_a_dask_cluster_gives_the_same_episodes(tmp_path, same_as_one_job):
    pytest.importorskip("distributed")
    card = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--scheduler-file", card, "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0"]
    roles = (["scheduler", "--port", "0"], ["worker", "--nthreads", "1", "--no-nanny"])
    started = [subprocess.Popen([sys.executable, "-m", "dask", *role, *local]) for role in roles]
    try:
        wait_for(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        same_as_one_job([*SMALL, "--worlds", 10], "--cluster", address)
    finally:
        for process in started:
            process.kill()
            process.wait()
