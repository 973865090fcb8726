"""The robot's speech bubble."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import LEFT, pen, polygon

WIDEST, CLOCK_ROOM, TAIL, PADDING = 330, 62, 12, 6
MOST_LINES = 4


def draw_bubble(painter: QPainter, words: str, tip: QPointF, top: float, zoom: float) -> None:
    """To the left of `tip`, in pixels, and below `top` if it fits, so that it hides no block."""
    look, wrap = theme.current(), LEFT.value | Qt.TextFlag.TextWordWrap.value
    tail, padding = TAIL * zoom, PADDING * zoom
    painter.setFont(theme.font(0.95 * zoom))
    width = min(WIDEST * zoom, tip.x() - tail - CLOCK_ROOM * zoom) - 3 * padding
    room = QRectF(0, 0, width, MOST_LINES * painter.fontMetrics().lineSpacing())
    size = painter.boundingRect(room, wrap, words).size().boundedTo(room.size())
    text = QRectF(QPointF(), size).adjusted(0, 0, 1, 0)
    box = text.adjusted(-1.5 * padding, -padding, 1.5 * padding, padding)
    box.moveCenter(tip)
    box.moveRight(tip.x() - tail)
    box.moveTop(min(max(box.top(), top), painter.window().height() - box.height() - 3))
    text.moveCenter(box.center())
    shape, point = QPainterPath(), QPainterPath()
    shape.addRoundedRect(box, 9 * zoom, 9 * zoom)
    x, y = box.right() - tail, box.center().y()
    point.addPolygon(polygon((x, y - tail * 0.8), (tip.x(), tip.y()), (x, y + tail * 0.8)))
    point.closeSubpath()
    painter.setPen(pen(look.accent, 1.3))
    painter.setBrush(QColor(look.card))
    painter.drawPath(shape.united(point))
    painter.setPen(QColor(look.text))
    painter.drawText(text, wrap, words)
