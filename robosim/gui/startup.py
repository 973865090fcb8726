"""Starting Qt, with a plain message where it cannot start. Importing this does not import Qt."""

import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

lazy from PySide6.QtCore import QTimer, QtMsgType, qInstallMessageHandler
lazy from PySide6.QtWidgets import QApplication

from robosim.errors import InputError
lazy from robosim.core.simulator import Simulator
lazy from robosim.gui.playback.rival import Rival
lazy from robosim.gui.shell.window import MainWindow
lazy from robosim.gui.widgets import theme
lazy from robosim.recording.history import Recording
lazy from robosim.recording.recorder import Recorder

WITHOUT_A_WINDOW = "'robosim run' needs no window."
LIBRARIES = (
    "On Debian or Ubuntu, Qt needs: sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 "
    "libdbus-1-3 fonts-dejavu-core libxkbcommon-x11-0 libx11-xcb1 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-image0 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1"
)


def application(offscreen: bool = False) -> QApplication:
    """The one QApplication, themed. Call this before using any module with widgets."""
    try:
        running = QApplication.instance()
    except ImportError as error:
        raise InputError(f"Qt cannot load ({error}). {LIBRARIES}\n{WITHOUT_A_WINDOW}") from error
    if isinstance(running, QApplication):
        return running
    places = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not offscreen and not any(map(os.environ.get, places)):
        raise InputError(
            "there is no display to open the window on. Start it from a desktop, or through "
            f"'ssh -X'. {WITHOUT_A_WINDOW}"
        )

    def leave_if_fatal(kind: QtMsgType, _context: object, _text: str) -> None:
        # Qt aborts the process when this returns, and no exception gets past it.
        if kind == QtMsgType.QtFatalMsg:
            advice = f"Check that the display is running. {LIBRARIES}\n{WITHOUT_A_WINDOW}"
            print(f"robosim: the window cannot open. {advice}", file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(leave_if_fatal)
    started = QApplication(["robosim", *(["-platform", "offscreen"] if offscreen else [])])
    qInstallMessageHandler(None)
    started.setOrganizationName("robosim")
    started.setApplicationName("robosim")
    theme.apply(theme.LIGHT if offscreen else None)
    return started


def run_until_closed(app: QApplication) -> None:
    """Ctrl-C and SIGTERM close the windows as their close buttons would."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, app.closeAllWindows))
    # Python handles signals only while it runs, which an idle window never makes it do.
    heartbeat = QTimer(app, interval=250)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    app.exec()


def open_window(
    subject: Recorder | Recording,
    simulator: Simulator,
    plugins: Sequence[Path] = (),
    *,
    rival: Rival | None = None,
    batch: Path | None = None,
    tour: bool = False,
) -> None:
    """By default, `plugins` are the files behind the simulator's domain.

    `batch` is a folder whose episodes are listed. `tour` shows it to a user who has not had it.
    """
    app = application()
    window = MainWindow(subject, simulator, plugins)
    sys.excepthook = window.report_fault
    if rival is not None:
        window.playback.compare(rival)
    window.show()
    window.playback.play()
    if batch is not None:
        window.files.open_path(batch)
    if tour:
        window.help.offer_tour()
    run_until_closed(app)
