"""The editor's fields: all of a scenario but its blocks and targets."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from robosim.domains.table.scenarios.scenario import MAX_SECONDS, Change, Scenario
from robosim.gui.views.table.editor.task_fields import TaskFields
from robosim.gui.widgets.fields import (
    PACES,
    NumberField,
    choice_field,
    pick,
    seconds_field,
    seed_field,
)
from robosim.gui.widgets.shapes import label

SAME = "same kind"


class ChangeRow(QWidget):
    edited = Signal(str, object)
    removed = Signal()

    def __init__(self, kinds: list[str]) -> None:
        super().__init__()
        self.at = seconds_field("Time of the change", 0, MAX_SECONDS)
        self.kind: QComboBox = choice_field("New kind", [SAME, *kinds])
        self.pace: QDoubleSpinBox = seconds_field("New pace", 0, PACES[1])
        self.pace.setSpecialValueText("same pace")
        self.remove = QToolButton()
        self.remove.setText("×")
        self.remove.setAccessibleName("Remove the change")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for part in (self.at, self.kind, self.pace, self.remove):
            row.addWidget(part)
        self.at.valueChanged.connect(partial(self.edited.emit, "at"))
        self.kind.textActivated.connect(
            lambda k: self.edited.emit("kind", None if k == SAME else k)
        )
        self.pace.valueChanged.connect(lambda pace: self.edited.emit("pace", pace or None))
        self.remove.clicked.connect(self.removed)

    def show_change(self, change: Change) -> None:
        with QSignalBlocker(self):
            self.at.setValue(change.at)
            pick(self.kind, change.kind or SAME)
            self.pace.setValue(change.pace or 0)


class EditorForm(QWidget):
    """Each edit reports its own field alone, so that the others keep their exact values."""

    edited = Signal(object)

    def __init__(self, kinds: list[str]) -> None:
        super().__init__()
        self._kinds, self._scenario = kinds, Scenario()
        self.name, self.description = QLineEdit(maxLength=200), QLineEdit(maxLength=2000)
        self.seed, self.time_limit = seed_field(), seconds_field("Time limit", 1, MAX_SECONDS)
        self.kind, self.pace = choice_field("Bystander", kinds), seconds_field("Pace", *PACES)
        self.max_moves = NumberField("Sabotage moves", -1, 10**6)
        self.max_moves.setSpecialValueText("unlimited")
        self.max_moves.setToolTip("A malicious bystander tires after this many moves")
        self.within_reach = QCheckBox("Sabotage stays within the robot’s reach")
        self.add = QPushButton("Add a change", autoDefault=True)
        self.rows: list[ChangeRow] = []
        self._changes = QVBoxLayout()
        form = QFormLayout(self)
        for words, field in (
            ("Name", self.name),
            ("Description", self.description),
            ("Seed", self.seed),
            ("Time limit", self.time_limit),
            ("Bystander", self.kind),
            ("Pace", self.pace),
            ("Sabotage moves", self.max_moves),
        ):
            field.setAccessibleName(words)
            form.addRow(words, field)
        form.addRow(self.within_reach)
        form.addRow(label("Changes of bystander during the run", "heading"))
        form.addRow(self._changes)
        form.addRow(self.add)
        self.task = TaskFields(form)
        self.task.edited.connect(self.edited)
        for line in (self.name, self.description, self.seed):
            line.editingFinished.connect(self.commit_typing)
        self.time_limit.valueChanged.connect(lambda value: self.edited.emit({"time_limit": value}))
        self.kind.textActivated.connect(partial(self._edit_person, "kind"))
        self.pace.valueChanged.connect(partial(self._edit_person, "pace"))
        self.max_moves.valueChanged.connect(
            lambda moves: self._edit_person("max_moves", "unlimited" if moves < 0 else moves)
        )
        self.within_reach.toggled.connect(partial(self._edit_person, "within_reach"))
        self.add.clicked.connect(self._add_change)

    def show_scenario(self, scenario: Scenario) -> None:
        self._scenario, person = scenario, scenario.bystander
        with QSignalBlocker(self):
            for key in ("name", "description", "seed"):
                getattr(self, key).setText(str(getattr(scenario, key)))
                getattr(self, key).setCursorPosition(0)
            self.time_limit.setValue(scenario.time_limit)
            pick(self.kind, person.kind)
            self.pace.setValue(person.pace)
            self.max_moves.setValue(
                -1 if person.max_moves == "unlimited" else min(person.max_moves, 10**6)
            )
            self.within_reach.setChecked(person.within_reach)
            self.task.show_scenario(scenario)
        while len(self.rows) > len(person.changes):
            self.rows[-1].blockSignals(True)  # Losing the focus would enter what was typed.
            self.rows[-1].hide()
            self.rows.pop().deleteLater()
        for index in range(len(self.rows), len(person.changes)):
            self.rows.append(row := ChangeRow(self._kinds))
            row.edited.connect(partial(self._edit_change, index))
            row.removed.connect(partial(self._remove_change, index))
            self._changes.addWidget(row)
        for row, change in zip(self.rows, person.changes, strict=True):
            row.show_change(change)

    def commit_typing(self) -> None:
        """Take what has been typed but not yet entered."""
        lines = {"name": self.name, "description": self.description, "seed": self.seed}
        if typed := {key: line.text() for key, line in lines.items() if line.isModified()}:
            self.edited.emit(typed)
        for field in self.findChildren(NumberField):
            if field.hasFocus() and field.lineEdit().isModified():
                field.interpretText()

    def _edit_person(self, key: str, value: object) -> None:
        self.edited.emit({"bystander": dict(self._scenario.bystander) | {key: value}})

    def _add_change(self) -> None:
        changes = self._scenario.bystander.changes
        at = min(MAX_SECONDS, max((each.at for each in changes), default=0) + 30)
        self._replace_change(len(changes), {"at": at, "kind": "helpful"})

    def _remove_change(self, index: int) -> None:
        self.commit_typing()
        self._replace_change(index)

    def _edit_change(self, index: int, key: str, value: object) -> None:
        self._replace_change(index, dict(self._scenario.bystander.changes[index]) | {key: value})

    def _replace_change(self, index: int, *new: dict[str, Any]) -> None:
        changes = self._scenario.bystander.changes
        self._edit_person("changes", (*changes[:index], *new, *changes[index + 1 :]))
