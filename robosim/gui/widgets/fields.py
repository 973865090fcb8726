"""Input fields that the toolbar and the editor share."""

from collections.abc import Iterable

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit

PACES = (0.1, 600.0)


def choice_field(name: str, choices: Iterable[str]) -> QComboBox:
    field = QComboBox(maxVisibleItems=20)
    field.setAccessibleName(name)
    for each in choices:
        field.addItem(each, each)
    return field


def pick(field: QComboBox, value: str) -> None:
    """Show `value`, which joins the choices if it is new."""
    if field.findData(value) < 0:
        field.addItem(value, value)
    field.setCurrentIndex(field.findData(value))


def seconds_field(name: str, least: float, most: float) -> QDoubleSpinBox:
    field = QDoubleSpinBox(decimals=1, minimum=least, maximum=most, suffix=" s")
    field.setAccessibleName(name)
    field.setKeyboardTracking(False)
    return field


def seed_field() -> QLineEdit:
    """A line of digits, since seeds outgrow a spin box."""
    field = QLineEdit()
    field.setAccessibleName("Seed")
    field.setToolTip("Decides a random world, and all luck")
    field.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,19}"), field))
    return field
