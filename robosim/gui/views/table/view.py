"""The picture of the table."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPaintEngine, QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QToolTip

from robosim.core.environment import Event
from robosim.domains.table.rules.clock import CLOCK, ticks
from robosim.domains.table.rules.frame import BlockFrame, EventKind, Frame, Holder
from robosim.domains.table.rules.goals import PAPER
from robosim.domains.table.rules.layout import HALF, Point
from robosim.domains.table.rules.task import Task
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.gui.views.base import Moment, View
from robosim.gui.views.table import artwork
from robosim.gui.views.table.bubble import draw_bubble
from robosim.gui.views.table.person import draw_person
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import (
    NO_BRUSH,
    draw_notice,
    draw_text,
    elapsed,
    painter_on,
    pen,
    tip,
)
from robosim.gui.widgets.words import tr
from robosim.recording.history import count_until
from robosim.recording.what_if import Ending

BORDER = QMarginsF(0.18, 0.2, 0.18, 0.195)
"""What is always in view around the table, in metres."""
ROOMY = 260
"""Pixels, for a view's width or a metre of the paper's table, below which few words fit."""
SVG_DETAIL = 4
"""Pixels a point of the bare table in an SVG, where Qt would lose its clipping and dashes."""
FAILURE_SHOWS = ticks(1.5)
MOST_LEFT_UNDONE = 3


class TableView(View):
    """Shows what a person at the table would see. `reveal` adds anomaly marks and tooltips."""

    speaker, partner, move_buttons = "Robot", "person", False

    def __init__(self, reveal: bool = False) -> None:
        super().__init__()
        self.reveal = reveal
        self.show_clock = True
        self.frame: Frame | None = None
        self.task: Task = PAPER
        self._failure: Event | None = None
        self._backdrop: tuple[object, QPixmap] | None = None
        self.setAccessibleName(tr("Table"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_frame(
        self,
        frame: Frame,
        events: Sequence[Event] = (),
        ending: tuple[str, ...] = (),
        scenario: Scenario | None = None,
    ) -> None:
        """For a table outside the main window. With no scenario, the task stays as it was."""
        moment = Moment(scenario, CLOCK, frame.tick, frame, events=events, ending=ending, live=True)
        self.show_moment(replace(moment, cut_off=frame.placed < len(frame.blocks)))

    def show_moment(self, moment: Moment) -> None:
        events = moment.events
        first, last = (count_until(events, moment.tick - ago) for ago in (FAILURE_SHOWS, 0))
        failures = (each for each in events[first:last] if each.kind == EventKind.FAILED_GRIP)
        self.frame, self._failure = moment.frame, next(failures, None)
        if moment.scenario is not None:
            self.task = moment.scenario.build_task()
        super().show_moment(moment)

    def status(self, moment: Moment) -> str:
        count = f"{moment.frame.placed}/{len(moment.frame.blocks)}"
        return tr("{count} placed", count=count) if self.width() > ROOMY else count

    def speech(self, moment: Moment) -> str:
        return tr(moment.frame.speech)

    def conclude(self, frame: Frame, ending: Ending) -> list[str]:
        if ending.completed:
            return [f"Table set in {ending}"]
        left = frame.left_undone
        more = [f"and {len(left) - MOST_LEFT_UNDONE} more"] if left[MOST_LEFT_UNDONE:] else []
        return [f"Not finished in {ending.score:g} s. Left:", *left[:MOST_LEFT_UNDONE], *more]

    def ending_place(self) -> QPointF:
        return self.to_pixels().map(QPointF(self.task.width / 2, self.task.centre_y[1] + 0.02))

    def zoom(self) -> float:
        return round(min(2.0, max(1.0, self._size() / 420)), 1)

    def to_pixels(self) -> QTransform:
        scene = _scene(self.task)
        scale, centre = self._scale(scene), scene.center()
        moved = QTransform.fromTranslate(self.width() / 2, self.height() / 2)
        return moved.scale(scale, -scale).translate(-centre.x(), -centre.y())

    def _scale(self, scene: QRectF) -> float:
        return min(self.width() / scene.width(), self.height() / scene.height())

    def _size(self) -> float:
        """Pixels a metre with the paper's table, so that type does not shrink for a larger one."""
        return self._scale(_scene(PAPER))

    def in_view(self, x: float, y: float) -> Point:
        room = _scene(self.task).adjusted(0.05, 0.05, -0.05, -0.05)
        return min(max(x, room.left()), room.right()), min(max(y, room.top()), room.bottom())

    def to_metres(self, position: QPointF) -> Point:
        point = self.to_pixels().inverted()[0].map(position)
        return self.in_view(point.x(), point.y())

    def blocks(self) -> list[BlockFrame]:
        """As they are drawn: one far off on the floor is brought into view."""
        blocks = self.frame.blocks if self.frame else ()
        placed = ((each, self.in_view(each.x, each.y)) for each in blocks)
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
            engine = painter.paintEngine()  # An export may be finer than the screen.
            in_svg = engine.type() == QPaintEngine.Type.SVG
            ratio = SVG_DETAIL if in_svg else engine.paintDevice().devicePixelRatioF()
            painter.drawPixmap(0, 0, self._still_parts(ratio))
            if self.moment is not None:
                painter.setTransform(self.to_pixels())
                self.draw_scene(painter, self.moment.frame)
                painter.resetTransform()
                self._draw_words(painter, self.moment)

    def draw_scene(self, painter: QPainter, frame: Frame) -> None:
        blocks, alarm = self.blocks(), theme.current().bad

        def draw_held_by(holder: Holder | None, height: float) -> None:
            for block in blocks:
                if block.holder is holder:
                    fallen = holder is None and not self.task.on_table(block.x, block.y)
                    artwork.draw_block(painter, block, height, fallen)

        draw_held_by(None, 0)
        draw_held_by(Holder.HAND, frame.hand.height)
        draw_person(painter, self.task, frame.hand)
        draw_held_by(Holder.GRIPPER, frame.gripper.height)
        artwork.draw_arm(painter, self.task, frame.gripper, alarm if self._failure else None)
        draw_held_by(Holder.USER, 1)
        for block in blocks:
            if self.reveal and block.anomalies:
                artwork.draw_anomaly_mark(painter, block)
            if self.moment and block.name in self.moment.highlighted:
                artwork.draw_ring(painter, (block.x, block.y), theme.current().partner)
        if self._failure is not None:
            age = (frame.tick - self._failure.tick) / FAILURE_SHOWS
            painter.setPen(pen(theme.tint(alarm, 1 - age), 0.006))
            painter.setBrush(NO_BRUSH)
            radius = 0.06 + 0.04 * age
            painter.drawEllipse(QPointF(frame.gripper.x, frame.gripper.y), radius, radius)

    def _still_parts(self, ratio: float) -> QPixmap:
        key = (self.size(), self.task, theme.current(), ratio, theme.zoom())
        if self._backdrop is None or self._backdrop[0] != key:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            with painter_on(picture) as painter:
                self._draw_still_parts(painter)
            self._backdrop = key, picture
        return self._backdrop[1]

    def _draw_still_parts(self, painter: QPainter) -> None:
        task, look = self.task, theme.current()
        self.draw_background(painter)
        painter.setTransform(self.to_pixels())
        artwork.draw_table(painter, task, look)
        painter.resetTransform()
        painter.setFont(theme.font(0.8))
        labels = {tr("centre"): (task.centre_x[0], task.centre_y[0] - 0.005)}
        if not task.in_reach(0.12, task.depth - 0.03):
            labels[tr("out of reach")] = 0.012, task.depth - 0.005
        for text, (x, y) in labels.items():
            corner = self.to_pixels().map(QPointF(x, y))
            if self._size() > ROOMY:
                draw_text(painter, QRectF(corner, QSize(240, 16)), text, look.table_mark)

    def _draw_words(self, painter: QPainter, moment: Moment) -> None:
        zoom, roomy, gripper = self.zoom(), self._size() > ROOMY, moment.frame.gripper
        painter.setFont(theme.font(1.35 * zoom if roomy else 0.9, bold=True))
        time = elapsed(CLOCK, moment.tick) if self.show_clock else ""
        self.draw_footer(painter, time, self.status(moment), 44 * zoom if roomy else 22)
        if self._failure is not None and not moment.ending:
            above = self.to_pixels().map(QPointF(gripper.x, gripper.y + 0.075))
            draw_notice(painter, [tr("No grip")], above, theme.current().bad, 0.9, zoom)
        if moment.frame.speech and roomy and not moment.ending:
            x, y = self.task.base
            tip_at, edge = (self.to_pixels().map(QPointF(x - 0.066, at)) for at in (y, -0.012))
            draw_bubble(painter, self.speech(moment), tip_at, edge.y(), zoom)
        self.draw_ending(painter, moment)


def _scene(task: Task) -> QRectF:
    return QRectF(0, 0, task.width, task.depth).marginsAdded(BORDER)
