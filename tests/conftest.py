import os
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from robosim.cli import main

os.environ["QT_QPA_PLATFORM"] = "offscreen"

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


@pytest.fixture
def robosim(monkeypatch, capsys):
    """Run the command line in this process: `robosim("run", "--seed", 3)`."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["robosim", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Finished(stop.value.code or 0, *capsys.readouterr())

    return call
