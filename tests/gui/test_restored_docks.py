"""Restoring docks into a hidden, maximised window that they do not fit makes Qt keep a copy of
their layout. Moving a dock before the window has its size then frees what the copy points to.
"""

import json
import os
import subprocess
import sys

SCREEN = {"name": "wide", "x": 0, "y": 0, "width": 1920, "height": 1080}
TWO_WINDOWS = """
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
import robosim
from robosim.core.simulator import Simulator
from robosim.domains import find_domain
from robosim.gui.startup import application
from robosim.recording.recorder import Recorder

application()
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, ".")
from robosim.gui.shell.window import MainWindow

def new_window():
    simulator = Simulator(find_domain("table"))
    return MainWindow(Recorder(simulator, robosim.load_scenario(), "solo"), simulator)

first = new_window()
dock = next(iter(first.panels.docks))
dock.show()
first.resize(700, 500)
first.showMaximized()
QTest.qWait(50)
first.resizeDocks([dock], [1100], Qt.Orientation.Horizontal)
QTest.qWait(50)
first.close()

second = new_window()
assert second.isMaximized() and second.width() < dock.width()
for each in second.panels.docks:
    second.removeDockWidget(each)
second.show()
QTest.qWait(50)
second.close()
"""


def test_a_dock_can_be_moved_before_a_restored_window_is_shown(tmp_path):
    """In a process of its own, as the fault is a crash."""
    (tmp_path / "screen.json").write_text(json.dumps({"screens": [SCREEN]}))
    variables = {
        "QT_QPA_PLATFORM": "offscreen:configfile=screen.json",
        # glibc then spoils freed memory at once, so that the crash is no matter of luck.
        "MALLOC_PERTURB_": "165",
        "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0",
    }
    command = [sys.executable, "-c", TWO_WINDOWS]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | variables, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
