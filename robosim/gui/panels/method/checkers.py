"""A generator's checkers, each with its history and a handle to drag."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from robosim.aat.repertoire import CheckerInfo
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import NO_PEN, RIGHT, draw_text, label, painter_on, pen, tip

STEPS = 100


class CheckerSlider(QSlider):
    """From the left: the checker's history, the handle, and its value."""

    def __init__(self, checker: CheckerInfo) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(STEPS)
        self.setSingleStep(5)
        self.history: Sequence[float] = ()
        self._colour, self._actual = "", 0.0
        self._unit = unit = self.fontMetrics().height()
        self.setAccessibleName(checker.assumption)
        self.setToolTip("Its history up to this decision. Drag the handle to try another value.")
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setFixedSize(round(10.6 * unit), round(1.4 * unit))

    def show_values(
        self, history: Sequence[float], actual: float, tried: float, colour: str
    ) -> None:
        self.history, self._actual, self._colour = history, actual, colour
        self.setValue(round(STEPS * tried))
        self.update()

    def track(self) -> QRectF:
        return QRectF(4.1 * self._unit, self.height() / 2 - 3, 4 * self._unit, 6)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_track = event.position().x() > self.track().left() - 8
        if event.button() == Qt.MouseButton.LeftButton and on_track:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = (event.position().x() - self.track().left()) / self.track().width()
            self.setSliderPosition(round(STEPS * share))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the panel.

    def paintEvent(self, event: QPaintEvent) -> None:
        look, track, share = theme.current(), self.track(), self.value() / STEPS
        past = QRectF(1, 3, 3.3 * self._unit, self.height() - 6)
        moved = self.value() != round(STEPS * self._actual)
        with painter_on(self) as painter:
            painter.fillRect(past.adjusted(-1, -2, 1, 2), QColor(look.card))
            painter.setPen(pen(self._colour))
            values = self.history if len(self.history) > 1 else [self._actual] * 2
            step, height = past.width() / (len(values) - 1), past.height()
            line = [QPointF(1 + at * step, 3 + (1 - v) * height) for at, v in enumerate(values)]
            painter.drawPolyline(line)
            painter.setPen(NO_PEN)
            painter.setBrush(theme.tint(self._colour, 0.22))
            painter.drawPolygon([*line, past.bottomRight(), past.bottomLeft()])
            for colour, length in ((look.line, 1.0), (self._colour, self._actual)):
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(track.adjusted(0, 0, (length - 1) * track.width(), 0), 3, 3)
            ink = look.accent if moved else look.text
            painter.setPen(pen(look.accent if self.hasFocus() else ink, 1.5))
            painter.setBrush(QColor(look.accent if moved else look.card))
            x = track.left() + share * track.width()
            painter.drawEllipse(QPointF(x, track.center().y()), 5, 5)
            draw_text(painter, QRectF(self.rect()), f"{share:.2f}", ink, RIGHT)


class CheckerRows(QWidget):
    dragged = Signal(int, float)
    """A checker's place in the veracity vector, and the value tried."""

    def __init__(self) -> None:
        super().__init__()
        self.sliders: dict[int, CheckerSlider] = {}
        self._offered: Mapping[int, CheckerInfo] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(16, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(0, 1)

    def offer(self, checkers: Mapping[int, CheckerInfo]) -> None:
        if checkers == self._offered:
            return
        for old in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            self._grid.removeWidget(old)
            old.hide()
            old.deleteLater()
        self._offered, self.sliders = checkers, {}
        for row, (column, checker) in enumerate(checkers.items()):
            words = label(checker.assumption, wrap=True)
            words.setToolTip(tip(checker.name))
            slider = self.sliders[column] = CheckerSlider(checker)
            slider.actionTriggered.connect(partial(self._announce, column))
            self._grid.addWidget(words, row, 0)
            self._grid.addWidget(slider, row, 1)

    def _announce(self, column: int, _action: int) -> None:
        self.dragged.emit(column, self.sliders[column].sliderPosition() / STEPS)
