"""A table whose blocks can be moved with the mouse and the keyboard."""

import math

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QCheckBox

from robosim.domains.table.interventions import Lift, Put
from robosim.domains.table.rules.frame import BlockFrame, Frame, Holder
from robosim.domains.table.rules.layout import HALF, Point
from robosim.gui.views.base import Moment
from robosim.gui.views.table import artwork
from robosim.gui.views.table.view import TableView
from robosim.gui.widgets import theme

HELP = (
    "Drag a block to move it, or off the table to remove it. Right-click or double-click flips it."
)
KEYS = "Keyboard: N picks a block, arrows move it, Enter drops it, F flips, Delete removes."
BELIEF = (
    "Dashed outlines are where the robot believes the blocks are. "
    "A small block on an outline is what it mistakes that one for."
)
STEP = 0.02
DRAG_PIXELS = 3
ARROWS = {
    Qt.Key.Key_Left: (-STEP, 0),
    Qt.Key.Key_Right: (STEP, 0),
    Qt.Key.Key_Up: (0, STEP),
    Qt.Key.Key_Down: (0, -STEP),
}


class InteractiveTable(TableView):
    """It moves no block itself. A block is carried once a frame shows that the user holds it."""

    guide = (
        f"The robot must put the blocks on their outlines.\n\nBe the bystander: {HELP} {KEYS}"
        f"\n\nWith imperfect perception: {BELIEF}"
    )
    editor = "robosim.gui.views.table.editor.window:Editor"
    study = "robosim.gui.participant.researcher:open_study_dialog"

    lifted = Signal(str)
    carried = Signal(BlockFrame)
    put = Signal(BlockFrame)

    def __init__(self) -> None:
        super().__init__(reveal=True)
        self._picked: str | None = None
        self._by_keyboard = False
        self._pressed_at: QPointF | None = None
        self._grasp = (0.0, 0.0)
        self._carried: BlockFrame | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setWhatsThis(f"{HELP} {KEYS}")
        self.belief = QCheckBox("Robot’s belief", self)
        self.belief.setChecked(True)
        self.belief.setToolTip(BELIEF)
        self.belief.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.belief.toggled.connect(lambda _: self.update())
        self.belief.hide()

    def show_moment(self, moment: Moment) -> None:
        self.belief.setVisible(moment.frame.belief is not None)
        super().show_moment(moment)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.belief.adjustSize()
        self.belief.move(self.width() - self.belief.width() - 10, 8)

    def blocks(self) -> list[BlockFrame]:
        blocks, held = super().blocks(), self._carried
        return [
            each._replace(x=held.x, y=held.y, flipped=held.flipped)
            if held and each.name == held.name and each.holder is Holder.USER
            else each
            for each in blocks
        ]

    def draw_scene(self, painter: QPainter, frame: Frame) -> None:
        super().draw_scene(painter, frame)
        if frame.belief and self.belief.isChecked():
            for believed in frame.belief:
                real = min(frame.blocks, key=lambda each: math.dist(each[1:3], believed[1:3]))
                wrong = believed.name != ("" if real.flipped else real.name)
                artwork.draw_belief(painter, believed, wrong)
        if self._by_keyboard and self.hasFocus() and (block := self._picked_block()):
            artwork.draw_ring(painter, (block.x, block.y), theme.current().accent)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            if event.button() == Qt.MouseButton.RightButton and self._carried:
                self._flip()
            return
        self.drop()
        block = self.block_at(event.position())
        self._picked, self._by_keyboard = block.name if block else None, False
        if block and event.button() == Qt.MouseButton.RightButton:
            self._flip()
        elif block and event.button() == Qt.MouseButton.LeftButton:
            x, y = self.to_metres(event.position())
            self._pressed_at, self._grasp = event.position(), (block.x - x, block.y - y)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if block := self.block_at(event.position()):
            self._picked = block.name
            self._flip()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape, position = Qt.CursorShape, event.position()
        if self._pressed_at is None:
            self.setCursor(shape.OpenHandCursor if self.block_at(position) else shape.ArrowCursor)
        elif self._carried or (position - self._pressed_at).manhattanLength() > DRAG_PIXELS:
            self.setCursor(shape.ClosedHandCursor)
            x, y = self.to_metres(position)
            self._carry((x + self._grasp[0], y + self._grasp[1]))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.drop()
            self.unsetCursor()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.drop()
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, block = Qt.Key(event.key()), self._picked_block()
        if key == Qt.Key.Key_N or (block is None and key in ARROWS):
            self.drop()
            names = list(self.task.targets)
            self._picked = names[(names.index(block.name) + 1) % len(names) if block else 0]
        elif block and key in ARROWS:
            self._carry((block.x + ARROWS[key][0], block.y + ARROWS[key][1]))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.drop()
        elif key == Qt.Key.Key_F:
            self._flip()
        elif block and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._carry(self._floor_place(block.name))
            self.drop()
        else:
            super().keyPressEvent(event)
            return
        self._by_keyboard = True
        self.update()

    def drop(self, snap: bool = True) -> None:
        """Put down what is carried. A face-up block near its target lands on it."""
        held, self._carried, self._pressed_at = self._carried, None, None
        if held is not None:
            x, y = self.task.targets[held.name]
            near = snap and not held.flipped and math.dist((x, y), (held.x, held.y)) < HALF
            held = held._replace(x=x, y=y) if near else held
            self.put.emit(held)
            if self.moment and self.moment.live:
                self.sent.emit(Put(held.name, held.x, held.y, held.flipped))

    def _floor_place(self, name: str) -> Point:
        """Each block has its own, down the right side and then the left."""
        task = self.task
        side, row = divmod(list(task.targets).index(name), math.ceil(task.depth / 0.085))
        return -0.07 if side % 2 else task.width + 0.07, 0.06 + 0.085 * row

    def _picked_block(self) -> BlockFrame | None:
        return next((each for each in self.blocks() if each.name == self._picked), None)

    def _hold(self) -> BlockFrame | None:
        block = self._picked_block()
        if self._carried is None and block and block.holder in (None, Holder.USER):
            self.lifted.emit(block.name)
            self.sent.emit(Lift(block.name))
            if (block := self._picked_block()) and block.holder is Holder.USER:
                self._carried = block
        return self._carried

    def _carry(self, to: Point) -> None:
        if held := self._hold():
            x, y = self.in_view(*to)
            self._show_carried(held._replace(x=round(x, 3), y=round(y, 3)))

    def _flip(self) -> None:
        in_the_air = self._carried is not None
        if held := self._hold():
            self._show_carried(held._replace(flipped=not held.flipped))
            if not in_the_air:
                self.drop(snap=False)

    def _show_carried(self, block: BlockFrame) -> None:
        self._carried = block
        self.carried.emit(block)
        self.update()
