"""The editor's table, on which targets can be moved as well as blocks."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from robosim.domains.table.rules.frame import BlockFrame, Frame, Holder
from robosim.domains.table.rules.layout import HALF, Point
from robosim.domains.table.rules.survey import Anomaly, Block, survey
from robosim.domains.table.rules.task import Task
from robosim.domains.table.scenarios.task_plan import target_faults
from robosim.domains.table.world.arm import home
from robosim.domains.table.world.hand import resting
from robosim.gui.views.table import artwork
from robosim.gui.views.table.interactive import ARROWS, DRAG_PIXELS, InteractiveTable
from robosim.gui.widgets import theme

TARGET_HELP = (
    "Drag a target to move it, or off the table to remove it with its block. "
    "Keyboard: N picks a target, arrows move it, Enter drops it, Delete removes."
)
SNAP = 0.005
"""Dragged targets land on a grid this fine, so that they are easily lined up."""


def layout_frame(blocks: Iterable[Block], task: Task, held: str | None = None) -> Frame:
    """The blocks judged where they are, even the one that is being dragged."""
    blocks = list(blocks)
    judged = {each.name: each for each in survey(blocks, task).blocks}
    frames = (
        BlockFrame(
            str(name),
            *pose,
            flipped,
            Holder.USER if name == held else None,
            name in judged and judged[name].placed,
            judged[name].anomalies if name in judged else (Anomaly.MISSING,),
        )
        for name, pose, flipped, *_ in blocks
    )
    return Frame(0, tuple(frames), home(task)._replace(y=0.08), resting(task), None, "")


class Canvas(InteractiveTable):
    """A target can be dragged if no block covers it, or at any time with `targets_first`."""

    target_put = Signal(str, float, float)
    target_removed = Signal(str)
    explained = Signal(str)
    """Why the dragged target cannot go where it is, or nothing if it can."""

    def __init__(self) -> None:
        super().__init__()
        self.show_clock = self.targets_first = False
        self.picked_target: str | None = None
        self._target_at: Point | None = None
        self._grasped: tuple[QPointF, Point] | None = None

    def put_targets_first(self, first: bool) -> None:
        self.drop()
        self.targets_first = first
        self.update()

    def target_at(self, position: QPointF) -> str | None:
        if self.block_at(position) and not self.targets_first:
            return None
        x, y = self.to_metres(position)
        away = {name: max(abs(a - x), abs(b - y)) for name, (a, b) in self.task.targets.items()}
        name = min(away, key=away.__getitem__)
        return name if away[name] < HALF * 1.3 else None

    def draw_scene(self, painter: QPainter, frame: Frame) -> None:
        if self.targets_first:
            painter.setOpacity(0.25)
            for block in self.blocks():
                artwork.draw_block(painter, block, 0, on_floor=False)
            painter.setOpacity(1)
            for name, at in self.task.targets.items():
                artwork.draw_target(painter, name, at)
        else:
            super().draw_scene(painter, frame)
        if (name := self.picked_target or "") in self.task.targets:
            at, look = self._target_at or self.task.targets[name], theme.current()
            artwork.draw_target(painter, name, at)
            artwork.draw_ring(painter, at, look.bad if self._fault(name, at) else look.accent)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._grasped is not None:
            return
        self._drop_target()
        self.picked_target = name = self.target_at(event.position())
        if name is not None and event.button() == Qt.MouseButton.LeftButton:
            self.drop()
            self._grasped = event.position(), self.task.targets[name]
        elif not self.targets_first:
            super().mousePressEvent(event)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.targets_first:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grasped is not None:
            pressed, (x, y) = self._grasped
            shift, scale = event.position() - pressed, self.to_pixels().m11()
            if self._target_at or shift.manhattanLength() > DRAG_PIXELS:
                self._carry_target(x + shift.x() / scale, y - shift.y() / scale)
            return
        super().mouseMoveEvent(event)
        if self.target_at(event.position()) and not event.buttons():
            self.setCursor(Qt.CursorShape.SizeAllCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._drop_target()
        super().mouseReleaseEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._drop_target()
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, names = Qt.Key(event.key()), list(self.task.targets)
        name = self.picked_target if self.picked_target in names else None
        if name is None and not self.targets_first:
            super().keyPressEvent(event)
        elif key == Qt.Key.Key_N or (name is None and key in ARROWS):
            self._drop_target()
            self.picked_target = names[(names.index(name) + 1) % len(names) if name else 0]
        elif name and key in ARROWS:
            x, y = self._target_at or self.task.targets[name]
            self._carry_target(x + ARROWS[key][0], y + ARROWS[key][1])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._drop_target()
        elif name and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._target_at = None
            self.target_removed.emit(name)
        else:
            event.ignore()
        self.update()

    def _fault(self, name: str, at: Point) -> str:
        moved = replace(self.task, targets={**self.task.targets, name: at})
        return next((why for names, why in target_faults(moved) if name in names), "")

    def _carry_target(self, x: float, y: float) -> None:
        x, y = (round(round(each / SNAP) * SNAP, 3) for each in self.in_view(x, y))
        self._target_at, name = (x, y), str(self.picked_target)
        removal = f"let go to remove the {name} and its target"
        self.explained.emit(self._fault(name, (x, y)) if self.task.on_table(x, y) else removal)
        self.update()

    def _drop_target(self) -> None:
        at, self._target_at, self._grasped = self._target_at, None, None
        if at is not None and self.task.on_table(*at):
            self.target_put.emit(self.picked_target, *at)
        elif at is not None:
            self.target_removed.emit(self.picked_target)
