"""The panels, the theme, zoom, and the layout for presenting."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QWidget

from robosim.gui.widgets import theme
from robosim.gui.widgets.actions import add_action, settings

THEMES = {"System": None, "Light": theme.LIGHT, "Dark": theme.DARK}
STEPS = (0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)
LINES_ON_A_SLIDE = 30
"""Lines of ordinary type in the height of the screen, while presenting."""


def kept_zoom() -> float:
    kept = str(settings().value("zoom"))
    return next((each for each in STEPS if str(each) == kept), 1.0)


class ViewMenu(QMenu):
    restyled = Signal()

    def __init__(self, window: QMainWindow, docks: list[QDockWidget], setup: QWidget) -> None:
        super().__init__("&View", window)
        self._window, self._docks, self._setup = window, docks, setup
        self._before: tuple[QByteArray, Qt.WindowState] | None = None
        """The docks and the window's state, while presenting."""
        self.addActions([dock.toggleViewAction() for dock in docks])
        self.addSeparator()
        self._themes, looks = QActionGroup(self), self.addMenu("&Theme")
        for name in THEMES:
            action = self._themes.addAction(add_action(looks, name, self.restyle))
            action.setCheckable(True)
            action.setChecked(name in ("System", settings().value("theme")))
        larger = add_action(self, "Zoom &in", partial(self._step, 1))
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        add_action(self, "Zoom &out", partial(self._step, -1), "Ctrl+-")
        add_action(self, "&Actual size", partial(self._zoom, 1.0), "Ctrl+0")
        self.addSeparator()
        add_action(self, "&Present", self._swap_presenting, "F5")
        add_action(self, "&Full screen", self._swap_full_screen, "F11")
        self.leave = QAction("Leave", window, enabled=False)
        self.leave.setShortcut(QKeySequence("Esc"))
        self.leave.setToolTip("Leave the presentation (Esc)")
        self.leave.triggered.connect(self.stop_presenting)
        window.addAction(self.leave)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.restyle)

    @property
    def presenting(self) -> bool:
        return self._before is not None

    def restyle(self) -> None:
        name = self._themes.checkedAction().text()
        if name != settings().value("theme", "System"):
            settings().setValue("theme", name)
        theme.apply(THEMES[name])
        self.restyled.emit()

    def stop_presenting(self) -> None:
        if self._before is not None:
            (docks, state), self._before = self._before, None
            self._show_chrome(kept_zoom())
            self._window.setWindowState(state)
            self._window.restoreState(docks)

    def _swap_presenting(self) -> None:
        if self.presenting:
            self.stop_presenting()
            return
        window = self._window
        self._before = window.saveState(), window.windowState()
        for dock in self._docks:
            dock.hide()
        line, screen = window.fontMetrics().height() / theme.zoom(), window.screen().size()
        height = min(screen.height(), screen.width() * 9 / 16)
        self._show_chrome(max(1.0, round(height / LINES_ON_A_SLIDE / line, 1)))
        window.setWindowState(Qt.WindowState.WindowFullScreen)

    def _show_chrome(self, zoom: float) -> None:
        for part in (self._window.menuBar(), self._setup):
            part.setVisible(not self.presenting)
        self.leave.setEnabled(self.presenting)
        theme.set_zoom(zoom)
        self.restyled.emit()

    def _step(self, by: int) -> None:
        if further := [each for each in STEPS[::by] if (each - theme.zoom()) * by > 0]:
            self._zoom(further[0])

    def _zoom(self, factor: float) -> None:
        if not self.presenting:
            settings().setValue("zoom", str(factor))
        theme.set_zoom(factor)
        self.restyled.emit()

    def _swap_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)
