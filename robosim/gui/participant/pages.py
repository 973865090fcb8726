"""The screens around a trial: text to read, and the questionnaire."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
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
from robosim.study.protocol import Question

TEXT_WIDTH = 820
LONGEST_ANSWER = 5000

Actions = Mapping[str, Callable[[], object]]


def large_label(text: str, scale: float = 1.25, bold: bool = False, role: str = "") -> QLabel:
    made = label(text, role, wrap=True)
    made.setFont(theme.font(scale, bold))
    return made


class _SingleClickButton(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would press the next screen's button, which is in the same place."""


def large_button(text: str, action: Callable[[], object]) -> QPushButton:
    button = _SingleClickButton(text)
    button.setFont(theme.font(1.25, bold=True))
    button.setMinimumSize(150, 44)
    button.clicked.connect(lambda: action())
    return button


class TextPage(QWidget):
    """A heading, text that scrolls if it must, and buttons that are always in view."""

    def __init__(self, heading: str, text: str, actions: Actions) -> None:
        super().__init__()
        content = QWidget()
        self.body = QVBoxLayout(content)
        self.body.setContentsMargins(0, 0, 12, 0)
        self.body.setSpacing(14)
        self.body.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.addWidget(large_label(text))
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidget(content)
        buttons = QHBoxLayout()
        buttons.addStretch()
        for name, action in actions.items():
            buttons.addWidget(large_button(name, action))
        sheet = QWidget()
        sheet.setMaximumWidth(TEXT_WIDTH)
        column = QVBoxLayout(sheet)
        column.setContentsMargins(12, 24, 12, 16)
        column.setSpacing(18)
        column.addWidget(large_label(heading, 2, bold=True))
        column.addWidget(scroll, 1)
        column.addLayout(buttons)
        QHBoxLayout(self).addWidget(sheet)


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


def _add_scale(
    column: QVBoxLayout, question: Question, given: str, answer: Callable[[str], None]
) -> None:
    points, ends = QHBoxLayout(), QHBoxLayout()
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
        end.setAlignment(side)
        ends.addWidget(end)


def _add_text_field(
    column: QVBoxLayout, question: Question, given: str, answer: Callable[[str], None]
) -> None:
    field = QLineEdit(given, maxLength=LONGEST_ANSWER)
    field.setFont(theme.font(1.25))
    field.setAccessibleName(question.text)
    field.textChanged.connect(answer)
    column.addWidget(field)
