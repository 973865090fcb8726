"""The picture of the table."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from robosim.domains.table.recording.history import count_until
from robosim.domains.table.rules.clock import ticks
from robosim.domains.table.rules.frame import BlockFrame, Event, EventKind, Frame, Holder
from robosim.domains.table.rules.layout import CENTRE_X, CENTRE_Y, DEPTH, HALF, WIDTH, Point
from robosim.gui.views.table import artwork
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import (
    CENTRE,
    NO_BRUSH,
    NO_PEN,
    RIGHT,
    clock,
    draw_card,
    draw_text,
    painter_on,
    pen,
    tip,
)

SCENE = QRectF(-0.13, -0.18, WIDTH + 0.26, DEPTH + 0.385)
"""What is always in view, in metres."""
ROOMY = 260
"""Pixels a metre, below which there is room for few words."""
FAILURE_SHOWS = ticks(1.5)


class TableView(QWidget):
    """Shows what a person at the table would see. `reveal` adds anomaly marks and tooltips."""

    def __init__(self, reveal: bool = False) -> None:
        super().__init__()
        self.reveal = reveal
        self.show_clock = True
        self.frame: Frame | None = None
        self.ending: tuple[str, ...] = ()
        """A headline and further lines, shown on a card."""
        self._failure: Event | None = None
        self._backdrop: tuple[object, QPixmap] | None = None
        self.setAccessibleName("Table")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(190, 100)

    def sizeHint(self) -> QSize:
        return QSize(680, 520)

    def show_frame(self, frame: Frame, events: Sequence[Event] = ()) -> None:
        """`events` are the run's, from which failed grips are shown."""
        first, last = (count_until(events, frame.tick - ago) for ago in (FAILURE_SHOWS, 0))
        failures = (each for each in events[first:last] if each.kind is EventKind.FAILED_GRIP)
        self.frame, self._failure = frame, next(failures, None)
        self.setAccessibleDescription(f"{frame.placed} of {len(frame.blocks)} blocks placed")
        self.update()

    def to_pixels(self) -> QTransform:
        scale = min(self.width() / SCENE.width(), self.height() / SCENE.height())
        centre = SCENE.center()
        moved = QTransform.fromTranslate(self.width() / 2, self.height() / 2)
        return moved.scale(scale, -scale).translate(-centre.x(), -centre.y())

    def to_metres(self, position: QPointF) -> Point:
        point = self.to_pixels().inverted()[0].map(position)
        return in_view(point.x(), point.y())

    def blocks(self) -> list[BlockFrame]:
        """As they are drawn: one far off on the floor is brought into view."""
        blocks = self.frame.blocks if self.frame else ()
        placed = ((each, in_view(each.x, each.y)) for each in blocks)
        return [each._replace(x=x, y=y) for each, (x, y) in placed]

    def block_at(self, position: QPointF) -> BlockFrame | None:
        x, y = self.to_metres(position)
        away = {each: max(abs(each.x - x), abs(each.y - y)) for each in self.blocks()}
        near = [each for each in away if away[each] < HALF * 1.3]
        return min(near, key=away.__getitem__, default=None)

    def describe(self, block: BlockFrame) -> str:
        state = "placed" if block.placed else "lifted" if block.holder else "ready to be placed"
        return f"{block.name.capitalize()}: {', '.join(block.anomalies) or state}"

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            block = self.block_at(QPointF(event.pos())) if self.reveal else None
            QToolTip.showText(event.globalPos(), tip(self.describe(block)) if block else "", self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            painter.drawPixmap(0, 0, self._still_parts())
            if self.frame is not None:
                painter.setTransform(self.to_pixels())
                self.draw_scene(painter, self.frame)
                painter.resetTransform()
                self._draw_words(painter, self.frame)

    def draw_scene(self, painter: QPainter, frame: Frame) -> None:
        blocks, alarm = self.blocks(), theme.current().bad

        def draw_held_by(holder: Holder | None, height: float) -> None:
            for block in blocks:
                if block.holder is holder:
                    artwork.draw_block(painter, block, height)

        draw_held_by(None, 0)
        draw_held_by(Holder.HAND, frame.hand.height)
        artwork.draw_person(painter, frame.hand)
        draw_held_by(Holder.GRIPPER, frame.gripper.height)
        artwork.draw_arm(painter, frame.gripper, alarm if self._failure else None)
        draw_held_by(Holder.USER, 1)
        for block in blocks:
            if self.reveal and block.anomalies:
                artwork.draw_anomaly_mark(painter, block)
        if self._failure is not None:
            age = (frame.tick - self._failure.tick) / FAILURE_SHOWS
            painter.setPen(pen(theme.tint(alarm, 1 - age), 0.006))
            painter.setBrush(NO_BRUSH)
            radius = 0.06 + 0.04 * age
            painter.drawEllipse(QPointF(frame.gripper.x, frame.gripper.y), radius, radius)

    def _still_parts(self) -> QPixmap:
        look, ratio = theme.current(), self.devicePixelRatioF()
        key = (self.size(), look, ratio)
        if self._backdrop is None or self._backdrop[0] != key:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(look.window))
            with painter_on(picture) as painter:
                painter.setPen(NO_PEN)
                painter.setBrush(QColor(look.floor))
                painter.drawRoundedRect(self.rect(), 8, 8)
                painter.setTransform(self.to_pixels())
                artwork.draw_table(painter, look)
                painter.resetTransform()
                painter.setFont(theme.font(0.8))
                for text, x, y in (
                    ("out of reach", 0.012, DEPTH - 0.005),
                    ("centre", CENTRE_X[0], CENTRE_Y[0] - 0.005),
                ):
                    corner = self.to_pixels().map(QPointF(x, y))
                    if self.to_pixels().m11() > ROOMY:
                        draw_text(painter, QRectF(corner, QSize(120, 16)), text, look.table_mark)
            self._backdrop = key, picture
        return self._backdrop[1]

    def _zoom(self) -> float:
        """Words grow with the table, so that they carry in a lecture room."""
        return round(min(2.0, max(1.0, self.to_pixels().m11() / 420)), 1)

    def _draw_words(self, painter: QPainter, frame: Frame) -> None:
        look, roomy = theme.current(), self.to_pixels().m11() > ROOMY
        height = 44 * self._zoom() if roomy else 22
        strip = QRectF(12, self.height() - height, self.width() - 24, height)
        painter.setFont(theme.font(1.35 * self._zoom() if roomy else 0.9, bold=True))
        if self.show_clock:
            draw_text(painter, strip, clock(frame.tick), look.text)
        count = f"{frame.placed}/{len(frame.blocks)}" + (" placed" if self.width() > ROOMY else "")
        draw_text(painter, strip, count, look.text, RIGHT)
        if self._failure is not None and not self.ending:
            above = self.to_pixels().map(QPointF(frame.gripper.x, frame.gripper.y + 0.075))
            self._draw_notice(painter, ["No grip"], above, look.bad, 0.9)
        if self.ending:
            above = self.to_pixels().map(QPointF(WIDTH / 2, CENTRE_Y[1] + 0.02))
            edge = look.good if frame.placed == len(frame.blocks) else look.bad
            self._draw_notice(painter, self.ending, above, edge, 1.3)

    def _draw_notice(
        self, painter: QPainter, lines: Sequence[str], above: QPointF, colour: str, scale: float
    ) -> None:
        zoom, wrap = self._zoom(), CENTRE.value | Qt.TextFlag.TextWordWrap.value
        fonts = [theme.font(scale * zoom, bold=True), *[theme.font(zoom)] * (len(lines) - 1)]
        sizes, room = [], QRectF(0, 0, self.width() - 50, self.height())
        for line, font in zip(lines, fonts, strict=True):
            painter.setFont(font)
            sizes.append(painter.boundingRect(room, wrap, line).size().toSize() + QSize(4, 3))
        margin = 3 if len(lines) == 1 and scale < 1 else 10
        width = min(self.width() - 16, max(size.width() for size in sizes) + 3 * margin)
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


def in_view(x: float, y: float) -> Point:
    room = SCENE.adjusted(0.05, 0.05, -0.05, -0.05)
    return min(max(x, room.left()), room.right()), min(max(y, room.top()), room.bottom())
