"""The window's frames. With no display it runs offscreen.

`python -m tests.benchmarks.bench_window` checks its start-up, closing, memory and pacing instead.
"""

import gc
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import count

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QEventLoop, QSettings, Qt, QTimer

import robosim
from robosim.cli import GC_THRESHOLD
from robosim.core.simulator import Simulator
from robosim.domains import BUILT_IN, find_domain
from robosim.domains.table.rules.clock import ticks
from robosim.gui.startup import application
from robosim.recording.recorder import Recorder
from tests.benchmarks.timing import duration, fresh_seed

FULL_HD = 1920, 1080
RATE, FRAMES = 60, 480
KEYS = {
    "table": {"needs_help": True, "bystander": "malicious"},
    "pursuit": {"size": 30},
    "stag-hunt": {"size": 50},
}
"""Worlds that last for as many frames."""

# Each prints at its first painting of the widget that fills the window.
FIRST_PAINT = """
import os, sys, time
def watch(kind):
    paint = kind.paintEvent
    def painted(self, event):
        paint(self, event)
        print(time.time(), time.process_time(), flush=True)
        os._exit(0)
    kind.paintEvent = painted
"""
EMPTY_PLOT = """
import pyqtgraph as pg
app = pg.mkQApp()
watch(pg.PlotWidget)
plot = pg.PlotWidget(); plot.resize(1280, 720); plot.show(); app.exec()
"""
ROBOSIM = """
from robosim.gui.views.table.view import TableView
from robosim.cli import main
watch(TableView)
main()
"""
WITH_PLOT = ROBOSIM.replace("views.table.view", "panels.plot").replace("TableView", "ForecastPlot")
CLOSE_AFTER = """
import sys
from PySide6.QtCore import QTimer
from robosim.cli import main
from robosim.gui.startup import application
app, wait = application(), int(sys.argv.pop())
QTimer.singleShot(0, lambda: QTimer.singleShot(wait, app.closeAllWindows))
main()
"""


def busy_window(domain="table", size=(1280, 720)):
    """With all docks in view."""
    from robosim.gui.shell.window import MainWindow

    world = robosim.load_scenario(domain=domain, seed=fresh_seed(), **KEYS.get(domain, {}))
    simulator = Simulator(find_domain(domain))
    window = MainWindow(Recorder(simulator, world, simulator.domain.default_selector), simulator)
    areas = Qt.DockWidgetArea.RightDockWidgetArea, Qt.DockWidgetArea.LeftDockWidgetArea
    for index, dock in enumerate(window.panels.docks):
        window.addDockWidget(areas[index % 2], dock)
        dock.show()
    window.showNormal()  # On a small screen it would open maximised, whatever its size.
    window.resize(*size)
    wait(0.3)
    assert window.size().toTuple() == size, "the screen is too small for this window"
    return window


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def frame_costs(window):
    """CPU seconds on the window's thread for each frame, at normal speed."""
    pacer, costs = window.playback.pacer, []
    pacer.findChild(QTimer).setInterval(10**6)  # It plays, but this loop gives the frames.
    pacer._now = count(0, 1 / RATE).__next__
    window.playback.play()
    while pacer.running and len(costs) < FRAMES:
        before = time.thread_time()
        pacer.beat()
        application().processEvents()
        costs.append(time.thread_time() - before)
    window.playback.pause()
    return np.array(costs)


def frames(label, domain="table", start=0, rival=None):
    window = busy_window(domain, FULL_HD)
    if rival:
        window.compare.play_against(rival)
    window.playback.pacer.due.emit(start)
    wait(0.1)
    costs = frame_costs(window)
    window.close()
    middle, high, worst = map(duration, np.percentile(costs, [50, 95, 100]))
    late = f"{(costs > 1 / RATE).sum()} of {len(costs)}"
    return {"Window": label, "Median": middle, "95%": high, "Worst": worst, "Late frames": late}


def rows(options):
    with own_settings():
        for domain in BUILT_IN:
            yield frames(domain, domain)
        yield frames("table, after 585 s", start=ticks(585))
        yield frames("table, two runs side by side", rival="alegaatr-knn")


def pacing():
    window, loop = busy_window(), QEventLoop()
    window.playback.moved.connect(lambda: window.playback.tick >= ticks(60) and loop.quit())
    before = time.perf_counter()
    window.playback.play()
    loop.exec()
    print(f"60 simulated seconds at 1×: {time.perf_counter() - before:.2f} s")
    window.close()


def startup():
    times = {EMPTY_PLOT: [], ROBOSIM: [], WITH_PLOT: []}
    for _ in range(15):
        for script, found in times.items():
            before = time.time()
            output = subprocess.check_output([sys.executable, "-c", FIRST_PAINT + script])
            painted, cpu = map(float, output.split())
            found.append((painted - before, cpu))
    for column, clock in enumerate(("wall", "CPU")):
        empty, first, plot = (statistics.median(t[column] for t in each) for each in times.values())
        print(
            f"First frame, {clock}: {first:.2f} s, {first / empty:.2f}× an empty pyqtgraph window; "
            f"the plot follows at {plot:.2f} s"
        )


def memory():
    window, sizes = busy_window(), []
    for _ in range(60):
        window.transport.restart.trigger()
        window.playback.pacer.due.emit(ticks(60))
        application().processEvents()
        application().sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    print(f"Memory over 50 restarts, after 10 to warm up: {sizes[9]:.1f} to {sizes[-1]:.1f} MB")
    window.close()


def closing():
    waits = [0, *random.sample(range(1000), 5)]
    commands = ([sys.executable, "-c", CLOSE_AFTER, str(each)] for each in waits)
    ends = [subprocess.run(each, capture_output=True, timeout=60) for each in commands]
    clean = sum(each.returncode == 0 and b"Traceback" not in each.stderr for each in ends)
    print(f"Clean exits when closed at a random moment: {clean} of {len(ends)}")


@contextmanager
def own_settings():
    """As under `robosim gui`, but the user's own layout is neither read nor changed."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        application()
        gc.set_threshold(GC_THRESHOLD)
        yield


if __name__ == "__main__":
    with own_settings():
        for check in (startup, closing, memory, pacing):
            check()
