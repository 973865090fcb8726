"""The docks, and the row of buttons that opens them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QTabWidget, QToolButton, QWidget

from robosim.gui.panels.checker_panel import CheckerPanel
from robosim.gui.panels.dock import Dock
from robosim.gui.panels.logs import Log, SwitchEntries, event_entries
from robosim.gui.panels.method.panel import MethodPanel
from robosim.gui.panels.what_if_panel import WhatIfPanel
from robosim.gui.playback.playback import Playback
from robosim.gui.playback.playhead import Playhead

Panel = CheckerPanel | Log | WhatIfPanel | MethodPanel


class Panels(QWidget):
    opened = Signal()

    def __init__(self, window: QMainWindow, playback: Playback) -> None:
        super().__init__(window)
        self.checkers, self.what_if = CheckerPanel(playback), WhatIfPanel(playback)
        self.switches = Log("Why", SwitchEntries())
        self.transcript = Log("Transcript", event_entries)
        self.method = MethodPanel(playback)
        self.docks: dict[Dock, Panel] = {}
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 2, 10, 0)
        self._row.setSpacing(4)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        panels: list[Panel] = [self.checkers, self.switches, self.transcript, self.what_if]
        for panel in (*panels, self.method):
            self._add(window, panel)
        for dock in self.docks:
            dock.hide()
            dock.visibilityChanged.connect(self.opened)
        self.switches.sought.connect(playback.seek)
        self.transcript.sought.connect(playback.seek)

    def show_moment(self, at: Playhead) -> None:
        for dock, panel in self.docks.items():
            if not dock.isHidden():
                panel.show_moment(at)

    def show_floating(self) -> None:
        """A floating dock that was restored before its window opened lies behind it."""
        for dock in self.docks:
            if dock.isFloating() and dock.isVisible():
                dock.hide()
                dock.show()

    def draw_icons(self) -> None:
        for dock in self.docks:
            dock.draw_icons()

    def _add(self, window: QMainWindow, panel: Panel) -> None:
        room = window.screen().availableSize().width()
        panel.setMinimumWidth(min(24 * self.fontMetrics().height(), room * 2 // 5))
        dock = Dock(panel, window)
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        if self.docks:
            window.tabifyDockWidget(list(self.docks)[-1], dock)
        self.docks[dock] = panel
        action, button, key = dock.toggleViewAction(), QToolButton(), f"Ctrl+{len(self.docks)}"
        action.setShortcut(key)
        action.setToolTip(f"Show or hide the panel ({key})")
        action.triggered.connect(dock.raise_)
        button.setDefaultAction(action)
        self._row.addWidget(button)
