"""Icons for buttons, drawn in the theme's ink."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap

from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import NO_BRUSH, painter_on, pen, polygon

# Polygons in a box of 16 by 16.
ICONS: dict[str, list[list[tuple[float, float]]]] = {
    "play": [[(4.5, 3), (13, 8), (4.5, 13)]],
    "pause": [[(x, 3), (x + 2, 3), (x + 2, 13), (x, 13)] for x in (4, 10)],
    "step": [[(3.5, 4), (10, 8), (3.5, 12)], [(12.5, 4), (12.5, 12)]],
    "back": [[(12.5, 4), (6, 8), (12.5, 12)], [(3.5, 4), (3.5, 12)]],
    "restart": [[(2.5, 2.5), (2.5, 6), (6, 6)]],
    "close": [[(3, 3), (13, 13)], [(13, 3), (3, 13)]],
    "float": [[(6, 2), (14, 2), (14, 10), (14, 2)]],
}


def icon(name: str) -> QIcon:
    picture, colour = QPixmap(64, 64), theme.current().text
    picture.fill(Qt.GlobalColor.transparent)
    with painter_on(picture) as painter:
        painter.scale(4, 4)
        painter.setPen(pen(colour, 1.6))
        painter.setBrush(QColor(colour))
        for points in ICONS[name]:
            painter.drawPolygon(polygon(*points))
        painter.setBrush(NO_BRUSH)
        if name == "float":
            painter.drawRect(2, 6, 8, 8)
        elif name == "restart":
            painter.drawArc(QRectF(3, 3, 10.5, 10.5), 200 * 16, 305 * 16)
    return QIcon(picture)
