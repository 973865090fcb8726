"""The screens around a trial: text to read, and the questionnaire."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import label
from robosim.study.design.questions import Question

TEXT_WIDTH = 820
LONGEST_ANSWER = 5000

Actions = Mapping[str, Callable[[], object]]


def large_label(text: str, scale: float = 1.25, bold: bool = False, role: str = "") -> QLabel:
    made = label(text, role, wrap=True)
    made.setFont(theme.font(scale, bold))
    return made


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _SinglePressButton(QPushButton):
    """A burst of clicks counts once: the rest would press the next screen's button, unread."""

    _last_press = 0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._starts_burst(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._starts_burst(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif self._starts_burst(event) and not event.isAutoRepeat():
            self.click()

    def _starts_burst(self, event: QInputEvent) -> bool:
        gap = event.timestamp() - _SinglePressButton._last_press
        _SinglePressButton._last_press = event.timestamp()
        return not 0 < gap < QApplication.doubleClickInterval()


def large_button(text: str, action: Callable[[], object]) -> QPushButton:
    button = _SinglePressButton(text)
    button.setFont(theme.font(1.25, bold=True))
    button.setMinimumSize(150, 44)
    button.clicked.connect(lambda: action())
    return button


class TextPage(QWidget):
    """A heading, text that scrolls if it must, and buttons that are always in view."""

    def __init__(self, heading: str, text: str, actions: Actions, enter: str = "") -> None:
        """`enter` names the button that Enter presses while no other has the focus."""
        super().__init__()
        self._enter = enter
        self.buttons = {name: large_button(name, action) for name, action in actions.items()}
        content = QWidget()
        self.body, padded = QVBoxLayout(), QVBoxLayout(content)
        padded.setContentsMargins(0, 0, 12, 0)
        padded.addLayout(self.body)
        padded.addStretch(1)  # Aligning to the top instead would cut off text that wraps.
        self.body.setSpacing(14)
        self.body.addWidget(large_label(text))
        self.scroll_area = scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidget(content)
        buttons = QHBoxLayout()
        buttons.addStretch()
        for button in self.buttons.values():
            buttons.addWidget(button)
        sheet = QWidget()
        sheet.setMaximumWidth(TEXT_WIDTH)
        column = QVBoxLayout(sheet)
        column.setContentsMargins(12, 24, 12, 16)
        column.setSpacing(18)
        column.addWidget(large_label(heading, 2, bold=True))
        column.addWidget(scroll, 1)
        column.addLayout(buttons)
        QHBoxLayout(self).addWidget(sheet)
        self.setFocusProxy(scroll)  # So that the arrows and Page Down scroll the text.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self._enter:
            self.buttons[self._enter].keyPressEvent(event)
        else:
            super().keyPressEvent(event)


class QuestionsPage(TextPage):
    def __init__(
        self,
        questions: Sequence[Question],
        given: Mapping[str, str],
        answer: Callable[[str, str], None],
        done: Callable[[], object],
    ) -> None:
        """`answer` stores each click and keystroke, before Qt next paints."""
        super().__init__("About that round", "You may skip any question.", {"Continue": done})
        for question in questions:
            card = QFrame()
            card.setObjectName("card")
            column = QVBoxLayout(card)
            column.setContentsMargins(18, 14, 18, 14)
            column.setSpacing(12)
            column.addWidget(large_label(question.text, bold=True))
            add = _add_scale if question.ends else _add_text_field
            add(column, question, given.get(question.name, ""), partial(answer, question.name))
            self.body.addWidget(card)
        fields = [e for e in self.findChildren(QWidget) if isinstance(e, QRadioButton | QLineEdit)]
        for pair in pairwise([self.scroll_area, *fields, *self.buttons.values()]):
            self.setTabOrder(*pair)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter picks the point in focus. Elsewhere it moves on, as Tab does."""
        if not is_enter(event):
            super().keyPressEvent(event)
        elif isinstance(point := self.focusWidget(), QRadioButton) and not point.isChecked():
            point.click()
        else:
            self.scroll_area.focusNextPrevChild(True)


def _add_scale(
    column: QVBoxLayout, question: Question, given: str, answer: Callable[[str], None]
) -> None:
    points, ends = QHBoxLayout(), QHBoxLayout()
    points.setSpacing(0)
    column.addLayout(points)
    column.addLayout(ends)
    for point in map(str, range(1, question.points + 1)):
        button = QRadioButton(point)
        button.setFont(theme.font(1.25))
        button.setAccessibleDescription(question.text)
        button.setChecked(point == given)
        button.toggled.connect(lambda checked, point=point: answer(point) if checked else None)
        points.addStretch(points.count() > 0)
        points.addWidget(button)
    sides = (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
    for words, side in zip(question.ends or (), sides, strict=True):
        end = large_label(words, 1.1, role="muted")
        end.setAlignment(side | Qt.AlignmentFlag.AlignAbsolute)  # Also in right-to-left scripts.
        ends.addWidget(end, 1)


def _add_text_field(
    column: QVBoxLayout, question: Question, given: str, answer: Callable[[str], None]
) -> None:
    field = QLineEdit(given, maxLength=LONGEST_ANSWER)
    field.setFont(theme.font(1.25))
    field.setAccessibleName(question.text)
    field.textChanged.connect(answer)
    column.addWidget(field)
