"""Predictions over time, with the generators followed and the partner's moves."""

import math
from itertools import pairwise

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QCursor,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QMenu, QToolTip

from robosim.core.environment import PARTNER_MOVE
from robosim.core.measures import Clock
from robosim.gui.panels.plot_data import PlotData, Record
from robosim.gui.playback.playhead import Playhead
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import (
    CENTRE,
    LEFT,
    RIGHT,
    draw_marker,
    draw_text,
    elapsed,
    magnification,
    magnified,
    pen,
    polygon,
    tip,
    when,
)
from robosim.lab.figures.palette import style
from robosim.lab.reports.differences import FAINT
from robosim.recording.explain import time_left_in_words
from robosim.recording.history import CHANGE, Story, up_to
from robosim.recording.words import amount, why_set_aside

BAND = 14
"""Pixels."""
MARKER_SPACING = 90
SECONDS_APART = (15, 30, 60, 120, 300, 900, 3600, 21600)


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
        return list(map(QPointF, xs[keep].tolist(), ys[keep].tolist())), times[keep].tolist()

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


class ForecastPlot(pg.PlotWidget):  # type: ignore[misc]
    reshaped = Signal()
    """The user wants it in another form."""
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
        self._at: Playhead | None = None
        self._data: PlotData | None = None
        self._asked: bool | None = None
        """Whether the user wants differences in this run."""
        self.relative = False
        self._theme: tuple[theme.Theme, float] | None = None

    def show_moment(self, at: Playhead) -> None:
        self._restyle()
        curves, story = self.curves, at.story
        if self._data is None or story is not self._data.story:
            self._data, self._asked = PlotData(story), None
        lines = self._data.lines(at.told if at.shows_predictions else -1, self._asked)
        curves.values, curves.set_aside, curves.records, self.relative = lines
        known = np.append(lines.values, [each.value for each in lines.records])
        known = known[np.isfinite(known)]
        self._at, curves.story, curves.unit = at, story, story.clock.ticks
        curves.tick, curves.until = at.tick, min(at.tick, at.told + 1)
        self.showAxis("left", bool(known.size))
        self._scale_time(story.clock, at.span / curves.unit, 6 if known.size else 16)
        low, high = known.min(initial=0), known.max(initial=0)
        self._scale_values(low, high if high - low > 1e-12 else 1)
        curves.update()
        if self._hovered and QToolTip.isVisible():
            self._show_values(QCursor.pos())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        action = menu.addAction("Plot the &differences from the best")
        action.setCheckable(True)
        action.setChecked(self.relative)
        action.toggled.connect(self._ask_for_differences)
        menu.popup(event.globalPos())

    def _ask_for_differences(self, wanted: bool) -> None:
        self._asked = wanted
        self.reshaped.emit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None and self._at is not None:
            self.show_moment(self._at)

    def words_at(self, tick: int) -> str:
        if self._at is None or not 0 <= tick <= self._at.told:
            return ""
        story = self._at.story
        lines, forecast = [when(story.clock, tick)], story.reading_at(tick).forecast
        if turn := story.turn_at(tick):
            lines.append(f"Following: {story.label(turn.generator)}")
        if forecast is not None and len(self.curves.values):
            ranked = sorted(forecast.values.items(), key=lambda each: each[1])
            advised = story.advised_at(tick)
            records = advised.choice.records if advised and advised.choice else {}
            for name, value in ranked if forecast.minimise else ranked[::-1]:
                why = why_set_aside(advised, name) if advised else ""
                if name in records and not why:
                    why = f"is judged by its record, {amount(records[name])}"
                lines.append(f"{amount(value)}\u2003{story.label(name)} {why}".strip())
            lines.append(time_left_in_words(forecast))
        near = (
            each
            for each in (*story.changes, *story.events)
            if abs(each.tick - tick) <= story.clock.ticks
        )
        lines += [each.text for each in near if each.kind in (PARTNER_MOVE, CHANGE)]
        return "\n".join(filter(None, lines))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._show_values(event.globalPosition().toPoint())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._hide_values()
        # The scene would answer a tooltip request by hiding the one that is showing.
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def _scale_time(self, clock: Clock, span: float, left_margin: int) -> None:
        room = max(2, min(6.5, self.width() / 60 / theme.zoom()))
        steps = (*(SECONDS_APART if clock.in_seconds else ()), _round_up(max(1, span / room)))
        step = int(next(each for each in steps if span / each <= room + 1e-9))
        # Ticks end with the run. One in the margin would have its label cut off.
        marks = [
            (time, elapsed(clock, time * clock.ticks)) for time in range(0, int(span) + 1, step)
        ]
        self.getAxis("bottom").setTicks([marks])
        pixel = span / self.width()
        self.setXRange(
            -left_margin * theme.zoom() * pixel, span + 26 * theme.zoom() * pixel, padding=0
        )

    def _scale_values(self, low: float, high: float) -> None:
        """The curves keep clear of the band below and the partner's marks above, at any height."""
        below, above = (each * magnification() for each in (BAND + 7, 15))
        axis = self.fontMetrics().height() + 6
        pixel = (high - low) / max(10, self.height() - axis - below - above)
        self.setYRange(low - below * pixel, high + above * pixel, padding=0)
        step = _round_up((high - low) / max(1, min(6, (high - low) / pixel / 24 / theme.zoom())))
        counts = range(math.ceil(low / step), math.floor(high / step + 0.05) + 1)
        marks = [(n * step, f"{n * step:g}".replace("-", "−")) for n in counts]
        widths = (self.fontMetrics().horizontalAdvance(words) + 8 for _, words in marks)
        self.getAxis("left").setWidth(max([34, *widths]))
        self.getAxis("left").setTicks([marks])

    def _show_values(self, pointer: QPoint) -> None:
        local = self.mapFromGlobal(pointer)
        point = self.getViewBox().mapSceneToView(self.mapToScene(local))
        tick = round(point.x() * self.curves.unit)
        if self.rect().contains(local) and (words := self.words_at(tick)):
            self._hovered = True
            QToolTip.showText(pointer, tip(words), self, self.rect())
        else:
            self._hide_values()

    def _hide_values(self) -> None:
        if self._hovered:
            self._hovered = False
            QToolTip.hideText()

    def _restyle(self) -> None:
        if self._theme != (look := theme.current(), theme.zoom()):
            self._theme = look, theme.zoom()
            self.getAxis("bottom").setHeight(QFontMetrics(theme.font()).height() + 8)
            self.setBackground(look.card)
            for side in ("left", "bottom"):
                axis = self.getAxis(side)
                axis.setPen(look.line)
                axis.setTextPen(look.muted)
                axis.setStyle(tickFont=theme.font(0.88), maxTickLevel=0, tickLength=4)
                axis.setStyle(hideOverlappingLabels=False)


def _round_up(least: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= least)
