"""The table at which a participant tells their hand what to move."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from robosim.domains.table.interventions import Reach
from robosim.domains.table.rules.frame import BlockFrame, Frame, Holder
from robosim.domains.table.rules.layout import HALF, Point
from robosim.domains.table.world.bystanders import HandMove
from robosim.gui.participant.pages import is_enter
from robosim.gui.participant.trials.arrows import ARROWS, next_towards
from robosim.gui.views.table import artwork
from robosim.gui.views.table.interactive import DRAG_PIXELS, STEP
from robosim.gui.views.table.view import TableView
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import pen

MOST_PENDING = 2
"""The move under way and one more. A third would take the place of the second."""


class HandTable(TableView):
    """What is dragged is a faint copy of the block. The block itself waits for the hand.

    Nothing here tells what a face-down block is.
    """

    def __init__(self) -> None:
        super().__init__()
        self.pending: Sequence[HandMove] = ()
        self.chosen: str | None = None
        self.aim: Point | None = None
        """Where the copy of the chosen block is, while one is carried."""
        self._by_keyboard = False
        self._pressed: tuple[QPointF, QPointF] | None = None
        """Where the button went down, and the way from there to the block's middle."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def hand_is_full(self) -> bool:
        return len(self.pending) >= MOST_PENDING

    def draw_scene(self, painter: QPainter, frame: Frame) -> None:
        super().draw_scene(painter, frame)
        if not self.isEnabled():
            return
        look, blocks = theme.current(), {each.name: each for each in self.blocks()}
        for move in self.pending:
            _draw_way(painter, blocks[move.block], move.to, look.partner)
        if (block := self._chosen_block()) and self.aim:
            _draw_way(painter, block, self.aim, look.accent)
            painter.setOpacity(0.6)
            copy = block._replace(x=self.aim[0], y=self.aim[1], angle=0)
            artwork.draw_block(painter, copy, 0, on_floor=False)
            painter.setOpacity(1)
        elif block and self._by_keyboard:
            artwork.draw_ring(painter, (block.x, block.y), look.accent)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            return
        block = self._free_block_at(event.position())
        self.chosen, self.aim, self._by_keyboard = block.name if block else None, None, False
        if block and event.button() == Qt.MouseButton.RightButton:
            self._turn_over()
        elif block and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.position(), self._pixel(block) - event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._free_block_at(event.position()):
            self._turn_over()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape, position = Qt.CursorShape, event.position()
        if self._pressed is None:
            free = self._free_block_at(position)
            self.setCursor(shape.OpenHandCursor if free else shape.ArrowCursor)
        elif self.aim or (position - self._pressed[0]).manhattanLength() > DRAG_PIXELS:
            self.setCursor(shape.ClosedHandCursor)
            self.aim = self.to_metres(position + self._pressed[1])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._pressed is not None:
            self._pressed = None
            self.unsetCursor()
            self._let_go()
            self.aim = None

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.aim = self._pressed = None
        super().focusOutEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab is a key of the table's own."""
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No letter is used, so that it works with any keyboard's layout."""
        key, block, held = event.key(), self._chosen_block(), event.isAutoRepeat()
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._jump(1 if key == Qt.Key.Key_Tab else -1)
        elif key in ARROWS and self.aim:
            way = ARROWS[key] * STEP
            self.aim = self.in_view(self.aim[0] + way.x(), self.aim[1] - way.y())
        elif key in ARROWS:
            start = self._pixel(block) if block else QPointF(self.rect().center())
            self.chosen = next_towards(key, start, {e.name: self._pixel(e) for e in self.blocks()})
        elif is_enter(event):
            if not held:
                self._let_go() if self.aim else self._take()
        elif key == Qt.Key.Key_Space:
            if not held and not self.aim:
                self._turn_over()
        elif key == Qt.Key.Key_Escape:
            self.aim = self._pressed = None
        else:
            event.ignore()
            return
        self._by_keyboard = True

    def _jump(self, step: int) -> None:
        """To the next block, or with one in hand to the next outline, its own first."""
        block, targets = self._chosen_block(), self.task.targets
        if not (block and self.aim):
            names = [each.name for each in sorted(self.blocks(), key=lambda e: (e.x, e.y))]
            self.chosen = names[(names.index(block.name) + step) % len(names) if block else 0]
        elif self.aim in (outlines := list(targets.values())):
            self.aim = outlines[(outlines.index(self.aim) + step) % len(outlines)]
        else:
            self.aim = outlines[0] if block.flipped else targets[block.name]

    def _take(self) -> None:
        if (block := self._chosen_block()) and self._is_free(block):
            self.aim = block.x, block.y

    def _let_go(self) -> None:
        """A face-up block that is let go near its outline is put on it."""
        if self.hand_is_full:
            return
        block, aim, self.aim = self._chosen_block(), self.aim, None
        if block is None or aim is None or aim == (block.x, block.y):
            return
        target, flipped = self.task.targets[block.name], self._in_the_end(block).flipped
        near = not flipped and math.dist(target, aim) < HALF
        x, y = target if near else (round(aim[0], 3), round(aim[1], 3))
        self.sent.emit(Reach(block.name, x, y, flipped))

    def _turn_over(self) -> None:
        if (block := self._chosen_block()) and self._is_free(block) and not self.hand_is_full:
            last = self._in_the_end(block)
            self.sent.emit(Reach(block.name, *last.to, not last.flipped))

    def _in_the_end(self, block: BlockFrame) -> HandMove:
        """How it will lie once the hand has done what it was told."""
        now = HandMove(block.name, (block.x, block.y), block.flipped)
        return [now, *(each for each in self.pending if each.block == block.name)][-1]

    def _is_free(self, block: BlockFrame) -> bool:
        return block.holder is not Holder.GRIPPER

    def _free_block_at(self, position: QPointF) -> BlockFrame | None:
        block = self.block_at(position)
        return block if block and self._is_free(block) else None

    def _chosen_block(self) -> BlockFrame | None:
        return next((each for each in self.blocks() if each.name == self.chosen), None)

    def _pixel(self, block: BlockFrame) -> QPointF:
        return self.to_pixels().map(QPointF(block.x, block.y))


def _draw_way(painter: QPainter, block: BlockFrame, to: Point, colour: str) -> None:
    dashes = pen(theme.tint(colour, 0.8), 0.004)
    dashes.setDashPattern([1, 3])
    painter.setPen(dashes)
    painter.drawLine(QLineF(block.x, block.y, *to))
    artwork.draw_ring(painter, to, colour)
