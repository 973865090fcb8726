"""A bystander's sums and their score."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QVBoxLayout

from robosim.gui.participant.pages import large_button, large_label
from robosim.gui.views.team import number
from robosim.gui.widgets.shapes import CENTRE
from robosim.gui.widgets.words import tr
from robosim.study.sessions.side_task import CHOICES
from robosim.study.sessions.trial import BystanderTrial

WIDTH = 250


class SidePanel(QFrame):
    def __init__(self, trial: BystanderTrial) -> None:
        super().__init__()
        self._trial, self._verdict = trial, ""
        self.setObjectName("card")
        self.setFixedWidth(WIDTH)
        self.problem, self._score = _centred("", 2.4, bold=True), _centred("", 1.4, bold=True)
        self._note = _centred("", 1.1, role="muted")
        self._note.setMinimumHeight(3 * self._note.fontMetrics().height())
        self.buttons = [large_button("", partial(self.answer, at)) for at in range(CHOICES)]
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 16)
        column.setSpacing(12)
        column.addWidget(_centred(tr("Your own work"), 1.25, bold=True))
        rule = tr("A right answer wins a point, and a wrong one loses a point.")
        column.addWidget(_centred(rule, 1, role="muted"))
        column.addStretch()
        column.addWidget(self.problem)
        for key, button in enumerate(self.buttons, 1):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The table keeps the keyboard.
            button.setEnabled(False)
            row = QHBoxLayout()
            row.addWidget(large_label(tr("Key {number}", number=key), 1, role="muted"))
            row.addWidget(button, 1)
            column.addLayout(row)
        column.addWidget(self._note)
        column.addStretch()
        column.addWidget(self._score)

    def answer(self, place: int) -> None:
        trial = self._trial
        if trial.can_answer:
            before = trial.side_score
            trial.answer(trial.sum.choices[place])
            self._verdict = tr("Right") if trial.side_score > before else tr("Wrong")
            self.refresh()

    def refresh(self) -> None:
        """The sum is hidden while the hand is busy, or it could be worked out meanwhile."""
        trial, free = self._trial, self._trial.can_answer
        self.problem.setText(trial.sum.problem if free else "…")
        for button, choice in zip(self.buttons, trial.sum.choices, strict=True):
            button.setText(str(choice) if free else "")
            button.setEnabled(free)
        if not free:
            self._verdict = ""
        busy = trial.running and not free
        self._note.setText(tr("Your hand is at the table.") if busy else self._verdict)
        self._score.setText(tr("Points: {amount}", amount=number(trial.side_score)))


def _centred(text: str, scale: float, bold: bool = False, role: str = "") -> QLabel:
    made = large_label(text, scale, bold, role)
    made.setAlignment(CENTRE)
    return made
