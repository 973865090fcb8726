"""The person, seen from above. They walk along the table's edge to wherever the hand works."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTransform

from robosim.domains.table.rules.frame import LimbPose
from robosim.domains.table.rules.task import Task
from robosim.domains.table.world.limb import eased
from robosim.gui.views.table.artwork import LIFT_GROWTH, bent_at
from robosim.gui.widgets.shapes import NO_PEN, pen, polygon

SHIRT, SKIN, HAIR, SHOES = "#5b8f8a", "#dba883", "#4a382e", "#3d4450"
STANDS_OFF = 0.125
"""From the table's edge."""
CORNER = STANDS_OFF * math.pi / 2
SHOULDER, HAND_ASIDE = 0.105, 0.16
EASY_REACH, LEAN = 0.2, 0.17
STRIDE = 0.36


def draw_person(painter: QPainter, task: Task, hand: LimbPose) -> None:
    walked = _way_round(task, hand)
    stance = _stance(task, walked)
    own = stance.inverted()[0].map(QPointF(hand.x, hand.y))
    lean = LEAN * _ramp((-own.y() - EASY_REACH) / 0.4)
    body = QPointF(0, -lean)
    painter.save()
    painter.setTransform(stance, combine=True)
    painter.setPen(pen(SHOES, 0.04))
    step = 0.03 * math.sin(2 * math.pi * (walked - task.width / 2) / STRIDE)
    for side in (-1, 1):
        painter.drawLine(QLineF(side * (0.06 + step), 0.02, side * (0.07 + step), -0.05))
    _draw_limb(painter, body + QPointF(-SHOULDER, 0), LimbPose(-0.15, -0.095 - lean / 2, 0), -1)
    _draw_limb(painter, body + QPointF(SHOULDER, 0), hand._replace(x=own.x(), y=own.y()), 1)
    painter.setPen(pen(QColor(SHIRT).darker(125), 0.003))
    painter.setBrush(QColor(SHIRT).darker(108))
    painter.drawRoundedRect(QRectF(-0.095, -lean - 0.02, 0.19, lean + 0.065), 0.045, 0.045)
    painter.setBrush(QColor(SHIRT))
    painter.drawRoundedRect(QRectF(-0.135, -lean - 0.04, 0.27, 0.09), 0.045, 0.045)
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(SKIN))
    painter.drawEllipse(body + QPointF(0, -0.014), 0.043, 0.047)
    painter.drawEllipse(body + QPointF(0, -0.06), 0.008, 0.01)
    painter.setBrush(QColor(HAIR))
    painter.drawEllipse(body + QPointF(0, 0.002), 0.047, 0.047)
    painter.restore()


def _way_round(task: Task, hand: LimbPose) -> float:
    """Metres along the edge from the far left corner. It changes smoothly with the hand's place."""
    to_far, to_side = task.depth - hand.y, min(hand.x, task.width - hand.x)
    if hand.x < task.width / 2:
        beside = -CORNER - to_far - HAND_ASIDE
    else:
        beside = task.width + CORNER + to_far - HAND_ASIDE
    beside = min(max(beside, -CORNER - task.depth), task.width + CORNER + task.depth)
    share = _ramp((to_far - to_side + 0.08) / 0.2) * _ramp(abs(hand.x - task.width / 2) / 0.2)
    return (1 - share) * (hand.x - HAND_ASIDE) + share * beside


def _stance(task: Task, walked: float) -> QTransform:
    """To the table's frame from the person's own, in which they face down the y axis."""
    along = min(max(walked, 0), task.width)
    turn = min(max(walked - along, -CORNER), CORNER)
    stance = QTransform.fromTranslate(along, task.depth).rotateRadians(-turn / STANDS_OFF)
    return stance.translate(walked - along - turn, STANDS_OFF)


def _ramp(share: float) -> float:
    return eased(min(1.0, max(0.0, share)))


def _draw_limb(painter: QPainter, shoulder: QPointF, hand: LimbPose, side: int) -> None:
    line = QLineF(QPointF(hand.x, hand.y), shoulder)
    wrist = line.pointAt(min(1.0, 0.045 / max(line.length(), 1e-6)))
    elbow = bent_at(shoulder, wrist, -0.018 * side)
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
