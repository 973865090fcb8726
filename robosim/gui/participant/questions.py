"""A questionnaire. Each click and keystroke is stored before Qt next paints."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from robosim.gui.participant.pages import TextPage, is_enter, large_label
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import LEFT, RIGHT
from robosim.gui.widgets.words import tr
from robosim.study.design.questions import MULTIPLE, NUMBER, SCALE, Question

LONGEST_ANSWER = 5000
ARROWS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
}


class _Option:
    """All of it can be clicked, and it leaves the arrow keys to its card."""

    def hitButton(self: Any, point: QPoint) -> bool:
        return bool(self.rect().contains(point))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would take the answer back."""

    def keyPressEvent(self: Any, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            event.ignore()
        else:
            QAbstractButton.keyPressEvent(self, event)


class _Radio(_Option, QRadioButton):
    pass


class _Check(_Option, QCheckBox):
    pass


class QuestionCard(QFrame):
    """Choosing a chosen option again takes the answer back."""

    def __init__(self, question: Question, given: str, store: Callable[[str], None]) -> None:
        super().__init__()
        self.question, self._answer, self._store = question, given, store
        self.options: dict[str, QAbstractButton] = {}
        self.field: QLineEdit | None = None
        self._complaint = large_label("", 1.1, role="refusal")
        self.setObjectName("card")
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 14, 18, 14)
        text = tr(question.text)
        column.addWidget(large_label(f"{text} *" if question.required else text, bold=True))
        if question.kind == SCALE:
            self._add_scale(column)
        elif question.offered:
            self._add_options(column)
        else:
            self._add_field(column)
        column.addWidget(self._complaint)
        self._complaint.hide()
        self._show_chosen()

    @property
    def stops(self) -> list[QWidget]:
        """All that can have the focus."""
        return [self.field] if self.field else list(self.options.values())

    def complain(self) -> bool:
        """Say what keeps the participant from going on, if anything does."""
        words, question = "", self.question
        if question.kind == NUMBER and self.field and self.field.text().strip():
            words = "" if self._answer else _number_wanted(question)
        elif question.required and not self._answer.strip():
            words = tr("Please answer this question.")
        self._complaint.setText(words)
        self._complaint.setVisible(bool(words))
        return bool(words)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows move among the options without choosing. On a scale, a digit chooses."""
        stops, focus = self.stops, self.focusWidget()
        if event.key() in ARROWS and focus in stops:
            sideways = event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
            step = ARROWS[event.key()] * (-1 if sideways and self.isRightToLeft() else 1)
            stops[min(max(stops.index(focus) + step, 0), len(stops) - 1)].setFocus()
        elif self.question.kind == SCALE and event.text() in self.options:
            self.options[event.text()].setFocus()
            if self._answer != event.text():
                self._choose(event.text())
        else:
            super().keyPressEvent(event)

    def _add_scale(self, column: QVBoxLayout) -> None:
        points, ends = QHBoxLayout(), QHBoxLayout()
        points.setSpacing(0)
        for point in self.question.offered:
            points.addStretch(points.count() > 0)
            points.addWidget(button := self._option(point))
            button.setText(point)
        sides = (RIGHT, LEFT) if self.isRightToLeft() else (LEFT, RIGHT)
        for words, side in zip(self.question.ends or (), sides, strict=True):
            end = large_label(tr(words), 1.1, role="muted")
            end.setAlignment(side)
            ends.addWidget(end, 1)
        column.addLayout(points)
        column.addLayout(ends)

    def _add_options(self, column: QVBoxLayout) -> None:
        for option in self.question.offered:
            button, words = self._option(option), large_label(option)
            words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            inside = QHBoxLayout(button)  # A button's own text would not wrap.
            inside.setContentsMargins(8, 6, 8, 6)
            inside.addSpacing(28)
            inside.addWidget(words)
            column.addWidget(button)

    def _option(self, option: str) -> QAbstractButton:
        button = self.options[option] = _Check() if self.question.kind == MULTIPLE else _Radio()
        button.setAutoExclusive(False)
        button.setFont(theme.font(1.25))
        button.setAccessibleName(option)
        button.setAccessibleDescription(tr(self.question.text))
        button.clicked.connect(lambda: self._choose(option))
        return button

    def _add_field(self, column: QVBoxLayout) -> None:
        self.field = field = QLineEdit(self._answer, maxLength=LONGEST_ANSWER)
        field.setFont(theme.font(1.25))
        field.setAccessibleName(tr(self.question.text))
        field.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # It is in English.
        field.textChanged.connect(self._type)
        column.addWidget(field)

    def _choose(self, option: str) -> None:
        question = self.question
        chosen = set(question.chosen(self._answer)) ^ {option}
        if question.kind != MULTIPLE:
            chosen &= {option}
        self._note(question.stored([each for each in question.offered if each in chosen]))
        self._show_chosen()

    def _type(self, text: str) -> None:
        if self.question.kind == NUMBER:
            value = self.question.read_number(text)
            text = "" if value is None else f"{value:z.15g}"
        self._note(text)

    def _note(self, answer: str) -> None:
        self._store(answer)
        self._answer = answer
        if self._complaint.isVisible():
            self.complain()

    def _show_chosen(self) -> None:
        for option, button in self.options.items():
            button.setChecked(option in self.question.chosen(self._answer))


def _number_wanted(question: Question) -> str:
    low, high = ("" if end is None else f"{end:.15g}" for end in (question.min, question.max))
    if low and high:
        return tr("Please give a number from {least} to {most}.", least=low, most=high)
    if low:
        return tr("Please give a number of at least {least}.", least=low)
    if high:
        return tr("Please give a number of at most {most}.", most=high)
    return tr("Please give a number, such as 1250 or 2.5.")


class QuestionsPage(TextPage):
    def __init__(
        self,
        heading: str,
        questions: Sequence[Question],
        given: Mapping[str, str],
        answer: Callable[[str, str], None],
        done: Callable[[], object],
    ) -> None:
        rule = tr("You may skip any question.")
        if any(each.required for each in questions):
            rule = tr("Questions with a * need an answer. You may skip the others.")
        super().__init__(heading, rule, [(tr("Continue"), self._finish)])
        self._done = done
        self.cards = [
            QuestionCard(each, given.get(each.name, ""), partial(answer, each.name))
            for each in questions
        ]
        for card in self.cards:
            self.body.addWidget(card)
        # After the last question, so that none is skipped unseen.
        self.body.addWidget(self.buttons[0], alignment=Qt.AlignmentFlag.AlignTrailing)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter chooses the option in focus. With nothing to choose, it goes to the next card."""
        focus = self.focusWidget() or self.scroll_area
        if not is_enter(event):
            super().keyPressEvent(event)
        elif event.isAutoRepeat():
            return
        elif isinstance(focus, QAbstractButton) and not focus.isChecked():
            focus.click()
        else:
            self._go_past(focus)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes from question to question, so that a long page takes few presses."""
        return self._go_past(self.focusWidget() or self.scroll_area, 1 if forward else -1)

    def _go_past(self, focus: QWidget, step: int = 1) -> bool:
        order: list[QWidget] = [self.scroll_area, *self.cards, *self.buttons]
        places = (at for at, e in enumerate(order) if e is focus or (at and e.isAncestorOf(focus)))
        self._visit(order[(next(places, 0) + step) % len(order)])
        return True

    def _visit(self, widget: QWidget) -> None:
        self.scroll_area.ensureWidgetVisible(widget, 0, 10)
        if isinstance(widget, QuestionCard):
            chosen = [each for each in widget.options.values() if each.isChecked()]
            widget = (*chosen, *widget.stops)[0]
        widget.setFocus(Qt.FocusReason.TabFocusReason)

    def _finish(self) -> None:
        if unready := [card for card in self.cards if card.complain()]:
            self.body.activate()
            self._visit(unready[0])
        else:
            self._done()
