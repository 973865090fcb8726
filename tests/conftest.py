import json
import os
import pickle
import sys
import weakref
from dataclasses import dataclass

import pytest
from hypothesis import settings

from robosim.cli import main
from robosim.lab.running.job import ONE_THREAD

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.update(ONE_THREAD)  # The tests fill every core already. NumPy must load after this.

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@dataclass
class Finished:
    status: int
    out: str
    err: str


@pytest.fixture
def undrawn_figures(monkeypatch):
    """A report's figures are built but not drawn, which is most of its cost."""
    monkeypatch.setattr("robosim.lab.reports.page.render_figure", lambda figure, form: b"<svg/>")
    monkeypatch.setattr("robosim.lab.reports.page.save_figure", lambda figure, path: None)


class InProcessWorker:
    def __init__(self, setup):
        self._play, self.stop = pickle.loads(setup[0]), weakref.finalize(self, lambda: None)

    def attempt(self, trial):
        row = {**self._play(trial), "error": ""}
        return json.loads(json.dumps(row, default=lambda value: value.item()))


@pytest.fixture
def no_workers(monkeypatch):
    """A batch is played in this process, for tests that are not about workers or failures."""
    monkeypatch.setattr("robosim.lab.running.job.Worker", InProcessWorker)


@pytest.fixture
def robosim(monkeypatch, capsys):
    """Run the command line in this process: `robosim("run", "--seed", 3)`."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["robosim", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Finished(stop.value.code or 0, *capsys.readouterr())

    return call
