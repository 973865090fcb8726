"""The screen on which a participant stands at the robot's table."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from robosim.domains.table.interventions import Reach
from robosim.gui.participant.pages import large_label
from robosim.gui.participant.trials.hand_table import HandTable
from robosim.gui.participant.trials.page import TablePage
from robosim.gui.participant.trials.side_panel import SidePanel
from robosim.gui.views.team import number
from robosim.gui.widgets.words import tr
from robosim.study.sessions.trial import BystanderTrial


class BystanderPage(TablePage[BystanderTrial]):
    table: HandTable

    def lay_out(self, column: QVBoxLayout) -> HandTable:
        self.set_up(HandTable())
        self.table.sent.connect(self._reach)
        self.side = SidePanel(self.trial) if self.trial.planned.cell.side_task else None
        row = QHBoxLayout()
        row.addWidget(self.table, 1)
        if self.side:
            row.addWidget(self.side)
        column.addLayout(row, 1)
        column.addWidget(self.speech)
        for keys in (
            tr("Mouse: drag a block to move it. Double-click or right-click to turn it over."),
            tr(
                "Keyboard: arrows or Tab choose a block, Space turns it over, Enter takes it. "
                "Then arrows move it, Tab jumps to an outline, Enter puts it there, Esc cancels."
            ),
        ):
            column.addWidget(large_label(keys, 1, role="muted"))
        return self.table

    def refresh(self) -> None:
        self.table.pending = self.trial.pending
        super().refresh()
        busy = tr("Wait for your hand to finish a move before you choose another.")
        self.hint.setText(busy if self.table.hand_is_full else "")
        if self.side:
            self.side.refresh()

    def ending(self) -> tuple[str, ...]:
        points = tr("Points: {amount}", amount=number(self.trial.side_score))
        return (*super().ending(), points) if self.side else super().ending()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place = event.key() - Qt.Key.Key_1
        if self.side and 0 <= place < len(self.side.buttons) and not event.isAutoRepeat():
            self.side.answer(place)
        else:
            super().keyPressEvent(event)

    def _reach(self, move: Reach) -> None:
        self.trial.reach(move)
        self.refresh()
