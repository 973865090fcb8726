import pytest
from PySide6.QtCore import QSettings

from robosim.domains.table.recording.recorder import STANDARD, Recorder
from robosim.domains.table.scenarios.files import load_scenario, override
from robosim.gui.shell.window import MainWindow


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

    def opened(scenario="paper-figure-5", selector="alegaatr", equipment=STANDARD, **options):
        world = override(load_scenario(scenario), **options)
        window = MainWindow(Recorder(world, selector, equipment), equipment)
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
