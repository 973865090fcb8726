"""Small things that several widgets draw or say."""

import html
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QLabel, QWidget

from robosim.core.measures import Clock
from robosim.gui.widgets import theme
from robosim.lab.figures.palette import style

NO_PEN, NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
CENTRE = Qt.AlignmentFlag.AlignCenter
# Qt would otherwise swap the sides for words in a right-to-left script.
_ACROSS = Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
LEFT, RIGHT = Qt.AlignmentFlag.AlignLeft | _ACROSS, Qt.AlignmentFlag.AlignRight | _ACROSS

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
    painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)  # By each text's script.
    return painter


def magnification() -> float:
    """The factor on lines and signs, which the zoom never makes thinner."""
    return max(1.0, theme.zoom())


@contextmanager
def magnified(painter: QPainter, box: QRectF, most: float = math.inf) -> Iterator[QRectF]:
    """Draw as at actual size, in the box that this gives, and it all follows the zoom."""
    painter.scale(factor := min(magnification(), max(1, most)), factor)
    with theme.zoom_at_most(1):
        yield QRectF(box.topLeft() / factor, box.size() / factor)


def pen(colour: str | QColor, width: float = 1.0) -> QPen:
    # A frame takes dozens, and a copy costs a quarter of a new one.
    return QPen(_round_pen(colour if isinstance(colour, str) else colour.rgba(), width))


@lru_cache(maxsize=512)
def _round_pen(colour: str | int, width: float) -> QPen:
    made = QPen(QColor(colour) if isinstance(colour, str) else QColor.fromRgba(colour), width)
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


def draw_notice(
    painter: QPainter, lines: Sequence[str], above: QPointF, colour: str, scale: float, zoom: float
) -> None:
    """A card that stands on `above`, with a headline in `colour`."""
    view, wrap = painter.window(), CENTRE.value | Qt.TextFlag.TextWordWrap.value
    fonts = [theme.font(scale * zoom, bold=True), *[theme.font(zoom)] * (len(lines) - 1)]
    sizes, room = [], QRectF(0, 0, view.width() - 50, view.height())
    for line, font in zip(lines, fonts, strict=True):
        painter.setFont(font)
        sizes.append(painter.boundingRect(room, wrap, line).size().toSize() + QSize(4, 3))
    margin = 3 if len(lines) == 1 and scale < 1 else 10
    width = min(view.width() - 16, max(size.width() for size in sizes) + 3 * margin)
    height = sum(size.height() for size in sizes) + 2 * margin
    card = QRectF(above.x() - width / 2, max(8, above.y() - height), width, height)
    draw_card(painter, card, colour, 1.5)
    top = card.top() + margin
    for line, font, size in zip(lines, fonts, sizes, strict=True):
        painter.setFont(font)
        box = QRectF(card.left() + margin, top, width - 2 * margin, size.height())
        painter.setPen(QColor(colour if font is fonts[0] else theme.current().text))
        painter.drawText(box, wrap, line)
        top += size.height()


def picture_of(widget: QWidget, size: QSize | None = None) -> NDArray[np.uint8]:
    """Rows by columns by red, green and blue: at `size`, or else a pixel to a point."""
    image = QImage(size or widget.size(), QImage.Format.Format_RGBX8888)
    image.fill(widget.palette().window().color())
    image.setDevicePixelRatio(image.width() / widget.width())
    widget.render(image)
    pixels = np.frombuffer(image.constBits(), np.uint8)
    return pixels.reshape(image.height(), image.width(), 4)[:, :, :3].copy()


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


def elapsed(clock: Clock, tick: int) -> str:
    """Minutes and seconds, or a count of rounds or steps."""
    units = tick // clock.ticks
    return f"{units // 60}:{units % 60:02}" if clock.in_seconds else str(units)


def when(clock: Clock, tick: int) -> str:
    """The time of a decision, such as `1:05` or `round 3`."""
    return elapsed(clock, tick) if clock.in_seconds else f"{clock.unit} {clock.decision_time(tick)}"
