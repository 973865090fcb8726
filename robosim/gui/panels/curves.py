"""Paints the inside of the plot: the curves, the band of generators, and the marks."""

from itertools import pairwise

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QTransform,
)

from robosim.core.environment import PARTNER_MOVE
from robosim.gui.panels.plot_data import Record
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import (
    CENTRE,
    LEFT,
    RIGHT,
    draw_marker,
    draw_text,
    magnification,
    magnified,
    pen,
    polygon,
)
from robosim.lab.figures.differences import FAINT
from robosim.lab.figures.palette import style
from robosim.recording.history import Story, up_to

BAND = 14
"""Pixels."""
MARKER_SPACING = 90


class Curves(pg.GraphicsObject):  # type: ignore[misc]
    """One item for the whole plot, drawn in pixels. Qt is slow with wide lines that are scaled."""

    def __init__(self) -> None:
        super().__init__()
        self.story: Story | None = None
        self.tick, self.until = 0, 0
        """The playhead, and the end of the generators' band."""
        self.unit = 1
        """In ticks."""
        self.values = np.empty((0, 0))
        self.set_aside = np.empty((0, 0), bool)
        self.records: list[Record] = []
        """These three are as in `Lines`."""

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def viewRangeChanged(self) -> None:
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        if self.story is None:
            return
        to_pixels, shrink = painter.transform(), 1 / magnification()
        self._to_pixels = to_pixels * QTransform.fromScale(shrink, shrink)
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        with magnified(painter, to_pixels.mapRect(self.boundingRect())) as box:
            self._draw(painter, box)

    def _draw(self, painter: QPainter, box: QRectF) -> None:
        assert self.story is not None
        look = theme.current()
        if len(self.values):
            if np.nanmin(self.values) < 0:
                painter.setPen(pen(look.line))
                zero = self._to_pixels.dy()
                painter.drawLine(QPointF(box.left(), zero), QPointF(box.right(), zero))
            self._draw_interval(painter)
            names, turn = self.story.repertoire.names, self.story.turn_at(max(0, self.until - 1))
            on_top = turn.generator if turn else None
            for index in sorted(range(len(names)), key=lambda at: names[at] == on_top):
                self._draw_curve(painter, index, box)
            self._draw_records(painter)
        self._draw_stretches(painter, self.story, box)
        self._draw_changes(painter, self.story, box)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(look.text))
        for event in up_to(self.story.events, self.tick):
            if event.kind == PARTNER_MOVE:
                x, top = self._x(event.tick), box.top() + 1
                painter.drawPolygon(polygon((x - 4, top), (x + 4, top), (x, top + 7)))
        painter.setPen(pen(theme.tint(look.muted, 0.5)))
        painter.drawLine(QPointF(x := self._x(self.tick), box.top()), QPointF(x, box.bottom()))

    def _x(self, tick: int) -> float:
        return self._to_pixels.dx() + self._to_pixels.m11() * tick / self.unit

    def _points(self, column: int, box: QRectF | None = None) -> tuple[list[QPointF], list[int]]:
        """With their rows. None is in the middle of a level stretch; at most about one a pixel."""
        times = np.flatnonzero(np.isfinite(self.values[:, column]))
        stride = 1 + len(times) // int(max(1, box.width()) if box else 600)
        times = np.union1d(times[::stride], times[-1:])
        ys = self._to_pixels.dy() + self._to_pixels.m22() * self.values[times, column]
        keep = np.ones(len(ys), bool)
        keep[1:-1] &= (ys[1:-1] != ys[:-2]) | (ys[1:-1] != ys[2:])
        if column >= 0:
            aside = self.set_aside[times, column]
            keep[1:] |= aside[1:] != aside[:-1]
        xs = self._to_pixels.dx() + self._to_pixels.m11() * times
        points = map(QPointF, xs[keep].tolist(), ys[keep].tolist(), strict=True)
        return list(points), times[keep].tolist()

    def _draw_interval(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(theme.current().muted, 0.16))
        painter.drawPolygon(self._points(-2)[0] + self._points(-1)[0][::-1])

    def _draw_curve(self, painter: QPainter, index: int, box: QRectF) -> None:
        known = np.flatnonzero(np.isfinite(self.values[:, index]))
        aside, colour = self.set_aside[:, index], style(index).colour
        faint = theme.mixed(colour, theme.current().card, FAINT)
        # One that is left out of some forecasts has only marks.
        if len(known) == np.isfinite(self.values).any(axis=1).sum():
            points, rows = self._points(index, box)
            ends: tuple[list[QPointF], list[QPointF]] = [], []
            for pair, is_faint in zip(pairwise(points), aside[rows].tolist(), strict=False):
                ends[is_faint].extend(pair)
            for ink, lines in ((faint, ends[True]), (colour, ends[False])):
                painter.setPen(pen(ink, 2))
                painter.drawLines(lines)
        every = max(1, round(MARKER_SPACING / self._to_pixels.m11()))
        first = every * (index + 1) // (self.values.shape[1] - 1)
        # Where predictions are few, each is marked, since the line between them is no prediction.
        marked = known if 2 * len(known) <= len(self.values) else known[first::every]
        for time in [*marked[:: 1 + len(marked) // 100], *known[-1:]]:
            point = QPointF(time, self.values[time, index])
            draw_marker(
                painter, index, self._to_pixels.map(point), 9, faint if aside[time] else None
            )

    def _draw_records(self, painter: QPainter) -> None:
        painter.setBrush(QColor(theme.current().card))
        for tick, index, value in self.records[:: 1 + len(self.records) // 200]:
            painter.setPen(pen(style(index).colour, 1.5))
            painter.drawEllipse(self._to_pixels.map(QPointF(tick / self.unit, value)), 3, 3)

    def _draw_changes(self, painter: QPainter, story: Story, box: QRectF) -> None:
        """A dashed line for each, and words at the latest."""
        look, changes = theme.current(), up_to(story.changes, self.tick)
        dashed = pen(look.text)
        dashed.setDashPattern([4, 4])
        painter.setPen(dashed)
        for change in changes:
            painter.drawLine(
                QPointF(x := self._x(change.tick), box.top()), QPointF(x, box.bottom())
            )
        if changes:
            painter.setFont(theme.font(0.88))
            size = QSizeF(painter.fontMetrics().size(0, changes[-1].text)) + QSizeF(6, 0)
            left = (
                x + 2 if x + size.width() < box.right() else max(box.left(), x - size.width() - 2)
            )
            painter.fillRect(
                words := QRectF(QPointF(left, box.top() + 9), size), theme.tint(look.card, 0.85)
            )
            draw_text(painter, words, changes[-1].text, look.text, CENTRE)

    def _draw_stretches(self, painter: QPainter, story: Story, box: QRectF) -> None:
        """A band under the curves, or with no curves, a lane for each generator."""
        names, look = story.repertoire.names, theme.current()
        tops, band = dict.fromkeys(names, box.bottom() - BAND - 1), float(BAND)
        lane = (box.height() - 10) / len(names)
        if not len(self.values):
            band = max(1, min(BAND, lane - 1))
            for index, name in enumerate(names):
                tops[name] = top = box.top() + 8 + lane * (index + 1) - band - max(0, lane - 36) / 2
                painter.fillRect(QRectF(box.left(), top, box.width(), band), QColor(look.window))
        for start, end, generator in story.stretches(self.until):
            if generator is not None:
                index, left = names.index(generator), self._x(start)
                bar = QRectF(left, tops[generator], max(1, self._x(end) - left - 1), band)
                painter.fillRect(bar, QColor(style(index).colour))
                if bar.width() > 9:
                    draw_marker(painter, index, bar.center(), band / 2, look.card)
        if not len(self.values) and lane > 11:
            painter.setFont(theme.font(0.88))
            # With no room above its lane, a name stands in the lane's far end.
            rise, side = (15, LEFT) if lane > BAND + 13 else (0, RIGHT)
            for name, top in tops.items():
                words = QRectF(box.left() + 4, top - rise, box.width() - 8, rise or band)
                draw_text(painter, words, story.label(name), look.muted, side)
