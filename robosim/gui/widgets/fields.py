"""Input fields that the toolbar and the editor share."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator, QValidator
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit, QToolTip, QWidget

PACES = (0.1, 600.0)
DECIMAL_MARKS = re.compile("[.,\N{ARABIC DECIMAL SEPARATOR}]")
MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


class NumberField(QDoubleSpinBox):
    """Takes a point or a comma as the decimal mark. Qt would drop one of them, by the locale."""

    def __init__(self, name: str, least: float, most: float, suffix: str = "") -> None:
        super().__init__(decimals=1, minimum=least, maximum=most, suffix=suffix)
        self.setAccessibleName(name)
        self.setKeyboardTracking(False)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        number, state = self._number(text), QValidator.State.Intermediate
        if not re.fullmatch(r"-?[\d.]*", number):
            state = QValidator.State.Invalid
        elif re.fullmatch(r"-?(\d+\.?\d*|\.\d+)", number):
            in_range = self.minimum() <= float(number) <= self.maximum()
            if in_range and not MAYBE_THOUSANDS.fullmatch(number):
                state = QValidator.State.Acceptable
        return state, text, position

    def valueFromText(self, text: str) -> float:
        if self.validate(text, 0)[0] != QValidator.State.Acceptable:
            return self.minimum() if text == self.specialValueText() else self.value()
        return round(float(self._number(text)), self.decimals())

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value) if self.suffix() else f"{value:.10g}"

    def fixup(self, text: str) -> str:
        """Qt calls this on text that cannot be taken, and then goes back to the last value."""
        limits = f"from {max(0, self.minimum()):.10g} to {self.maximum():.10g}"
        words = f"Give a number {limits}, with no mark between thousands."
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), words, self)
        return text

    def _number(self, text: str) -> str:
        return DECIMAL_MARKS.sub(
            ".", text.removesuffix(self.suffix()).strip().rstrip(self.suffix())
        )


class DigitsWide(QObject):
    """Keeps a field as wide as so many digits, at any zoom."""

    def __init__(self, field: QWidget, digits: int) -> None:
        super().__init__(field)
        self._digits = digits
        field.installEventFilter(self)
        self.eventFilter(field, QEvent(QEvent.Type.FontChange))

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange and isinstance(field, QWidget):
            field.setFixedWidth(field.fontMetrics().horizontalAdvance("0" * self._digits))
        return False


def with_decimal_point(text: str) -> str:
    """A decimal comma becomes a point, unless it may mark thousands."""
    pointed = DECIMAL_MARKS.sub(".", text)
    return text if MAYBE_THOUSANDS.fullmatch(pointed) else pointed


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


def seconds_field(name: str, least: float, most: float) -> NumberField:
    return NumberField(name, least, most, " s")


def seed_field() -> QLineEdit:
    """A line of digits, since seeds outgrow a spin box."""
    field = QLineEdit()
    field.setAccessibleName("Seed")
    field.setToolTip("Decides a random world, and all luck")
    field.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,19}"), field))
    return field
