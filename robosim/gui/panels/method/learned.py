"""A generator's learned checkers, and the inputs that moved them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QVBoxLayout, QWidget

from robosim.aat.learned import LearnedCheckers
from robosim.core.measures import typeset
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import RIGHT, label, painter_on, pen
from robosim.recording.words import amount

MOST_MOVERS = 5
ALL = -1


class Bars(QSlider):
    """A bar for each checker, with a line where it was before. Its value is the one picked."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._checkers, self._colour = LearnedCheckers((), (), (), True), ""
        self.setMinimum(ALL)
        self.setValue(ALL)
        self.setAccessibleName("Learned checker to look at")
        self.setToolTip("Click a bar to see what moved it, and again to see what moved them all.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(3 * self.fontMetrics().height())

    def show_checkers(self, checkers: LearnedCheckers, colour: str) -> None:
        self._checkers, self._colour = checkers, colour
        self.setMaximum(len(checkers.values) - 1)
        self.update()

    def box(self, at: int) -> QRectF:
        width = self.width() / (self.maximum() + 1)
        return QRectF(at * width + 1, 2, width - 2, self.height() - 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = int(event.position().x() / self.width() * (self.maximum() + 1))
        self.setValue(ALL if at == self.value() else at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the panel.

    def paintEvent(self, event: QPaintEvent) -> None:
        look, checkers = theme.current(), self._checkers
        with painter_on(self) as painter:
            for at, (now, before) in enumerate(zip(checkers.values, checkers.before, strict=True)):
                box, strength = self.box(at), 1.0 if self.value() in (at, ALL) else 0.35
                painter.fillRect(box, QColor(look.accent if at == self.value() else look.line))
                bar = box.adjusted(0, (1 - now) * box.height(), 0, 0)
                painter.fillRect(bar, theme.tint(self._colour, strength))
                y = box.bottom() - before * box.height()
                painter.setPen(pen(look.text))
                painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))
            if self.hasFocus():
                painter.setPen(pen(look.accent))
                painter.drawRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5))


class LearnedRows(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._checkers: LearnedCheckers | None = None
        self.bars, self.caption = Bars(), label(wrap=True)
        self.rows = [(label(wrap=True), label(role="muted"), label()) for _ in range(MOST_MOVERS)]
        """An input's name, its change, and its effect."""
        column, grid = QVBoxLayout(self), QGridLayout()
        column.setContentsMargins(16, 0, 0, 0)
        column.addWidget(self.bars)
        column.addWidget(self.caption)
        column.addLayout(grid)
        grid.setColumnStretch(0, 1)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(12)
        for row, cells in enumerate(self.rows):
            for at, cell in enumerate(cells):
                grid.addWidget(cell, row, at)
                if at:
                    cell.setAlignment(RIGHT)
        self.bars.valueChanged.connect(self._show_movers)

    def show_checkers(self, checkers: LearnedCheckers, colour: str) -> None:
        self._checkers = checkers
        self.bars.show_checkers(checkers, colour)
        self._show_movers()

    def _show_movers(self) -> None:
        if (checkers := self._checkers) is None:
            return
        picked, movers = self.bars.value(), checkers.movers
        since = "against the average of training" if checkers.first else "since the last prediction"
        if picked == ALL:
            effects = [float(np.abs(each.effects).mean()) for each in movers]
            words = f"The inputs that moved them most, {since} (the lines), by mean effect:"
        else:
            effects = [each.effects[picked] for each in movers]
            now, before = amount(checkers.values[picked]), amount(checkers.before[picked])
            words = f"Checker {picked + 1} went from {before} to {now}, {since}. What moved it:"
        self.caption.setText(words if movers else f"No input has changed {since}.")
        ranked = sorted(range(len(movers)), key=lambda at: -abs(effects[at]))
        texts = [
            (
                movers[at].name,
                f"{amount(movers[at].before)} → {amount(movers[at].now)}",
                typeset(effects[at], "z.3f" if picked == ALL else "+z.3f"),
            )
            for at in ranked[:MOST_MOVERS]
        ]
        texts += [("", "", "")] * (MOST_MOVERS - len(texts))
        for cells, row in zip(self.rows, texts, strict=True):
            for cell, text in zip(cells, row, strict=True):
                cell.setText(text)
