"""The editor's window, with its menus and its history of edits."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QUndoCommand, QUndoStack
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QMainWindow,
    QScrollArea,
    QWidget,
)

from robosim.core.domain import Domain
from robosim.core.settings import derived_keys, load_scenario
from robosim.domains.table.rules.frame import BlockFrame
from robosim.domains.table.rules.layout import Pose
from robosim.domains.table.rules.survey import Block
from robosim.domains.table.scenarios.random_world import random_blocks
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.scenarios.writing import save_scenario
from robosim.errors import InputError
from robosim.files.schema import validate
from robosim.gui.views.table.editor.canvas import TARGET_HELP, Canvas, layout_frame
from robosim.gui.views.table.editor.edits import new_target, retitled, with_blocks, with_targets
from robosim.gui.views.table.editor.form import EditorForm
from robosim.gui.views.table.interactive import HELP
from robosim.gui.widgets.actions import (
    SCENARIOS,
    add_action,
    ask_path,
    file_name,
    offer_to_save,
    remember,
    show_error,
)
from robosim.gui.widgets.shapes import label


class Edit(QUndoCommand):
    def __init__(self, show: Callable[[Scenario], None], old: Scenario, new: Scenario) -> None:
        super().__init__()
        self._show, self._old, self._new = show, old, new

    def undo(self) -> None:
        self._show(self._old)

    def redo(self) -> None:
        self._show(self._new)


class Editor(QMainWindow):
    """Only valid scenarios are ever held: an edit that breaks a rule is refused in words."""

    tried = Signal(Scenario)

    def __init__(self, scenario: Scenario, domain: Domain) -> None:
        super().__init__()
        self.scenario, self._domain, self._catalog = scenario, domain, domain.catalog
        self.path: Path | None = None
        self.history = QUndoStack(self)
        self.table, self.form = Canvas(), EditorForm(list(self._catalog.partners))
        self.note = label(HELP, "muted", wrap=True)
        self.note.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._lay_out()
        self._make_menus()
        self.table.lifted.connect(self._lift)
        self.table.carried.connect(self._carry)
        self.table.put.connect(self._put)
        self.table.target_put.connect(self._put_target)
        self.table.target_removed.connect(self._remove_target)
        self.table.explained.connect(self._explain)
        self.form.edited.connect(self.edit)
        self.history.cleanChanged.connect(self._show_title)
        self._show(scenario)
        self._show_title()
        self.table.setFocus()

    def edit(self, fields: dict[str, Any]) -> None:
        derived = derived_keys(self.scenario)
        kept = {key: value for key, value in self.scenario if key not in derived}
        try:
            new = validate(Scenario, kept | fields, "Not changed", self._catalog)
        except InputError as error:
            self._show(self.scenario)
            self._say(str(error), "refusal")
            return
        if new == self.scenario:
            self._show(new)
        else:
            new = retitled(self.scenario, new, self._domain)
            self.history.push(Edit(self._show, self.scenario, new))

    def save(self, ask: bool = False) -> bool:
        self.form.commit_typing()
        path = self.path
        if ask or path is None:
            path = ask_path(self, "Save scenario", [SCENARIOS], file_name(self.scenario.name))
        if path is None:
            return False
        try:
            save_scenario(self.scenario, path, self.path, self._catalog)
        except InputError as error:
            show_error(self, str(error))
            return False
        self._now_in(path)
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_discard())

    def _open(self) -> None:
        if self._may_discard() and (path := ask_path(self, "Open scenario", [SCENARIOS])):
            try:
                self._show(load_scenario(self._domain, path))
            except InputError as error:
                show_error(self, str(error))
                return
            self.history.clear()
            self._now_in(path)

    def _now_in(self, path: Path) -> None:
        self.path = path
        remember(path)
        self.history.setClean()
        self._show_title()

    def _may_discard(self) -> bool:
        self.form.commit_typing()
        if self.history.isClean():
            return True
        return offer_to_save(self, "Save the changes to this scenario?", self.save)

    def _lay_out(self) -> None:
        side = QScrollArea(widgetResizable=True)
        side.setFrameShape(QFrame.Shape.NoFrame)
        side.setWidget(self.form)
        side.setFixedWidth(min(28 * self.fontMetrics().height(), self.screen().size().width() // 2))
        self.setCentralWidget(centre := QWidget())
        grid = QGridLayout(centre)
        grid.addWidget(self.table, 0, 0)
        grid.addWidget(self.note, 1, 0)
        grid.addWidget(side, 0, 1, 2, 1)
        grid.setRowStretch(0, 1)
        self.resize(self.screen().availableSize().boundedTo(self.table.sizeHint() * 1.6) * 0.92)

    def _make_menus(self) -> None:
        keys, bar = QKeySequence.StandardKey, self.addToolBar("Editor")
        bar.setMovable(False)
        bar.setContentsMargins(6, 2, 6, 0)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        file, edit = self.menuBar().addMenu("&File"), self.menuBar().addMenu("&Edit")
        bar.addAction(add_action(file, "&Open…", self._open, keys.Open))
        bar.addAction(add_action(file, "&Save", self.save, keys.Save))
        add_action(file, "Save &as…", lambda: self.save(ask=True), "Ctrl+Shift+S")
        run = add_action(file, "&Run this scenario", self._try, "Ctrl+R")
        add_action(file, "&Close", self.close, "Ctrl+W")
        undo, redo = add_action(edit, "&Undo", self._undo), self.history.createRedoAction(self)
        undo.setEnabled(False)
        self.history.canUndoChanged.connect(undo.setEnabled)
        undo.setShortcuts(keys.Undo)
        redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        edit.addAction(redo)
        # Short names on the toolbar keep all of it in view on a small screen.
        add_action(edit, "Sca&tter at random", self._scatter).setIconText("Scatter")
        add_action(edit, "&Place all blocks", self._place_all).setIconText("Place all")
        self._targets_first = add_action(edit, "Move ta&rgets", self._put_targets_first, "Ctrl+T")
        self._targets_first.setCheckable(True)
        self._targets_first.setIconText("Targets")
        bar.addSeparator()
        bar.addActions(edit.actions())
        add = add_action(edit, "&Add a target", self._add_target, "Ctrl++")
        remove = add_action(edit, "Re&move a target", self._remove_target, "Ctrl+-")
        for action, sign in ((add, "+"), (remove, "−")):
            action.setToolTip(action.iconText())
            action.setIconText(sign)
            bar.addAction(action)
        bar.addSeparator()
        bar.addAction(run)

    def _undo(self) -> None:
        """Typing that is not yet entered counts as the latest edit."""
        self.form.commit_typing()
        self.history.undo()

    def _show(self, scenario: Scenario) -> None:
        self.scenario = scenario
        frame = layout_frame(scenario.starting_blocks(), scenario.build_task())
        self.table.show_frame(frame, scenario=scenario)
        self.form.show_scenario(scenario)
        self._say_help()

    def _say_help(self) -> None:
        self._say(TARGET_HELP if self.table.targets_first else f"{HELP} Targets drag too.")

    def _explain(self, fault: str) -> None:
        self._say(fault[:1].upper() + fault[1:], "refusal")

    def _say(self, words: str, role: str = "muted") -> None:
        self.note.setText(words)
        self.note.setObjectName(role)
        self.note.style().polish(self.note)

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.path.name if self.path else 'Untitled'}[*] – scenario editor")
        self.setWindowModified(not self.history.isClean())

    def _with(self, moved: BlockFrame) -> list[Block]:
        block = Block(moved.name, Pose(moved.x, moved.y, moved.angle), moved.flipped)
        return [block if b.name == block.name else b for b in self.scenario.starting_blocks()]

    def _lift(self, name: str) -> None:
        self.table.show_frame(layout_frame(self.scenario.starting_blocks(), self.table.task, name))

    def _carry(self, block: BlockFrame) -> None:
        frame = layout_frame(self._with(block), self.table.task, block.name)
        self.table.show_frame(frame)
        judged = next(each for each in frame.blocks if each.name == block.name)
        self._say(self.table.describe(judged._replace(holder=None)))

    def _put(self, block: BlockFrame) -> None:
        self._set_blocks(self._with(block))

    def _scatter(self) -> None:
        self._set_blocks(random_blocks(random.randrange(100_000), False, self.table.task))

    def _place_all(self) -> None:
        self._set_blocks(Block(name, Pose(*at)) for name, at in self.table.task.targets.items())

    def _set_blocks(self, blocks: Iterable[Block]) -> None:
        self.edit(with_blocks(self.scenario, blocks))

    def _put_targets_first(self) -> None:
        self.table.put_targets_first(self._targets_first.isChecked())
        self._say_help()

    def _put_target(self, name: str, x: float, y: float) -> None:
        self.edit(with_targets(self.scenario, {**self.table.task.targets, name: (x, y)}))

    def _add_target(self) -> None:
        with self._refusing():
            self.table.picked_target, at = new_target(self.scenario)
            self._put_target(self.table.picked_target, *at)

    def _remove_target(self, name: str | None = None) -> None:
        """With no name, the one that is picked, or else the last."""
        targets = dict(self.table.task.targets)
        name = name or self.table.picked_target
        del targets[name if name is not None and name in targets else [*targets][-1]]
        with self._refusing():
            self.edit(with_targets(self.scenario, targets))

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._show(self.scenario)
            self._say(f"Not changed: {error}", "refusal")

    def _try(self) -> None:
        self.form.commit_typing()
        self.tried.emit(self.scenario)
