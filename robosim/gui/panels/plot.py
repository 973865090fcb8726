"""The plot of predictions over time: its axes, its tooltip and its menu."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QFontMetrics,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMenu, QToolTip

from robosim.core.environment import PARTNER_MOVE
from robosim.core.measures import Clock, typeset
from robosim.gui.panels.curves import BAND, Curves
from robosim.gui.panels.plot_data import PlotData
from robosim.gui.playback.playhead import Playhead
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import (
    elapsed,
    magnification,
    tip,
    when,
)
from robosim.recording.explain import interval_in_words
from robosim.recording.history import CHANGE
from robosim.recording.words import amount, why_set_aside

SECONDS_APART = (15, 30, 60, 120, 300, 900, 3600, 21600)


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
            lines.append(interval_in_words(forecast, story.clock))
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
        marks = [(n * step, typeset(n * step, "g")) for n in counts]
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
