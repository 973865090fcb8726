"""The pictures in a protocol's texts: the researcher's files, and two of our own."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImageReader, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from robosim.domains.table.rules.frame import BlockFrame
from robosim.domains.table.rules.layout import BLOCK, FINGER_ROOM, HALF
from robosim.files.disk import read_bytes
from robosim.gui.views.table import artwork
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import NO_PEN, painter_on, pen
from robosim.study.design.pictures import FACE_DOWN, MAX_BYTES, STOCK, Picture

STOCK_SIZE, LARGEST = QSize(340, 150), QSize(780, 460)
PIXELS_A_METRE = 1150


class PictureView(QWidget):
    """It shrinks with the window, and never grows past its own size."""

    def __init__(self, picture: Picture, folder: Path) -> None:
        super().__init__()
        self._name, self._image, self._size = picture.name, None, STOCK_SIZE
        if picture.name not in STOCK:
            content = QBuffer(self)  # So that the format is told by the content, as when checked.
            content.setData(read_bytes(folder / picture.name, MAX_BYTES))
            reader = QImageReader(content)
            reader.setAutoTransform(True)
            self._image = reader.read()
            self._size = _within(self._image.size(), LARGEST)
        self.setAccessibleName(picture.caption)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def sizeHint(self) -> QSize:
        return self._size

    def heightForWidth(self, width: int) -> int:
        return _within(self._size, QSize(width, self._size.height())).height()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(0, 0, *_within(self._size, self.size()).toTuple())
        box.moveCenter(QRectF(self.rect()).center())
        with painter_on(self) as painter:
            if self._image is None:
                _draw_stock(painter, box, self._name)
            else:
                pixels = (box.size() * self.devicePixelRatioF()).toSize()
                smooth = Qt.TransformationMode.SmoothTransformation
                painter.drawImage(box, self._image.scaled(pixels, mode=smooth))


def _within(size: QSize, room: QSize) -> QSize:
    return size.scaled(size.boundedTo(room), Qt.AspectRatioMode.KeepAspectRatio)


def _draw_stock(painter: QPainter, box: QRectF, name: str) -> None:
    look = theme.current()
    painter.setPen(pen(look.table_edge, 2))
    painter.setBrush(QColor(look.table))
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 8, 8)
    painter.translate(box.center())
    scale = PIXELS_A_METRE * box.width() / STOCK_SIZE.width()
    painter.scale(scale, -scale)
    if name == FACE_DOWN:
        _draw_pair(painter, BLOCK, (False, True))
        return
    aside = HALF + FINGER_ROOM / 5
    _draw_pair(painter, aside, (False, False))
    painter.setPen(NO_PEN)
    # The fingers around the left block: one fits, and one would land on its neighbour.
    for side, colour in ((-1, artwork.JOINT), (1, look.bad)):
        painter.setBrush(QColor(colour))
        x = -aside + side * (HALF + FINGER_ROOM * 0.6)
        painter.drawRoundedRect(QRectF(x - 0.006, -0.05, 0.012, 0.068), 0.004, 0.004)
    painter.setBrush(QColor(artwork.JOINT))
    painter.drawRoundedRect(QRectF(-aside - 0.06, -0.057, 0.12, 0.014), 0.006, 0.006)


def _draw_pair(painter: QPainter, aside: float, flipped: Sequence[bool]) -> None:
    for name, x, down in zip(
        ("blue circle", "yellow square"), (-aside, aside), flipped, strict=True
    ):
        artwork.draw_block(painter, BlockFrame(name, x, 0, 0, down, None, False, ()), 0, False)
