"""The main window, which joins the playback to the panels."""

import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import Any

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QMainWindow,
    QMessageBox,
    QSizePolicy,
    QToolBar,
    QVBoxLayout,
    QWidget,
)

from robosim.aat.inputs import Steer
from robosim.core.domain import resolve
from robosim.core.scenario import BaseScenario
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.gui.panels.docks import Panels
from robosim.gui.panels.main_view import MainView
from robosim.gui.playback.domains import Domains
from robosim.gui.playback.playback import Playback
from robosim.gui.playback.playhead import Playhead
from robosim.gui.shell.compare_menu import CompareMenu
from robosim.gui.shell.display import Display
from robosim.gui.shell.edit_menu import EditMenu
from robosim.gui.shell.file_menu import FileMenu
from robosim.gui.shell.help_menu import HelpMenu
from robosim.gui.shell.setup_bar import SetupBar
from robosim.gui.shell.transport import Transport
from robosim.gui.shell.view_menu import ViewMenu, kept_zoom
from robosim.gui.stage import Stage
from robosim.gui.views.base import View
from robosim.gui.views.plain import PlainView, make_view
from robosim.gui.widgets import theme
from robosim.gui.widgets.actions import add_action, settings, show_error
from robosim.recording.exports import title
from robosim.recording.history import Recording
from robosim.recording.recorder import Recorder

FIRST_SIZE = QSize(1280, 760)


class MainWindow(QMainWindow):
    def __init__(
        self, subject: Recorder | Recording, simulator: Simulator, plugins: Sequence[Path] = ()
    ) -> None:
        theme.set_zoom(kept_zoom())
        super().__init__()
        self.playback = playback = Playback(subject, Domains(simulator, plugins), self)
        self._domain = playback.domain
        self.main_view = MainView(make_view(self._domain), playback.story.repertoire)
        self.stage = Stage(self.main_view)
        self.setup = SetupBar(playback)
        self.transport = Transport(playback, self.setup)
        self.files = FileMenu(self, playback)
        self.edits = EditMenu(self, playback, self.setup, self.edit_scenario)
        self.compare = CompareMenu(self, playback)
        self.panels = Panels(self, playback)
        self.looks = ViewMenu(self, [*self.panels.docks], self.setup)
        self.help = HelpMenu(self, playback, self.main_view, self.transport.timeline)
        self.editor: Any = None
        self._display = Display(playback, self.stage, self.transport)
        self._lay_out()
        self._make_menus()
        self._connect()
        self._restore()
        self._show_run()
        self._display.show_moment()
        self.view.setFocus()

    @property
    def view(self) -> View:
        return self.main_view.view

    def edit_scenario(self) -> None:
        self.playback.pause()
        if self.editor is None or not self.editor.isVisible():
            if self.editor is not None:
                self.editor.deleteLater()
            domain = self.playback.simulator.domain
            self.editor = resolve(self.view.editor)(self.playback.story.scenario, domain)
            self._edited_domain = domain
            self.editor.tried.connect(self._try_scenario)
        self.editor.show()
        self.editor.raise_()
        self.editor.activateWindow()

    def report_fault(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`: the run is paused, and can still be saved."""
        sys.__excepthook__(kind, error, trace)
        self.playback.pacer.stop()
        if not self.findChildren(QMessageBox):  # A fault in painting would repeat without end.
            self._show_error(f"robosim met a fault of its own, and has paused.\n\n{error!r}")
            self.playback.pause()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.main_view.plot is None:
            QTimer.singleShot(0, self, self._finish_opening)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        first = next(url for url in event.mimeData().urls() if url.isLocalFile())
        self.files.open_path(Path(first.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        editing = self.editor is not None and self.editor.isVisible() and not self.editor.close()
        if editing or not self.playback.may_discard():
            event.ignore()
            return
        self.playback.pause()
        self.looks.stop_presenting()
        kept = settings()
        kept.setValue("geometry", self.saveGeometry())
        kept.setValue("docks", self.saveState())
        self.main_view.set_stacked(False)
        kept.setValue("splitter", self.main_view.splitter.saveState())

    def _lay_out(self) -> None:
        # In a toolbar the buttons and the timeline keep the whole width when a dock opens.
        footer = QToolBar("Controls", movable=False)
        footer.setObjectName("footer")
        column = QVBoxLayout(controls := QWidget())
        column.setContentsMargins(10, 4, 10, 4)
        column.addWidget(self.main_view.buttons)
        column.addWidget(self.transport)
        controls.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        footer.addWidget(controls)
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, footer)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setCentralWidget(self.stage)
        for button in self.compare.buttons:
            self.stage.tools.addWidget(button)
        self.addToolBar(self.setup)
        self.setMinimumSize(600, 330)
        self.setAcceptDrops(True)
        self._first_layout = self.saveState()

    def _make_menus(self) -> None:
        bar = self.menuBar()
        bar.addMenu(self.files)
        bar.addMenu(self.edits)
        bar.addMenu(self.transport.menu)
        bar.addMenu(self.compare)
        self.transport.menu.addSeparator()
        self._study = add_action(self.transport.menu, "&User study…", self._open_study)
        add_action(self.looks, "&Reset layout", self._reset_layout)
        bar.addMenu(self.looks)
        bar.addMenu(self.help)
        bar.setCornerWidget(self.panels)
        # Their keys must also work while the bar is hidden.
        for menu in (self.files, self.edits, self.transport.menu, self.looks, self.help):
            self.addActions([each for each in menu.actions() if not each.shortcut().isEmpty()])

    def _connect(self) -> None:
        playback = self.playback
        playback.replaced.connect(self._show_run)
        playback.compared.connect(self._show_rival)
        self._display.news.connect(self._show_news)
        playback.failed.connect(self._show_error)
        self.main_view.buttons.chosen.connect(self._steer)
        self.view.sent.connect(playback.send)
        self.setup.used.connect(self._focus_view)
        self.panels.opened.connect(self._refresh)
        self.panels.checkers.pointer.pointed.connect(self.main_view.point_at)
        self.looks.restyled.connect(self._restyle)

    def _restore(self) -> None:
        room = self.screen().availableSize()
        self.resize(FIRST_SIZE.expandedTo(room * 0.8).boundedTo(room * 0.95))
        # Docks first. Given them while hidden and maximised, Qt may keep a copy of their layout,
        # which points to freed memory once a dock is moved.
        for key, restore in (
            ("docks", self.restoreState),
            ("geometry", self.restoreGeometry),
            ("splitter", self.main_view.splitter.restoreState),
        ):
            if isinstance(kept := settings().value(key), QByteArray):
                restore(kept)
        if room.boundedTo(FIRST_SIZE) != FIRST_SIZE and not settings().contains("geometry"):
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.looks.restyle()

    def _finish_opening(self) -> None:
        if self.main_view.plot is None:
            self.panels.show_floating()
            self.main_view.add_plot()
            self._display.refresh()

    def _restyle(self) -> None:
        if self.looks.presenting:
            self.help.end_tour()
        self.stage.set_brief(self.looks.presenting)
        for button in self.compare.buttons:
            button.setHidden(self.looks.presenting)
        self.transport.set_presenting(self.looks.leave)
        self.transport.draw_icons()
        self.panels.draw_icons()
        self._display.refresh()

    def _show_run(self) -> None:
        story = self.playback.story
        if self.playback.domain is not self._domain:
            self._domain = self.playback.domain
            self._change_view()
        self.edits.scenario.setEnabled(self.view.editor is not None)
        self._study.setVisible(self.view.study is not None)
        self.main_view.buttons.offer(story.repertoire)
        opened = " (recording)" if isinstance(self.playback.subject, Recording) else ""
        self.setWindowTitle(f"{title(story)}{opened} – robosim".replace("[*]", "[*][*]"))
        self.setup.show_run()
        self._show_rival()

    def _show_rival(self) -> None:
        rival = self.playback.rival
        story = rival.story if rival else None
        self.stage.set_right(story, self._domain, bool(rival and rival.is_earlier))
        self.compare.show_run()
        self._display.forget()

    def _change_view(self) -> None:
        view: View = PlainView()
        try:
            view = make_view(self._domain)
        except InputError as error:
            self._show_error(str(error))
        self.main_view.set_view(view)
        view.sent.connect(self.playback.send)
        view.setFocus()

    def _focus_view(self) -> None:
        self.view.setFocus()

    def _refresh(self) -> None:
        self._display.refresh()

    def _show_news(self, at: Playhead) -> None:
        self.setup.show_status()
        self.panels.show_moment(at)

    def _steer(self, generator: str) -> None:
        self.playback.send(Steer(generator))

    def _try_scenario(self, scenario: BaseScenario) -> None:
        self.raise_()
        self.activateWindow()
        self.playback.start(self._edited_domain, scenario)

    def _open_study(self) -> None:
        self.playback.pause()
        with self.playback.attempt():
            resolve(self.view.study)(self, self._domain)

    def _reset_layout(self) -> None:
        self.looks.stop_presenting()
        self.restoreState(self._first_layout)
        self.main_view.share_width()

    def _show_error(self, text: str) -> None:
        show_error(self, text)
