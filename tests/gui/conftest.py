import pytest
from PySide6.QtCore import QSettings

import robosim
from robosim.core.simulator import Simulator
from robosim.domains import find_domain
from robosim.gui.shell.window import MainWindow
from robosim.recording.recorder import Recorder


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
