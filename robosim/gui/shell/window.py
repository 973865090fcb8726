"""The main window, which joins the playback to the panels."""

import sys
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import (
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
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
from robosim.domains.table.interventions import Lift, Put
from robosim.domains.table.recording.exports import title
from robosim.domains.table.recording.history import Recording
from robosim.domains.table.recording.recorder import Equipment, Recorder
from robosim.domains.table.rules.frame import BlockFrame
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.gui.panels.docks import Panels
from robosim.gui.shell.file_menu import FileMenu
from robosim.gui.shell.main_view import MainView, moment_key
from robosim.gui.shell.playback import Playback
from robosim.gui.shell.setup_bar import SetupBar
from robosim.gui.shell.transport import Transport
from robosim.gui.views.table.interactive import HELP, KEYS, InteractiveTable
from robosim.gui.widgets import theme
from robosim.gui.widgets.actions import add_action, message, settings, show_error

if TYPE_CHECKING:
    from robosim.gui.views.table.editor import Editor

FIRST_SIZE = QSize(1280, 760)
THEMES = {"System": None, "Light": theme.LIGHT, "Dark": theme.DARK}
GUIDE = f"""The robot must put nine blocks on their outlines. It has several ways to act, called \
generators: the buttons under the table.

Each generator works well only when its assumptions hold, and checkers measure those every second. \
From them AlegAATr predicts how much each generator would get done (the curves), and every five \
seconds it follows the best.

Be the operator: click a generator or press its number. M hands control back.

Be the bystander: {HELP} {KEYS}

Drag the timeline to go back. Acting in the past starts a branch, and keeps the earlier run."""


class MainWindow(QMainWindow):
    def __init__(self, subject: Recorder | Recording, equipment: Equipment) -> None:
        super().__init__()
        self.playback = playback = Playback(subject, equipment, self)
        self.table = InteractiveTable()
        self.main_view = MainView(self.table, playback.story.repertoire)
        self.setup = SetupBar(playback)
        self.transport = Transport(playback, self.setup)
        self.files = FileMenu(self, playback)
        self.panels = Panels(self, playback)
        self.editor: Editor | None = None
        self._news: object = None
        self._lay_out()
        self._make_menus()
        self._connect()
        self._restore()
        self._show_run()
        self._show_moment()
        self.table.setFocus()

    def edit_scenario(self) -> None:
        from robosim.gui.views.table.editor import Editor

        self.playback.pause()
        if self.editor is None or not self.editor.isVisible():
            if self.editor is not None:
                self.editor.deleteLater()
            self.editor = Editor(self.playback.story.scenario, self.playback.equipment.catalog)
            self.editor.tried.connect(self._try_scenario)
        self.editor.show()
        self.editor.raise_()
        self.editor.activateWindow()

    def report_fault(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`: the run is paused, and can still be saved."""
        sys.__excepthook__(kind, error, trace)
        self.playback.pause()
        if not self.findChildren(QMessageBox):  # A fault in painting would repeat without end.
            self._show_error(f"robosim met a fault of its own, and has paused.\n\n{error!r}")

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
        kept = settings()
        kept.setValue("geometry", self.saveGeometry())
        kept.setValue("docks", self.saveState())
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
        self.setCentralWidget(self.main_view)
        self.addToolBar(self.setup)
        self.setMinimumSize(600, 330)
        self.setAcceptDrops(True)
        self._first_layout = self.saveState()

    def _make_menus(self) -> None:
        bar = self.menuBar()
        bar.addMenu(self.files)
        add_action(bar.addMenu("&Edit"), "Edit &scenario…", self.edit_scenario, "Ctrl+E")
        bar.addMenu(self.transport.menu)
        self.transport.menu.addSeparator()
        add_action(self.transport.menu, "&User study…", self._open_study)
        view = bar.addMenu("&View")
        view.addActions([dock.toggleViewAction() for dock in self.panels.docks])
        bar.setCornerWidget(self.panels)
        view.addSeparator()
        self._themes, looks = QActionGroup(self), view.addMenu("&Theme")
        for name in THEMES:
            action = self._themes.addAction(add_action(looks, name, self._restyle))
            action.setCheckable(True)
            action.setChecked(name in ("System", settings().value("theme")))
        add_action(view, "&Full screen", self._swap_full_screen, "F11")
        add_action(view, "&Reset layout", self._reset_layout)
        add_action(bar.addMenu("&Help"), "&How it works", self._show_guide, "F1")

    def _connect(self) -> None:
        playback = self.playback
        playback.replaced.connect(self._show_run)
        playback.moved.connect(self._show_moment)
        playback.failed.connect(self._show_error)
        self.main_view.buttons.chosen.connect(self._steer)
        self.table.lifted.connect(self._lift)
        self.table.put.connect(self._put)
        self.setup.used.connect(self.table.setFocus)
        self.transport.advice.toggled.connect(self._refresh)
        self.panels.opened.connect(self._refresh)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    def _restore(self) -> None:
        room = self.screen().availableSize()
        self.resize(FIRST_SIZE.expandedTo(room * 0.8).boundedTo(room * 0.95))
        if room.boundedTo(FIRST_SIZE) != FIRST_SIZE and not settings().contains("geometry"):
            self.setWindowState(Qt.WindowState.WindowMaximized)
        for key, restore in (
            ("geometry", self.restoreGeometry),
            ("docks", self.restoreState),
            ("splitter", self.main_view.splitter.restoreState),
        ):
            if isinstance(kept := settings().value(key), QByteArray):
                restore(kept)
        self._restyle()

    def _finish_opening(self) -> None:
        if self.main_view.plot is None:
            self.panels.show_floating()
            self.main_view.add_plot()
            self._refresh()

    def _restyle(self) -> None:
        name = self._themes.checkedAction().text()
        if name != settings().value("theme", "System"):
            settings().setValue("theme", name)
        theme.apply(THEMES[name])
        self.transport.draw_icons()
        self.panels.draw_icons()
        self._refresh()

    def _show_run(self) -> None:
        story = self.playback.story
        self.main_view.buttons.offer(story.repertoire)
        opened = " (recording)" if isinstance(self.playback.subject, Recording) else ""
        self.setWindowTitle(f"{title(story)}{opened} – robosim".replace("[*]", "[*][*]"))
        self.setup.show_run()
        self._news = None

    def _refresh(self) -> None:
        self._news = None
        self._show_moment()

    def _show_moment(self) -> None:
        playback, story, frame = self.playback, self.playback.story, self.playback.frame()
        if self._news != (news := moment_key(story, playback.tick)):
            self._news, advice = news, self.transport.advice.isChecked()
            self.main_view.show_news(story, frame, advice)
            if playback.ended:
                self.table.ending += playback.comparisons()
            self.transport.show_news()
            self.setup.show_bystander()
            self.panels.show_moment(story, playback.tick, advice)
        self.main_view.show_frame(story, frame)
        self.transport.timeline.show_moment(story, playback.tick)

    def _steer(self, generator: str) -> None:
        self.playback.send(Steer(generator))

    def _lift(self, name: str) -> None:
        self.playback.send(Lift(name))

    def _put(self, block: BlockFrame) -> None:
        if self.playback.live:
            self.playback.send(Put(block.name, block.x, block.y, block.flipped))

    def _try_scenario(self, scenario: Scenario) -> None:
        self.raise_()
        self.activateWindow()
        self.playback.start(scenario, self.playback.next_selector)

    def _open_study(self) -> None:
        from robosim.gui.participant.researcher import open_study_dialog

        self.playback.pause()
        with self.playback.attempt():
            open_study_dialog(self, self.playback.equipment.catalog)

    def _reset_layout(self) -> None:
        self.restoreState(self._first_layout)
        self.main_view.share_width()

    def _swap_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _show_guide(self) -> None:
        message(self, GUIDE, QMessageBox.Icon.NoIcon).open()

    def _show_error(self, text: str) -> None:
        show_error(self, text)
