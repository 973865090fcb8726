"""The table, blocks, robot and person, drawn in metres with y pointing away from the robot."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from robosim.domains.table.rules import layout
from robosim.domains.table.rules.frame import BlockFrame, LimbPose
from robosim.domains.table.rules.layout import BASE, BLOCK, DEPTH, HALF, REACH, TARGETS, WIDTH
from robosim.gui.widgets.shapes import NO_BRUSH, NO_PEN, marker_path, pen, polygon
from robosim.gui.widgets.theme import Theme, tint

BLOCK_COLOURS = {"red": "#d9453c", "blue": "#2f6fd6", "yellow": "#f2c230"}
FACES = {"square": "s", "triangle": "v", "circle": "o"}  # Upside down, as y points up.
UNDERSIDE = "#a9a294"
SHADOW = tint("#000000", 0.2)
STEEL, STEEL_EDGE, JOINT = "#dfe4ea", "#6d7886", "#39424e"
SHIRT, SKIN, HAIR = "#5b8f8a", "#dba883", "#4a382e"
TABLE = QRectF(0, 0, WIDTH, DEPTH)
SQUARE = QRectF(-HALF, -HALF, BLOCK, BLOCK)
LIFT_GROWTH = 0.16
"""How much larger a raised thing looks from above."""


def draw_table(painter: QPainter, theme: Theme) -> None:
    """All that never moves."""
    painter.setPen(NO_PEN)
    painter.setBrush(tint("#000000", 0.035))
    for spread in (0.004, 0.009, 0.015, 0.022):
        shade = TABLE.adjusted(-spread, -spread - 0.008, spread, spread - 0.008)
        painter.drawRoundedRect(shade, 0.015 + spread, 0.015 + spread)
    top, reach = QPainterPath(), QPainterPath()
    top.addRoundedRect(TABLE, 0.015, 0.015)
    reach.addEllipse(QPointF(*BASE), REACH, REACH)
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
    (left, right), (near, far) = layout.CENTRE_X, layout.CENTRE_Y
    painter.drawRoundedRect(QRectF(left, near, right - left, far - near), 0.01, 0.01)
    for name, target in TARGETS.items():
        colour = BLOCK_COLOURS[name.split()[0]]
        painter.save()
        painter.translate(*target)
        painter.setPen(pen(tint(colour, 0.75), 0.0028))
        painter.setBrush(tint(colour, 0.1))
        painter.drawRoundedRect(SQUARE.adjusted(-0.006, -0.006, 0.006, 0.006), 0.011, 0.011)
        _draw_face(painter, name, tint(colour, 0.45))
        painter.restore()


def draw_block(painter: QPainter, block: BlockFrame, height: float) -> None:
    colour = block.name.split()[0]
    body = QColor(UNDERSIDE if block.flipped else BLOCK_COLOURS[colour])
    painter.save()
    if not (height or layout.on_table(block.x, block.y)):
        painter.setOpacity(0.65)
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


def draw_anomaly_mark(painter: QPainter, block: BlockFrame) -> None:
    x, y = block.x + HALF, block.y + HALF
    painter.setPen(pen("#ffffff", 0.0025))
    painter.setBrush(QColor(JOINT))
    painter.drawEllipse(QPointF(x, y), 0.0135, 0.0135)
    for bottom, height in ((-0.002, 0.0105), (-0.0085, 0.004)):
        painter.fillRect(QRectF(x - 0.002, y + bottom, 0.004, height), QColor("#ffffff"))


def draw_arm(painter: QPainter, gripper: LimbPose, fingers: str | None = None) -> None:
    """`fingers` is a colour for them other than their own."""
    size = 1 + LIFT_GROWTH * gripper.height
    base, wrist = QPointF(*BASE), QPointF(gripper.x, gripper.y - 0.058 * size)
    elbow = _elbow(base, wrist, 0.06 + 0.14 * max(0.0, 1 - QLineF(base, wrist).length() / REACH))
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


def draw_person(painter: QPainter, hand: LimbPose) -> None:
    """Seen from above, across the table. They step sideways and lean in for a far reach."""
    stretch = min(1.0, max(0.0, (DEPTH + 0.04 - hand.y) / 0.6))
    body = QPointF(0.62 + 0.55 * (hand.x - 0.78), DEPTH + 0.135 - 0.1 * stretch)
    _draw_limb(painter, body + QPointF(-0.105, 0), LimbPose(body.x() - 0.15, DEPTH + 0.035, 0), -1)
    _draw_limb(painter, body + QPointF(0.105, 0), hand, 1)
    painter.setPen(pen(QColor(SHIRT).darker(125), 0.003))
    painter.setBrush(QColor(SHIRT))
    painter.drawRoundedRect(QRectF(body.x() - 0.135, body.y() - 0.04, 0.27, 0.09), 0.045, 0.045)
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(SKIN))
    painter.drawEllipse(body + QPointF(0, -0.014), 0.043, 0.047)
    painter.drawEllipse(body + QPointF(0, -0.06), 0.008, 0.01)
    painter.setBrush(QColor(HAIR))
    painter.drawEllipse(body + QPointF(0, 0.002), 0.047, 0.047)


def _draw_limb(painter: QPainter, shoulder: QPointF, hand: LimbPose, side: int) -> None:
    line = QLineF(QPointF(hand.x, hand.y), shoulder)
    wrist = line.pointAt(min(1.0, 0.045 / max(line.length(), 1e-6)))
    elbow = _elbow(shoulder, wrist, -0.018 * side)
    painter.setPen(pen(SKIN, 0.029))
    painter.drawLine(elbow, wrist)
    painter.setPen(pen(SHIRT, 0.046))
    painter.drawPolyline([shoulder, elbow, wrist + (elbow - wrist) * 0.55])
    painter.save()
    painter.translate(hand.x, hand.y)
    painter.rotate(-line.angle())
    painter.scale(1 + LIFT_GROWTH * hand.height, (1 + LIFT_GROWTH * hand.height) * side)
    painter.setPen(pen(SKIN, 0.0095))
    painter.setBrush(QColor(SKIN))
    tips = 0.022 - 0.034 * hand.opening
    for y in (-0.015, -0.005, 0.005, 0.015):
        painter.drawLine(QLineF(0.025, y * 0.9, tips + abs(y) * 0.4, y * (0.8 + hand.opening / 2)))
    painter.drawLine(QLineF(0.036, 0.014, 0.014, 0.034))
    painter.drawPolygon(polygon((0.02, -0.015), (0.02, 0.015), (0.046, 0.011), (0.046, -0.011)))
    painter.restore()


def _elbow(start: QPointF, end: QPointF, bend: float) -> QPointF:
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
    painter.translate(0, -0.004 * (face == "v"))
    painter.scale(0.033, 0.033)
    painter.fillPath(marker_path(face), colour)
