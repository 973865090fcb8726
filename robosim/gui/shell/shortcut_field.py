"""The field for one of a domain's shortcuts: a list, a switch, seconds, or a line to type."""

import json
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from robosim.core.catalog import Catalog
from robosim.core.domain import Shortcut
from robosim.core.settings import Typed
from robosim.gui.widgets.fields import (
    DigitsWide,
    NumberField,
    choice_field,
    pick,
    seconds_field,
    with_decimal_point,
)
from robosim.gui.widgets.shapes import tip


class ShortcutField(QObject):
    picked = Signal(object)
    entered = Signal()

    def __init__(self, shortcut: Shortcut, catalog: Catalog) -> None:
        super().__init__()
        self.shortcut, self._is_decimal, self._listed = shortcut, False, 0
        self.value: Any = None
        self.widget: QWidget
        name = shortcut.name.replace("_", " ").capitalize()
        if shortcut.choices is not None:
            self.widget = choices = choice_field(name, dict.fromkeys(shortcut.choices(catalog)))
            self._listed = choices.count()
            choices.activated.connect(lambda: self.picked.emit(Typed(choices.currentData())))
        elif not shortcut.metavar:
            self.widget = switch = QCheckBox()
            switch.clicked.connect(lambda: self.picked.emit(switch.isChecked()))
        elif shortcut.metavar == "SECONDS":
            self.widget = seconds = seconds_field(name, 0, 10**6)
            DigitsWide(seconds, 10)
            seconds.valueChanged.connect(lambda: self.picked.emit(seconds.value()))
            seconds.lineEdit().returnPressed.connect(self.entered)
        else:
            self.widget = line = QLineEdit()
            DigitsWide(line, 9)
            line.editingFinished.connect(lambda: self._enter(line))
        self.widget.setAccessibleName(name)
        at_once = " Changes at once." if shortcut.change else ""
        self.widget.setToolTip(tip(shortcut.help + at_once))

    def show_value(self, value: Any) -> None:
        """What the user is typing or picking is left alone."""
        self.value = value
        widget, self._is_decimal = self.widget, isinstance(value, float)
        words = "" if value is None else value if isinstance(value, str) else json.dumps(value)
        with QSignalBlocker(widget):
            if isinstance(widget, QComboBox) and not widget.view().isVisible():
                if widget.currentData() != words:
                    widget.removeItem(self._listed)
                    pick(widget, words)
            elif isinstance(widget, QCheckBox):
                widget.setChecked(bool(value))
            elif isinstance(widget, NumberField) and not widget.hasFocus():
                widget.setValue(value or 0)
            elif isinstance(widget, QLineEdit) and not widget.hasFocus():
                widget.setText(words)
                widget.setCursorPosition(0)

    def _enter(self, line: QLineEdit) -> None:
        if line.isModified():
            line.setModified(False)
            text = line.text().strip()
            self.entered.emit()
            self.picked.emit(Typed(with_decimal_point(text) if self._is_decimal else text))
