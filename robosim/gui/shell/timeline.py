"""The slider that scrubs a run."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSlider, QToolTip

from robosim.gui.playback.playhead import Playhead
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import (
    NO_PEN,
    magnification,
    magnified,
    painter_on,
    pen,
    polygon,
    tip,
)
from robosim.lab.figures.palette import style
from robosim.recording.history import Story

MARGIN = 10


class Timeline(QSlider):
    sought = Signal(int)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._story: Story | None = None
        self._drawn: object = None
        self._lanes: list[tuple[Story, int]] = []
        """Each run, and the tick up to which its generators may be shown."""
        self._span = 1
        self.setAccessibleName("Timeline")
        self.setToolTip("Drag to go back in time. The colours are the generators followed.")
        self.actionTriggered.connect(self._seek_handle)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, round(26 * magnification()))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def show_moment(self, at: Playhead, rival: Playhead | None = None) -> None:
        self._story, self._span = at.story, at.span
        story, runs = at.story, [at, rival] if rival else [at]
        self._lanes = [(each.story, each._replace(tick=each.story.end).told + 1) for each in runs]
        tick, end = max(each.tick for each in runs), max(each.story.end for each in runs)
        ends = [(id(each), round(self._x(each.end)), each.over) for each, _ in self._lanes]
        drawn = (ends, round(self._x(tick)), at.seated)
        # Changing a slider repaints it, so that waits until something would move by a pixel.
        if drawn != self._drawn or self.hasFocus():
            self._drawn = drawn
            self.setRange(0, end)
            self.setSingleStep(story.clock.ticks)
            self.setPageStep(max(story.clock.decision_ticks, 5 * story.clock.ticks))
            self.setValue(tick)
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._story is not None:
            near = [e.text for e in self._story.changes if abs(self._x(e.tick) - event.x()) < 8]
            if near:
                QToolTip.showText(event.globalPos(), tip("\n".join(near)), self)
                return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown() and self._story is not None:
            margin = MARGIN * magnification()
            share = (event.position().x() - margin) / (self.width() - 2 * margin)
            self.sought.emit(round(share * self._span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        story, look = self._story, theme.current()
        if story is None:
            return
        with painter_on(self) as painter, magnified(painter, QRectF(self.rect())) as box:
            middle = box.center().y()
            painter.setPen(NO_PEN)
            painter.setBrush(QColor(look.line))
            painter.drawRoundedRect(QRectF(MARGIN, middle - 3, box.width() - 2 * MARGIN, 6), 3, 3)
            for lane, (run, coloured) in enumerate(self._lanes):
                top = middle + 9 * lane - 4.5 * len(self._lanes) + 0.5
                for start, end, name in run.stretches(min(run.end, coloured)):
                    names = run.repertoire.names
                    colour = look.muted if name is None else style(names.index(name)).colour
                    bar = QRectF(self._x(start), top, self._x(end) - self._x(start), 8)
                    painter.fillRect(bar.adjusted(0, 0, -1 * (bar.width() > 3), 0), QColor(colour))
            for change in story.changes:
                x = self._x(change.tick)
                painter.setPen(pen(look.text))
                painter.drawLine(QPointF(x, 2), QPointF(x, box.height() - 4))
                painter.setBrush(QColor(look.text))
                painter.drawPolygon(polygon((x, 1), (x + 6, 3.5), (x, 6)))
            painter.setPen(pen(look.accent if self.hasFocus() else look.text, 2))
            painter.setBrush(QColor(look.card))
            painter.drawEllipse(QPointF(self._x(self.value()), middle), 7, 7)

    def _x(self, tick: int) -> float:
        return MARGIN + (self.width() / magnification() - 2 * MARGIN) * tick / self._span

    def _seek_handle(self) -> None:
        self.sought.emit(self.sliderPosition())
