"""Predictions over time, with the generators followed and the bystander's moves."""

import math
from itertools import pairwise

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QToolTip

from robosim.domains.table.recording.explain import amount, time_left_in_words
from robosim.domains.table.recording.history import Story, up_to
from robosim.domains.table.rules.clock import TICKS_PER_SECOND, ticks
from robosim.domains.table.rules.frame import EventKind
from robosim.gui.shell.timeline import time_span
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import LEFT, clock, draw_marker, draw_text, pen, polygon, tip
from robosim.lab.palette import style

BAND = 14
"""Pixels."""
MARKER_SPACING = 90


class Curves(pg.GraphicsObject):  # type: ignore[misc]
    """One item for the whole plot, drawn in pixels. Qt is slow with wide lines that are scaled."""

    def __init__(self) -> None:
        super().__init__()
        self.story: Story | None = None
        self.tick = 0
        self.values = np.empty((0, 0))
        """A row a second: each generator's prediction, then the ends of the time-left interval."""

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def viewRangeChanged(self) -> None:
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        if self.story is None:
            return
        self._to_pixels = painter.transform()
        box = self._to_pixels.mapRect(self.boundingRect())
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        look = theme.current()
        if len(self.values):
            self._draw_interval(painter)
            names, turn = self.story.repertoire.names, self.story.turn_at(self.tick)
            on_top = turn.generator if turn else None
            for index in sorted(range(len(names)), key=lambda at: names[at] == on_top):
                self._draw_curve(painter, index, box)
        self._draw_stretches(painter, self.story, box)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(look.text))
        for event in up_to(self.story.events, self.tick):
            if event.kind is EventKind.PERSON:
                x, top = self._x(event.tick), box.top() + 1
                painter.drawPolygon(polygon((x - 4, top), (x + 4, top), (x, top + 7)))
        painter.setPen(pen(theme.tint(look.muted, 0.5)))
        painter.drawLine(QPointF(x := self._x(self.tick), box.top()), QPointF(x, box.bottom()))

    def _x(self, tick: int) -> float:
        return self._to_pixels.dx() + self._to_pixels.m11() * tick / TICKS_PER_SECOND

    def _points(self, column: int, box: QRectF | None = None) -> list[QPointF]:
        """Without those in the middle of a level stretch, and at most about one a pixel."""
        stride = 1 + len(self.values) // int(max(1, box.width()) if box else 600)
        times = np.unique([*range(0, len(self.values), stride), len(self.values) - 1])
        ys = self._to_pixels.dy() + self._to_pixels.m22() * self.values[times, column]
        keep = np.isfinite(ys)
        keep[1:-1] &= (ys[1:-1] != ys[:-2]) | (ys[1:-1] != ys[2:])
        xs = self._to_pixels.dx() + self._to_pixels.m11() * times
        return list(map(QPointF, xs[keep].tolist(), ys[keep].tolist()))

    def _draw_interval(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(theme.current().muted, 0.16))
        painter.drawPolygon(self._points(-2) + self._points(-1)[::-1])

    def _draw_curve(self, painter: QPainter, index: int, box: QRectF) -> None:
        points = self._points(index, box)
        painter.setPen(pen(style(index).colour, 2))
        painter.drawLines([end for pair in pairwise(points) for end in pair])
        every = max(1, round(MARKER_SPACING / self._to_pixels.m11()))
        first = every * (index + 1) // (self.values.shape[1] - 1)
        for time in [*range(first, len(self.values), every), len(self.values) - 1]:
            if math.isfinite(value := self.values[time, index]):
                draw_marker(painter, index, self._to_pixels.map(QPointF(time, value)), 9)

    def _draw_stretches(self, painter: QPainter, story: Story, box: QRectF) -> None:
        """A band under the curves, or with no curves, a lane for each generator."""
        names, look = story.repertoire.names, theme.current()
        tops = dict.fromkeys(names, box.bottom() - BAND - 1)
        if not len(self.values):
            lane = (box.height() - 10) / len(names)
            painter.setFont(theme.font(0.88))
            for index, name in enumerate(names):
                tops[name] = top = box.top() + 8 + lane * (index + 1) - BAND - max(0, lane - 36) / 2
                painter.fillRect(QRectF(box.left(), top, box.width(), BAND), QColor(look.window))
                if lane > BAND + 13:
                    words = QRectF(box.left() + 4, top - 15, box.width(), 15)
                    draw_text(painter, words, story.label(name), look.muted, LEFT)
        for start, end, generator in story.stretches(self.tick):
            if generator is not None:
                index, left = names.index(generator), self._x(start)
                bar = QRectF(left, tops[generator], max(1, self._x(end) - left - 1), BAND)
                painter.fillRect(bar, QColor(style(index).colour))
                if bar.width() > 9:
                    draw_marker(painter, index, bar.center(), 7, look.card)


class ForecastPlot(pg.PlotWidget):  # type: ignore[misc]
    _hovered = False
    """Set here, since events arrive while pyqtgraph's constructor is still running."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.curves = Curves()
        self.addItem(self.curves, ignoreBounds=True)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.disableAutoRange()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Predictions over time")
        self.setMinimumSize(130, 70)
        self.getAxis("left").setWidth(34)
        self._theme: theme.Theme | None = None

    def show_story(self, story: Story, tick: int, predictions: bool) -> None:
        self._restyle()
        curves, names = self.curves, story.repertoire.names
        readings = up_to(story.readings, tick) if predictions else ()
        blank = [math.nan] * (len(names) + 2)
        rows = [
            [*(f.values.get(name, math.nan) for name in names), *(f.time_left or blank[:3])[::2]]
            if (f := each.forecast)
            else blank
            for each in readings
        ]
        values = np.array(rows).reshape(-1, len(blank))
        known = values[np.isfinite(values)]
        curves.story, curves.tick, curves.values = story, tick, values if known.size else values[:0]
        self.showAxis("left", bool(known.size))
        self._scale_time(time_span(story) / TICKS_PER_SECOND, 6 if known.size else 16)
        self._scale_values(known.min(initial=0), known.max(initial=1e-3))
        curves.update()
        if self._hovered and QToolTip.isVisible():
            self._show_values(QCursor.pos())

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None and (curves := self.curves).story is not None:
            self.show_story(curves.story, curves.tick, bool(len(curves.values)))

    def words_at(self, tick: int) -> str:
        story = self.curves.story
        if story is None or not 0 <= tick <= self.curves.tick:
            return ""
        lines, forecast = [clock(tick)], story.reading_at(tick).forecast
        if turn := story.turn_at(tick):
            lines.append(f"Following: {story.label(turn.generator)}")
        if forecast is not None and len(self.curves.values):
            ranked = sorted(forecast.values.items(), key=lambda each: each[1])
            for name, value in ranked if forecast.minimise else ranked[::-1]:
                lines.append(f"{amount(value)}\u2003{story.label(name)}")
            lines.append(time_left_in_words(forecast))
        near = (each for each in story.events if abs(each.tick - tick) <= TICKS_PER_SECOND)
        lines += [each.text for each in near if each.kind is EventKind.PERSON]
        return "\n".join(filter(None, lines))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._show_values(event.globalPosition().toPoint())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._hide_values()
        # The scene would answer a tooltip request by hiding the one that is showing.
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def _scale_time(self, span: float, left_margin: int) -> None:
        room = max(2, min(6.5, self.width() / 60))
        step = next(s for s in (15, 30, 60, 120, 300, 900, 3600, 21600) if span / s <= room)
        # Ticks end with the run. One in the margin would have its label cut off.
        marks = [(time, clock(ticks(time))) for time in range(0, int(span) + 1, step)]
        self.getAxis("bottom").setTicks([marks])
        pixel = span / self.width()
        self.setXRange(-left_margin * pixel, span + 26 * pixel, padding=0)

    def _scale_values(self, low: float, high: float) -> None:
        """The curves keep clear of the band below and the person's marks above, at any height."""
        below, above, axis = BAND + 7, 15, self.fontMetrics().height() + 6
        pixel = (high - low) / max(10, self.height() - axis - below - above)
        self.setYRange(low - below * pixel, high + above * pixel, padding=0)
        ample = (high - low) / max(1, min(6, (high - low) / pixel / 24))
        unit = 10.0 ** math.floor(math.log10(ample))
        step = next(unit * each for each in (1, 2, 5, 10) if unit * each >= ample)
        counts = range(math.ceil(low / step), math.floor(high / step + 0.05) + 1)
        self.getAxis("left").setTicks([[(n * step, f"{n * step:g}") for n in counts]])

    def _show_values(self, pointer: QPoint) -> None:
        local = self.mapFromGlobal(pointer)
        point = self.getViewBox().mapSceneToView(self.mapToScene(local))
        if self.rect().contains(local) and (words := self.words_at(ticks(point.x()))):
            self._hovered = True
            QToolTip.showText(pointer, tip(words), self, self.rect())
        else:
            self._hide_values()

    def _hide_values(self) -> None:
        if self._hovered:
            self._hovered = False
            QToolTip.hideText()

    def _restyle(self) -> None:
        if self._theme is not (look := theme.current()):
            self._theme = look
            self.setBackground(look.card)
            for side in ("left", "bottom"):
                axis = self.getAxis(side)
                axis.setPen(look.line)
                axis.setTextPen(look.muted)
                axis.setStyle(tickFont=theme.font(0.88), maxTickLevel=0, tickLength=4)
                axis.setStyle(hideOverlappingLabels=False)
