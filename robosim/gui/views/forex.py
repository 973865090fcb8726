"""The price chart with its trades, above the profit so far."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.ticker import MaxNLocator
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from robosim.domains.forex.bars import PIP, POINTS
from robosim.domains.forex.environment import CHART_BARS, PROFIT, source_of
from robosim.domains.forex.generators import RULES
from robosim.domains.forex.trading import START_BALANCE, Trade
from robosim.gui.views.base import Moment, View
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import (
    CENTRE,
    NO_BRUSH,
    NO_PEN,
    RIGHT,
    draw_card,
    draw_marker,
    draw_notice,
    draw_text,
    pen,
    polygon,
)
from robosim.recording.what_if import Ending

BAR_WIDTH = 6
"""In pixels, at the least. A narrow view shows fewer bars."""
BARS_AHEAD = 5


class Scale:
    """From bars and amounts to the pixels of a box."""

    def __init__(
        self, box: QRectF, bars: tuple[float, float], amounts: tuple[float, float]
    ) -> None:
        self.box, self._bars, self._amounts = box, bars, amounts
        self.bar_width = box.width() / (bars[1] - bars[0])

    def x(self, bar: float) -> float:
        return self.box.left() + (bar - self._bars[0]) * self.bar_width

    def y(self, amount: float) -> float:
        low, high = self._amounts
        return self.box.bottom() - self.box.height() * (amount - low) / (high - low)

    def point(self, bar: float, amount: float) -> QPointF:
        return QPointF(self.x(bar), self.y(amount))

    def rule(self, painter: QPainter, amount: float, line: QPen) -> None:
        painter.setPen(line)
        painter.drawLine(self.point(self._bars[0], amount), self.point(self._bars[1], amount))


class ForexView(View):
    guide = (
        "Each candle is a bar, hollow if the price rose, and the curve is SMMA200. A trade starts "
        "at its generator's sign, and runs until the price leaves its box: through the green part "
        "to its target, or through the red to its stop. A generator trades only when it has a "
        "signal. This is a test bed, and no guide to trading."
    )

    def status(self, moment: Moment) -> str:
        return f"Profit {PROFIT.show(moment.frame['balance'] - START_BALANCE)}, never trade 0"

    def conclude(self, frame: Any, ending: Ending) -> list[str]:
        won = sum(each.won for each in frame["trades"])
        return [
            f"Profit: {ending}. Never trade: 0",
            f"{won} of {len(frame['trades'])} trades won",
            "A test bed: no evidence that trading makes money",
        ]

    def draw_ending(self, painter: QPainter, moment: Moment) -> None:
        """In a neutral colour: green stands for a gain here."""
        if moment.ending and moment.share == 1:
            place = QPointF(self.width() / 2, self.height() * 0.45)
            draw_notice(painter, moment.ending, place, theme.current().text, 1.3, self.zoom())

    def draw(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        look, zoom = theme.current(), self.zoom()
        painter.setFont(theme.font(0.9 * zoom))
        line, axis = (
            painter.fontMetrics().height(),
            painter.fontMetrics().horizontalAdvance("0" * 9),
        )
        if box.height() > 14 * line:
            lower = QRectF(box)
            lower.setTop(box.bottom() - max(3.6 * line, 0.2 * box.height()))
            box = box.adjusted(0, 0, 0, -lower.height() - 8)
            draw_card(painter, lower)
            _draw_profit(painter, moment, lower.adjusted(12, 10, -axis, -10), axis)
        draw_card(painter, box)
        heading = QRectF(box.left() + 12, box.top() + 6, box.width() - 24, 1.3 * line)
        draw_text(painter, heading, moment.frame["date"], look.muted, RIGHT)
        heading.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(moment.frame["date"]), 0)
        plot = box.adjusted(12, 12 + 1.6 * line, -axis, -10)
        if plot.height() > line and plot.width() > BAR_WIDTH:
            _draw_chart(painter, moment, plot, axis)
        painter.setFont(theme.font(zoom, bold=True))
        draw_text(painter, heading, source_of(moment.scenario), look.text)


def _draw_chart(painter: QPainter, moment: Moment, box: QRectF, axis: float) -> None:
    look, frame, line = theme.current(), moment.frame, painter.fontMetrics().height()
    bars, last = frame["bars"][-min(CHART_BARS, int(box.width() / BAR_WIDTH)) :], frame["bar"]
    first = last + 1 - len(bars)
    trades = [each for each in frame["trades"] if each.closed >= first]
    trades += [Trade(*frame["position"])] if frame["position"] else []
    prices = [price for bar in bars for price in bar[:4]]
    prices += [price for each in trades for price in (each.stop, each.target)]
    # Ending on round prices, the scale changes seldom.
    levels = MaxNLocator(
        max(2, min(9, int(box.height() / line / 2))), steps=[1, 2, 5, 10]
    ).tick_values(min(prices) - 10 * POINTS, max(prices) + 10 * POINTS)
    shift = moment.share - 1
    span = (first + shift, last + shift + BARS_AHEAD)
    scale = Scale(box, span, (levels[0], levels[-1]))
    pip = moment.scenario.pip or PIP
    decimals, close = max(0, math.ceil(-math.log10(pip) - 1e-9)), bars[-1][3]
    for level in levels:
        scale.rule(painter, level, pen(theme.tint(look.line, 0.6)))
        if abs(scale.y(level) - scale.y(close)) > line:
            label = f"{level * pip / POINTS:.{decimals}f}"
            draw_text(painter, _beside(painter, scale, level, axis), label, look.muted, CENTRE)
    painter.save()
    painter.setClipRect(box.adjusted(0, -2, 0, 2))
    for trade in trades:
        _draw_zones(painter, scale, trade, span[1])
    painter.setPen(pen(theme.tint(look.accent, 0.75), 1.6))
    curve = ((scale.x(at), scale.y(bar[4])) for at, bar in enumerate(bars, first) if bar[4])
    painter.drawPolyline(polygon(*curve))
    _draw_candles(painter, scale, bars, first)
    for trade in trades:
        _draw_trade(painter, scale, trade, last, close)
    painter.restore()
    tag = _beside(painter, scale, close, axis)
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(look.text))
    painter.drawRoundedRect(tag, 4, 4)
    draw_text(painter, tag, f"{frame['close']:.{decimals}f}", look.card, CENTRE)


def _draw_candles(painter: QPainter, scale: Scale, bars: Sequence[Any], first: int) -> None:
    look = theme.current()
    painter.setPen(pen(look.muted))
    for at, (opening, high, low, close, _) in enumerate(bars, first):
        painter.drawLine(scale.point(at, high), scale.point(at, low))
        painter.setBrush(QColor(look.card if close > opening else look.muted))
        painter.drawRect(QRectF(scale.point(at - 0.3, opening), scale.point(at + 0.3, close)))


def _draw_zones(painter: QPainter, scale: Scale, trade: Trade, edge: float) -> None:
    look, end = theme.current(), edge if trade.closed is None else trade.closed + 0.5
    for level, colour in ((trade.target, look.good), (trade.stop, look.bad)):
        zone = QRectF(scale.point(trade.opened - 0.5, trade.entry), scale.point(end, level))
        painter.fillRect(
            zone.normalized(), theme.tint(colour, 0.2 if trade.closed is None else 0.11)
        )
        painter.setPen(pen(theme.tint(colour, 0.7)))
        painter.drawLine(zone.bottomLeft(), zone.bottomRight())


def _draw_trade(painter: QPainter, scale: Scale, trade: Trade, last: int, close: float) -> None:
    look, line = theme.current(), painter.fontMetrics().height()
    start, end, colour = scale.point(trade.opened, trade.entry), scale.point(last, close), look.text
    words = f"{RULES[trade.generator].label} {'buys' if trade.side > 0 else 'sells'}"
    level = trade.target
    if trade.closed is not None:
        level, colour = (trade.target, look.good) if trade.won else (trade.stop, look.bad)
        end = scale.point(trade.closed, level)
        words = ("+" if trade.profit > 0 else "") + PROFIT.show(trade.profit)
    painter.setPen(_dashed(colour))
    painter.drawLine(start, end)
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(colour))
    painter.drawEllipse(end, 3, 3)
    painter.setBrush(QColor(look.card))
    painter.drawEllipse(start, 0.6 * line, 0.6 * line)
    draw_marker(painter, 1 + list(RULES).index(trade.generator), start, 0.8 * line)
    width, box = painter.fontMetrics().horizontalAdvance(words) + 12, scale.box
    outward = -1 if level > trade.entry else 1
    tag = QRectF(0, 0, width, line + 2)
    # Beside its own box, since the next trade may start where this one ends.
    tag.moveCenter(QPointF(end.x() - width / 2 - 6, scale.y(level) + outward * 0.8 * line))
    tag.moveLeft(max(box.left() + 1, min(tag.left(), box.right() - width - 1)))
    tag.moveTop(max(box.top(), min(tag.top(), box.bottom() - tag.height())))
    draw_card(painter, tag, colour)
    draw_text(painter, tag, words, colour, CENTRE)


def _draw_profit(painter: QPainter, moment: Moment, box: QRectF, axis: float) -> None:
    look, frame = theme.current(), moment.frame
    start, end = frame["period"]
    steps, profit = [(start - 1, 0.0)], 0.0
    for trade in frame["trades"]:
        steps += [(trade.closed, profit), (trade.closed, profit := profit + trade.profit)]
    steps.append((frame["bar"], profit))
    amounts = [-300, 300, *(amount for _, amount in steps)]
    scale = Scale(box, (start - 1, end - 1), (min(amounts), max(amounts)))
    points = [(scale.x(bar), scale.y(amount)) for bar, amount in steps]
    painter.setPen(NO_PEN)
    painter.setBrush(theme.tint(look.accent, 0.15))
    painter.drawPolygon(polygon(*points, (points[-1][0], scale.y(0))))
    scale.rule(painter, 0, _dashed(look.muted))
    painter.setPen(pen(look.accent, 1.8))
    painter.setBrush(NO_BRUSH)
    painter.drawPolyline(polygon(*points))
    painter.setBrush(QColor(look.accent))
    painter.drawEllipse(QPointF(*points[-1]), 2.5, 2.5)
    legend = _beside(painter, scale, 0, axis)
    legend.moveTop(
        max(
            box.top() - 6,
            min(legend.top() - legend.height() / 2, box.bottom() + 6 - 2 * legend.height()),
        )
    )
    for word in ("Never", "trade"):
        draw_text(painter, legend, word, look.muted, CENTRE)
        legend.translate(0, legend.height() - 2)


def _beside(painter: QPainter, scale: Scale, amount: float, width: float) -> QRectF:
    """The place for a label on the axis."""
    height = painter.fontMetrics().height() + 2
    return QRectF(scale.box.right() + 4, scale.y(amount) - height / 2, width - 10, height)


def _dashed(colour: str) -> QPen:
    line = pen(colour, 1.2)
    line.setStyle(Qt.PenStyle.DashLine)
    return line
