"""The editor's fields for the task and for perception."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFormLayout

from robosim.domains.table.rules.goals import GOALS, NAMES
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.scenarios.task_plan import MAX_DEPTH, MAX_WIDTH
from robosim.gui.widgets.fields import NumberField, choice_field, pick
from robosim.gui.widgets.shapes import label

OWN = "own targets"


class Amount(NamedTuple):
    label: str
    least: float
    most: float
    suffix: str
    decimals: int
    factor: float = 1
    """From the scenario's unit to the field's."""


AMOUNTS = {
    "task": {
        "width": Amount("Table width", 0.8, MAX_WIDTH, " m", 2),
        "depth": Amount("Table depth", 0.5, MAX_DEPTH, " m", 2),
        "reach": Amount("Reach", 0.3, 5, " m", 2),
        "arm_speed": Amount("Arm speed", 0.1, 10, "×", 2),
        "decision_period": Amount("Decision period", 0.5, 60, " s", 1),
    },
    "perception": {
        "noise": Amount("Position noise", 0, 50, " mm", 1, 1000),
        "misses": Amount("Missed blocks", 0, 80, "%", 1, 100),
        "mistakes": Amount("Mistaken blocks", 0, 50, "%", 1, 100),
    },
}


class TaskFields(QObject):
    """They add themselves to `form`."""

    edited = Signal(object)

    def __init__(self, form: QFormLayout) -> None:
        super().__init__(form)
        self._scenario = Scenario()
        self.blocks, self.goal = NumberField("Blocks", 1, len(NAMES)), choice_field("Goal", GOALS)
        self.blocks.setDecimals(0)
        self.blocks.valueChanged.connect(lambda count: self._start_over(blocks=int(count)))
        self.goal.textActivated.connect(lambda goal: self._start_over(goal=goal))
        form.addRow(label("Task", "heading"))
        for field in (self.blocks, self.goal):
            field.setToolTip("Starts again from a pattern of targets and a random world")
            form.addRow(field.accessibleName(), field)
        self.amounts: dict[str, NumberField] = {}
        for table, amounts in AMOUNTS.items():
            if table != "task":
                form.addRow(label(table.capitalize(), "heading"))
            for key, amount in amounts.items():
                field = self.amounts[key] = NumberField(*amount[:4])
                field.setDecimals(amount.decimals)
                field.setSingleStep(10.0 ** (1 - amount.decimals))
                field.valueChanged.connect(partial(self._edit, table, key))
                form.addRow(amount.label, field)

    def show_scenario(self, scenario: Scenario) -> None:
        self._scenario, task = scenario, scenario.build_task()
        self.blockSignals(True)
        self.blocks.setValue(len(task.targets))
        pick(self.goal, OWN if scenario.targets else scenario.task.goal)
        if not scenario.targets:
            self.goal.removeItem(self.goal.findData(OWN))
        for table, values in (("task", task), ("perception", scenario.perception)):
            for key, amount in AMOUNTS[table].items():
                self.amounts[key].setValue(getattr(values, key) * amount.factor)
        self.blockSignals(False)

    def _edit(self, table: str, key: str, shown: float) -> None:
        value = round(shown / AMOUNTS[table][key].factor, 6)
        self.edited.emit({table: dict(getattr(self._scenario, table)) | {key: value}})

    def _start_over(self, **keys: object) -> None:
        """On a table that suits the new pattern."""
        if keys.get("goal") != OWN:
            scenario = self._scenario
            task = dict(scenario.task) | dict.fromkeys(("width", "depth", "reach"))
            task["blocks"] = len(scenario.targets) or scenario.task.blocks
            self.edited.emit({"task": task | keys, "targets": (), "blocks": ()})
