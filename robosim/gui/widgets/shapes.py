"""Small things that several widgets draw or say."""

import html
import math
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QLabel, QWidget

from robosim.domains.table.rules.clock import TICKS_PER_SECOND
from robosim.gui.widgets import theme
from robosim.lab.palette import style

NO_PEN, NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

# For each of matplotlib's markers: the first corner's angle, and the radii of corners in turn.
_CORNERS = {
    "s": (45, [0.62] * 4),
    "^": (-90, [0.62] * 3),
    "D": (0, [0.6] * 4),
    "v": (90, [0.62] * 3),
    "P": (-15, [0.56, 0.56, 0.24] * 4),
    "X": (30, [0.56, 0.56, 0.24] * 4),
    "*": (-90, [0.65, 0.28] * 5),
    "h": (30, [0.55] * 6),
}


def painter_on(device: QWidget | QPixmap) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def pen(colour: str | QColor, width: float = 1.0) -> QPen:
    made = QPen(QColor(colour), width)
    made.setCapStyle(Qt.PenCapStyle.RoundCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return made


def polygon(*points: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


@cache
def marker_path(marker: str) -> QPainterPath:
    """About one unit across, centred on the origin."""
    path = QPainterPath()
    if marker not in _CORNERS:
        path.addEllipse(QPointF(), 0.5, 0.5)
        return path
    start, radii = _CORNERS[marker]
    angles = [math.radians(start + 360 * at / len(radii)) for at in range(len(radii))]
    corners = ((r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, angles, strict=True))
    path.addPolygon(polygon(*corners))
    path.closeSubpath()
    return path


def draw_marker(
    painter: QPainter, index: int, centre: QPointF, size: float, colour: str | None = None
) -> None:
    """The sign of the generator at `index`."""
    look = style(index)
    painter.save()
    painter.translate(centre)
    painter.scale(size, size)
    painter.fillPath(marker_path(look.marker), QColor(colour or look.colour))
    painter.restore()


@cache
def marker_icon(index: int) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with painter_on(picture) as painter:
        draw_marker(painter, index, QPointF(24, 24), 30)
    return QIcon(picture)


def draw_text(
    painter: QPainter, box: QRectF, text: str, colour: str, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line, cut short with an ellipsis if need be."""
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align, fitted)


def draw_card(painter: QPainter, box: QRectF, edge: str | None = None, width: float = 1) -> None:
    look = theme.current()
    painter.setPen(pen(edge or look.line, width))
    painter.setBrush(QColor(look.card))
    painter.drawRoundedRect(box.adjusted(width / 2, width / 2, -width / 2, -width / 2), 8, 8)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup. The theme knows the roles."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(role)
    made.setWordWrap(wrap)
    return made


def tip(text: str) -> str:
    """`text` for a tooltip, which would otherwise read it as markup."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def clock(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"
