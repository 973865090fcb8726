"""How an entry of a log is drawn: its time, a heading with a generator's sign, and its words."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import draw_marker, draw_text

Index = QModelIndex | QPersistentModelIndex
WRAP = Qt.TextFlag.TextWordWrap.value
SIDE, ABOVE, SIGN = 9, 5, 17
"""Pixels."""


class Entry(NamedTuple):
    tick: int
    time: str
    words: str
    heading: str = ""
    sign: int | None = None
    """The generator's place in the repertoire."""

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.time, self.heading, self.words)))


class EntryPainter(QStyledItemDelegate):
    """Qt's own measures wrapped words at one width and draws them at another, cutting them off."""

    def __init__(self, log: QListWidget, entries: list[Entry]) -> None:
        super().__init__(log)
        self._log, self._entries = log, entries
        self._width = 0
        self._sizes: dict[Entry, QSize] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry, width = self._entries[index.row()], self._log.viewport().width()
        # The list asks about every entry again whenever one is added.
        if width != self._width or len(self._sizes) > 2 * len(self._entries):
            self._width, self._sizes = width, {}
        if entry not in self._sizes:
            room = self._room_for_words(entry, QRect(0, 0, width, 100_000))
            words = self._log.fontMetrics().boundingRect(room, WRAP, entry.words)
            height = words.height() if entry.words else 0
            self._sizes[entry] = QSize(width, room.top() + height + ABOVE)
        return self._sizes[entry]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, look, box = self._entries[index.row()], theme.current(), option.rect
        line = QRectF(box.adjusted(SIDE, ABOVE, -SIDE, 0))
        line.setHeight(self._log.fontMetrics().height())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.tint(look.accent, 0.16))
        painter.setFont(self._log.font())
        draw_text(painter, line, entry.time, look.muted)
        painter.setPen(QColor(look.text))
        painter.drawText(self._room_for_words(entry, box), WRAP, entry.words)
        line.adjust(self._time_width(entry), 0, 0, 0)
        if entry.sign is not None:
            draw_marker(painter, entry.sign, QPointF(line.left() + 5, line.center().y()), 11)
            line.adjust(SIGN, 0, 0, 0)
        painter.setFont(theme.font(bold=True))
        draw_text(painter, line, entry.heading, look.text)
        painter.restore()

    def _room_for_words(self, entry: Entry, box: QRect) -> QRect:
        """Under the heading, or with none, beside the time."""
        room = box.adjusted(SIDE, ABOVE, -SIDE, 0)
        if entry.heading:
            return room.adjusted(0, self._log.fontMetrics().height() + 2, 0, 0)
        return room.adjusted(self._time_width(entry), 0, 0, 0)

    def _time_width(self, entry: Entry) -> int:
        return self._log.fontMetrics().horizontalAdvance(entry.time) + SIDE
