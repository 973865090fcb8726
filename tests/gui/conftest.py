from contextlib import ExitStack

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QPainter

import robosim
from robosim.core.simulator import Simulator
from robosim.domains import find_domain
from robosim.gui.shell.window import MainWindow
from robosim.recording.recorder import Recorder
from robosim.study.sessions.admission import Arrival, admit
from tests.gui.sitting import Sitting


def forget_edits(window):
    window.playback.unsaved.clear()
    if window.editor:
        window.editor.history.setClean()


@pytest.fixture(autouse=True)
def own_settings(tmp_path):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "ini"))


@pytest.fixture
def open_window(qtbot):
    """A window, shown and paused at the start."""

    def opened(scenario=None, selector="alegaatr", domain="table", plugins=(), **options):
        found = find_domain(domain, plugins)
        world = robosim.load_scenario(
            scenario or found.window_scenario or None, domain=found, **options
        )
        window = MainWindow(Recorder(Simulator(found), world, selector), Simulator(found))
        qtbot.addWidget(window, before_close_func=forget_edits)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        qtbot.waitUntil(lambda: window.main_view.plot is not None)
        return window

    return opened


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def sit(qtbot):
    """Seats P01 in a study's folder, in place of whoever sat before."""
    with ExitStack() as stack:

        def seated(folder, plugins=None, **arrival):
            stack.close()
            session = stack.enter_context(admit(folder, Arrival("P01", **arrival), plugins))
            sitting = Sitting(session)
            stack.callback(sitting.window.close)
            return sitting

        yield seated


@pytest.fixture
def drawn(monkeypatch):
    """All the text that is painted."""
    texts, draw = [], QPainter.drawText

    def draw_and_note(painter, *arguments):
        texts.extend(each for each in arguments if isinstance(each, str))
        draw(painter, *arguments)

    monkeypatch.setattr(QPainter, "drawText", draw_and_note)
    return texts
