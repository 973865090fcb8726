"""A grid whose edges wrap, for any domain in which pieces move on one."""

from collections.abc import Callable, Sequence
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from robosim.gui.views.base import Moment
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import CENTRE, NO_PEN, draw_card, draw_text, pen

Cell = Sequence[int]
"""Column and row."""
Piece = Callable[[QPainter], None]
"""Draws itself in a cell that reaches from −50 to 50 on both axes."""
Entry = tuple[Piece, str, str]
"""A piece, with its heading and the line beneath that in the legend."""
BESIDE = ((0, -1), (0, 1), (-1, 0), (1, 0))
SMALLEST_PIECE = 12
"""Pixels. On a large grid pieces outgrow their cells, so that they still show."""


class TorusBoard:
    """The largest board of square cells that fits in `box`."""

    def __init__(self, painter: QPainter, box: QRectF, width: int, height: int) -> None:
        self._painter, self._sides = painter, (width, height)
        self._pitch = min(box.width() / width, box.height() / height)
        self.box = QRectF(0, 0, self._pitch * width, self._pitch * height)
        self.box.moveCenter(box.center())

    def draw_grid(self) -> None:
        """The edge is dashed, as it is no wall."""
        painter, box, look = self._painter, self.box, theme.current()
        painter.fillRect(box, QColor(look.table))
        painter.setPen(pen(theme.tint(look.table_mark, 0.25)))
        if self._pitch > 4:
            xs, ys = ([self._pitch * at for at in range(1, side)] for side in self._sides)
            lines = [QLineF(x, 0, x, box.height()) for x in xs]
            lines += [QLineF(0, y, box.width(), y) for y in ys]
            painter.drawLines([each.translated(box.topLeft()) for each in lines])
        edge = pen(look.table_mark, 1.5)
        edge.setStyle(Qt.PenStyle.DashLine)
        painter.setPen(edge)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)

    def box_of(self, cell: Cell) -> QRectF:
        corner = self.box.topLeft() + QPointF(*cell) * self._pitch
        return QRectF(corner.x(), corner.y(), self._pitch, self._pitch)

    def draw(self, piece: Piece, before: Cell, now: Cell, share: float = 1.0) -> None:
        """`share` of the short way from one cell to the next. At an edge it shows on both sides."""
        places = []
        for start, end, side in zip(before, now, self._sides, strict=True):
            step = (end - start + side // 2) % side - side // 2
            at = (end - step * (1 - share)) % side
            places.append([at, at - side] if at > side - 1 else [at])
        painter, scale = self._painter, max(self._pitch, SMALLEST_PIECE) / 100
        for x, y in product(*places):
            painter.save()
            painter.setClipRect(self.box)
            painter.translate(self.box.topLeft() + QPointF(x + 0.5, y + 0.5) * self._pitch)
            painter.scale(scale, scale)
            piece(painter)
            painter.restore()


def draw_hunt(
    painter: QPainter,
    box: QRectF,
    moment: Moment,
    entries: Sequence[Entry],
    shades: Sequence[str],
    zoom: float,
) -> TorusBoard:
    """The board, and a legend if there is room. `entries` follow the frame's `cells`.

    The prey come first, and `shades` colour the cells beside each.
    """
    legend = 200 * zoom if box.width() > 340 and box.height() > 200 else 0
    board = TorusBoard(painter, box.adjusted(0, 0, -legend, 0), *moment.scenario.sides)
    if legend:
        beside = QRectF(board.box.right() + 12, 0, legend - 12, min(box.height(), 290 * zoom))
        beside.moveTop(box.center().y() - beside.height() / 2 + 3)
        draw_legend(painter, beside, entries, zoom)
    board.draw_grid()
    moves = list(zip(moment.frame["before"], moment.frame["cells"], strict=True))
    for (colour, move), (across, down) in product(zip(shades, moves, strict=False), BESIDE):
        before, now = ((x + across, y + down) for x, y in move)
        board.draw(shade(colour, 0.2), before, now, moment.eased)
    for (piece, *_), (before, now) in zip(entries, moves, strict=True):
        board.draw(piece, before, now, moment.eased)
    return board


def hunter(mark: str, colour: str) -> Piece:
    """A disc with a letter or digit on it."""

    def draw(painter: QPainter) -> None:
        painter.setPen(NO_PEN)
        painter.setBrush(theme.tint("#000000", 0.2))
        painter.drawEllipse(QPointF(3, 5), 39, 39)
        painter.setPen(pen(QColor(colour).darker(135), 3))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(QPointF(), 38, 38)
        font = painter.font()
        font.setPixelSize(44)
        font.setBold(True)
        painter.setFont(font)
        draw_text(painter, QRectF(-40, -40, 80, 80), mark, theme.current().card, CENTRE)

    return draw


def hare(painter: QPainter) -> None:
    fur, edge = QColor("#fbf6ee"), pen("#6b5540", 3)
    for side in (-1, 1):
        painter.save()
        painter.rotate(13 * side)
        painter.setPen(edge)
        painter.setBrush(fur)
        painter.drawEllipse(QPointF(10 * side, -20), 9, 24)
        painter.setPen(NO_PEN)
        painter.setBrush(QColor("#eaa3a0"))
        painter.drawEllipse(QPointF(10 * side, -22), 3.5, 15)
        painter.restore()
    painter.setPen(edge)
    painter.setBrush(fur)
    painter.drawEllipse(QPointF(0, 16), 28, 25)
    painter.setPen(NO_PEN)
    for x, y, colour in ((-11, 12, "#39302a"), (11, 12, "#39302a"), (0, 24, "#d9706b")):
        painter.setBrush(QColor(colour))
        painter.drawEllipse(QPointF(x, y), 4, 4)


def shade(colour: str, opacity: float) -> Piece:
    return lambda painter: painter.fillRect(QRectF(-50, -50, 100, 100), theme.tint(colour, opacity))


def draw_legend(painter: QPainter, box: QRectF, entries: Sequence[Entry], zoom: float) -> None:
    """A card for each piece, with a heading and a line beneath it."""
    look, height = theme.current(), min(58 * zoom, box.height() / len(entries))
    for row, (piece, heading, words) in enumerate(entries):
        card = QRectF(box.left(), box.top() + row * height, box.width(), height - 6)
        draw_card(painter, card)
        painter.save()
        painter.translate(card.left() + 22 * zoom, card.center().y())
        painter.scale(0.32 * zoom, 0.32 * zoom)
        piece(painter)
        painter.restore()
        upper = card.adjusted(43 * zoom, 4, -4, -card.height() / 2)
        painter.setFont(theme.font(zoom, bold=True))
        draw_text(painter, upper, heading, look.text)
        painter.setFont(theme.font(0.88 * zoom))
        draw_text(painter, upper.translated(0, upper.height()), words, look.muted)
