"""The table, blocks and robot, drawn in metres with y pointing away from the robot."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from robosim.domains.table.rules.frame import BlockFrame, LimbPose
from robosim.domains.table.rules.layout import BLOCK, HALF, Point
from robosim.domains.table.rules.task import Task
from robosim.gui.widgets.shapes import NO_BRUSH, NO_PEN, marker_path, pen
from robosim.gui.widgets.theme import Theme, tint

BLOCK_COLOURS = {
    "red": "#d9453c",
    "blue": "#2f6fd6",
    "yellow": "#f2c230",
    "green": "#2f9e5b",
    "purple": "#8e55c9",
}
FACES = {"square": "s", "triangle": "v", "circle": "o", "star": "*", "cross": "P"}
UNDERSIDE = "#a9a294"
SHADOW = tint("#000000", 0.2)
STEEL, STEEL_EDGE, JOINT = "#dfe4ea", "#6d7886", "#39424e"
SQUARE = QRectF(-HALF, -HALF, BLOCK, BLOCK)
LIFT_GROWTH = 0.16
"""How much larger a raised thing looks from above."""


def draw_table(painter: QPainter, task: Task, theme: Theme) -> None:
    """All that never moves."""
    table = QRectF(0, 0, task.width, task.depth)
    painter.setPen(NO_PEN)
    painter.setBrush(tint("#000000", 0.035))
    for spread in (0.004, 0.009, 0.015, 0.022):
        shade = table.adjusted(-spread, -spread - 0.008, spread, spread - 0.008)
        painter.drawRoundedRect(shade, 0.015 + spread, 0.015 + spread)
    top, reach = QPainterPath(), QPainterPath()
    top.addRoundedRect(table, 0.015, 0.015)
    reach.addEllipse(QPointF(*task.base), task.reach, task.reach)
    painter.fillPath(top, QColor(theme.table))
    painter.fillPath(top, tint(theme.table_mark, 0.14))
    marking = pen(tint(theme.table_mark, 0.8), 0.0028)
    marking.setDashPattern([5, 4])
    painter.save()
    painter.setClipPath(top)
    painter.fillPath(reach, QColor(theme.table))
    painter.strokePath(reach, marking)
    painter.restore()
    painter.strokePath(top, pen(theme.table_edge, 0.005))
    marking.setDashPattern([0.3, 3])
    marking.setWidthF(0.004)
    painter.setPen(marking)
    painter.setBrush(NO_BRUSH)
    (left, right), (near, far) = task.centre_x, task.centre_y
    painter.drawRoundedRect(QRectF(left, near, right - left, far - near), 0.01, 0.01)
    for name, target in task.targets.items():
        draw_target(painter, name, target)


def draw_target(painter: QPainter, name: str, at: Point) -> None:
    colour = BLOCK_COLOURS[name.split()[0]]
    painter.save()
    painter.translate(*at)
    painter.setPen(pen(tint(colour, 0.75), 0.0028))
    painter.setBrush(tint(colour, 0.1))
    painter.drawRoundedRect(SQUARE.adjusted(-0.006, -0.006, 0.006, 0.006), 0.011, 0.011)
    _draw_face(painter, name, tint(colour, 0.45))
    painter.restore()


def draw_block(painter: QPainter, block: BlockFrame, height: float, on_floor: bool) -> None:
    colour = block.name.split()[0]
    body = QColor(UNDERSIDE if block.flipped else BLOCK_COLOURS[colour])
    painter.save()
    if on_floor:
        painter.setOpacity(0.65 * painter.opacity())
    drop = 0.003 + 0.016 * height
    painter.translate(block.x + drop * 0.7, block.y - drop)
    painter.rotate(math.degrees(block.angle))
    painter.setPen(NO_PEN)
    painter.setBrush(SHADOW)
    painter.drawRoundedRect(SQUARE, 0.008, 0.008)
    painter.rotate(-math.degrees(block.angle))
    painter.translate(-drop * 0.7, drop)
    painter.rotate(math.degrees(block.angle))
    painter.scale(1 + LIFT_GROWTH * height, 1 + LIFT_GROWTH * height)
    painter.setPen(pen(body.darker(135), 0.002))
    painter.setBrush(body)
    painter.drawRoundedRect(SQUARE, 0.007, 0.007)
    if block.flipped:
        painter.setPen(pen(body.darker(118), 0.0025))
        for y in (-0.013, 0.0, 0.013):
            painter.drawLine(QLineF(-0.017, y, 0.017, y))
    else:
        _draw_face(painter, block.name, QColor("#4d3c05" if colour == "yellow" else "#ffffff"))
    painter.restore()


def draw_belief(painter: QPainter, believed: BlockFrame, wrong: bool) -> None:
    """A dashed outline, with a badge of what the robot takes the block for if that is `wrong`."""
    painter.save()
    painter.translate(believed.x, believed.y)
    painter.save()
    painter.rotate(math.degrees(believed.angle))
    dashes = pen(JOINT, 0.0035)
    dashes.setDashPattern([2, 2])
    painter.setBrush(NO_BRUSH)
    for stroke in (pen(tint("#ffffff", 0.75), 0.006), dashes):
        painter.setPen(stroke)
        painter.drawRoundedRect(SQUARE, 0.004, 0.004)
    painter.restore()
    if wrong:
        painter.scale(0.5, 0.5)
        draw_block(painter, believed._replace(x=-BLOCK, y=BLOCK, angle=0), 0, on_floor=False)
    painter.restore()


def draw_ring(painter: QPainter, around: Point, colour: str) -> None:
    painter.setPen(pen(colour, 0.005))
    painter.setBrush(NO_BRUSH)
    ring = SQUARE.adjusted(-0.016, -0.016, 0.016, 0.016)
    painter.drawRoundedRect(ring.translated(*around), 0.015, 0.015)


def draw_anomaly_mark(painter: QPainter, block: BlockFrame) -> None:
    x, y = block.x + HALF, block.y + HALF
    painter.setPen(pen("#ffffff", 0.0025))
    painter.setBrush(QColor(JOINT))
    painter.drawEllipse(QPointF(x, y), 0.0135, 0.0135)
    for bottom, height in ((-0.002, 0.0105), (-0.0085, 0.004)):
        painter.fillRect(QRectF(x - 0.002, y + bottom, 0.004, height), QColor("#ffffff"))


def draw_arm(painter: QPainter, task: Task, gripper: LimbPose, fingers: str | None = None) -> None:
    """`fingers` is a colour for them other than their own."""
    size = 1 + LIFT_GROWTH * gripper.height
    base, wrist = QPointF(*task.base), QPointF(gripper.x, gripper.y - 0.058 * size)
    folded = max(0.0, 1 - QLineF(base, wrist).length() / task.reach)
    elbow = bent_at(base, wrist, 0.06 + 0.14 * folded)
    drop = 0.008 + 0.012 * gripper.height
    painter.setPen(pen(tint("#000000", 0.12), 0.04))
    painter.drawPolyline([base, elbow + QPointF(0.014, -0.02), wrist + QPointF(drop * 0.7, -drop)])
    _draw_joint(painter, base, 0.062)
    painter.setOpacity(0.82)  # So that a block under the arm still shows.
    for start, end, width in ((base, elbow, 0.048), (elbow, wrist, 0.034)):
        link = QLineF(start, end)
        painter.save()
        painter.translate(start)
        painter.rotate(-link.angle())
        painter.setPen(pen(STEEL_EDGE, 0.003))
        painter.setBrush(QColor(STEEL))
        painter.drawRect(QRectF(0, -width / 2, link.length(), width))
        painter.restore()
    painter.setOpacity(1)
    _draw_joint(painter, base, 0.036)
    _draw_joint(painter, elbow, 0.03)
    painter.save()
    painter.translate(gripper.x, gripper.y)
    painter.scale(size, size)
    gap = min(0.007 + 0.06 * gripper.opening, 0.037 + 0.03 * max(0.0, gripper.opening - 0.5))
    painter.setPen(pen(STEEL, 0.0018))
    painter.setBrush(QColor(fingers or JOINT))
    for x in (-gap, gap):
        painter.drawRoundedRect(QRectF(x - 0.006, -0.05, 0.012, 0.068), 0.004, 0.004)
    painter.drawRoundedRect(QRectF(-0.06, -0.06, 0.12, 0.016), 0.006, 0.006)
    painter.restore()
    _draw_joint(painter, wrist, 0.021)


def bent_at(start: QPointF, end: QPointF, bend: float) -> QPointF:
    along, length = end - start, max(QLineF(start, end).length(), 1e-6)
    return start + along * 0.5 + QPointF(along.y(), -along.x()) * (bend / length)


def _draw_joint(painter: QPainter, centre: QPointF, radius: float) -> None:
    painter.setPen(pen(STEEL_EDGE, 0.003))
    painter.setBrush(QColor(JOINT))
    painter.drawEllipse(centre, radius, radius)
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(STEEL))
    painter.drawEllipse(centre, radius * 0.35, radius * 0.35)


def _draw_face(painter: QPainter, name: str, colour: QColor) -> None:
    face = FACES[name.split()[1]]
    if face == "v":
        painter.translate(0, -0.004)
    # The triangle's marker is drawn upside down, as y points up; the star's has to be turned.
    painter.scale(0.033, -0.033 if face == "*" else 0.033)
    painter.fillPath(marker_path(face), colour)
