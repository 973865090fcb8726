"""The Block Dilemma: nine blocks between two hands, and what the last hands paid."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from robosim.domains.games.game import BLOCK_CENTS, BLOCKS, cents, hand_rule
from robosim.gui.views.base import Moment, View
from robosim.gui.views.games.players import players
from robosim.gui.views.team import number
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import (
    CENTRE,
    NO_BRUSH,
    NO_PEN,
    RIGHT,
    draw_card,
    draw_text,
    marker_path,
    pen,
)
from robosim.gui.widgets.words import tr

COLOURS = ("#d9453c", "#2f6fd6", "#8a4fc7")
MARKERS = {"square": "s", "triangle": "^", "circle": "o"}


def draw_blocks(view: View, painter: QPainter, moment: Moment, box: QRectF) -> None:
    frame, look, zoom = moment.frame, theme.current(), view.zoom()
    last, hands = frame["latest"][-1] if frame["latest"] else None, frame["picks"]
    if box.height() > 170:
        width, height = box.width() / 2 - 6, 52 * zoom
        for seat in (0, 1):
            card = QRectF(box.left() + seat * (width + 12), box.bottom() - height, width, height)
            _draw_verdict(painter, card, last and (last[seat], last[2 + seat]), zoom)
        box = box.adjusted(0, 0, 0, -height - 12)
    # A finished round stays in view until the next pick, unless that pick is the user's.
    if last and not any(hands) and not (moment.moves and moment.share == 1):
        hands = last[:2]
    pitch = min((box.height() - 12) / 3, box.width() / 6)

    def place(across: float, row: int) -> QPointF:
        return box.center() + QPointF(across * pitch, (row - 1) * pitch)

    def square(centre: QPointF, side: float) -> QRectF:
        return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)

    painter.setPen(pen(look.table_edge, 2))
    painter.setBrush(QColor(look.table))
    painter.drawRoundedRect(square(box.center(), 3 * pitch + 12), 10, 10)
    away = min(3.0, box.width() / pitch / 2 - 0.55)
    slots = {}
    turn = None if len(hands[1]) == 3 else len(hands[0]) - len(hands[1])
    for seat, player in enumerate(players(moment)):
        for row in range(3):
            centre, is_next = place(away if seat else -away, row), len(hands[seat]) == row
            is_next &= seat == turn
            outline = pen(theme.tint(player.colour, 1 if is_next else 0.4), 2 if is_next else 1.2)
            outline.setStyle(Qt.PenStyle.SolidLine if is_next else Qt.PenStyle.DashLine)
            painter.setPen(outline)
            painter.setBrush(theme.tint(player.colour, 0.14 if is_next else 0.05))
            painter.drawRoundedRect(square(centre, 0.9 * pitch), 9, 9)
            if row < len(hands[seat]):
                slots[hands[seat][row]] = centre
    newest = hands[0 if turn == 1 else 1][-1:]
    for name in sorted(BLOCKS, key=lambda each: each in newest):
        shape, colour = BLOCKS[name]
        home, size = place(colour - 1, list(BLOCK_CENTS).index(shape)), 0.8 * pitch
        if name in slots:
            painter.setPen(pen(theme.tint(look.table_mark, 0.35)))
            painter.setBrush(NO_BRUSH)
            painter.drawRoundedRect(square(home, size), 7, 7)
            home += (slots[name] - home) * (moment.eased if name in newest else 1)
        elif name in moment.moves:
            view.targets[name] = square(home, pitch)
            if view.hovered == name:
                painter.setPen(pen(look.text, 3))
                painter.setBrush(NO_BRUSH)
                painter.drawRoundedRect(square(home, 0.95 * pitch), 11, 11)
        key = view.key_of(name) if name in view.targets else ""
        _draw_block(painter, square(home, size), name, key)


def _draw_block(painter: QPainter, box: QRectF, name: str, key: str) -> None:
    body, side = QColor(COLOURS[BLOCKS[name][1]]), box.width()
    painter.setPen(NO_PEN)
    painter.setBrush(theme.tint("#000000", 0.2))
    painter.drawRoundedRect(box.translated(1.5, 2.5), 7, 7)
    painter.setPen(pen(body.darker(135)))
    painter.setBrush(body)
    painter.drawRoundedRect(box, 7, 7)
    _draw_shape(painter, name, box.center() - QPointF(0, side * 0.13), side * 0.4, "#ffffff")
    painter.setFont(theme.font(round(max(0.5, side / 58), 1), bold=True))
    lower = box.adjusted(0, side * 0.6, 0, -side * 0.04)
    draw_text(painter, lower, tr("{amount}¢", amount=cents(BLOCKS[name])), "#ffffff", CENTRE)
    painter.setFont(theme.font(round(max(0.5, side / 80), 1)))
    draw_text(painter, box.adjusted(0, 1, -4, -side * 0.72), key, "#ffffff", RIGHT)


def _draw_shape(painter: QPainter, name: str, centre: QPointF, size: float, colour: str) -> None:
    marker = MARKERS[BLOCKS[name][0]]
    painter.save()
    painter.translate(centre + QPointF(0, size * 0.14 if marker == "^" else 0))
    painter.scale(size, size)
    painter.fillPath(marker_path(marker), QColor(colour))
    painter.restore()


def _draw_verdict(
    painter: QPainter, card: QRectF, paid: tuple[Sequence[str], float] | None, zoom: float
) -> None:
    look = theme.current()
    draw_card(painter, card)
    upper = card.adjusted(12, 4, -12, -card.height() * 0.48)
    lower = card.adjusted(12, card.height() * 0.52, -12, -4)
    painter.setFont(theme.font(0.88 * zoom))
    if paid is None:
        draw_text(painter, upper, tr("One shape, one colour or all different"), look.muted)
        draw_text(painter, lower, tr("earns its sum. Any other loses ¼ of it."), look.muted)
        return
    names, payoff = paid
    hand = [BLOCKS[name] for name in names]
    rule, total = hand_rule(hand), " + ".join(str(cents(each)) for each in hand)
    why = tr(f"{rule.capitalize()}: {{sum}}" if rule else "No set: loses ¼ of {sum}", sum=total)
    draw_text(painter, lower, why, look.text)
    draw_text(painter, upper, heading := tr("Last round"), look.muted)
    left = upper.left() + painter.fontMetrics().horizontalAdvance(heading) + 16 * zoom
    for index, name in enumerate(names):
        centre = QPointF(left + 19 * zoom * index, upper.center().y())
        _draw_shape(painter, name, centre, 14 * zoom, COLOURS[BLOCKS[name][1]])
    painter.setFont(theme.font(1.1 * zoom, bold=True))
    earned = tr("{amount}¢", amount=number(payoff))
    draw_text(painter, upper, earned, look.good if rule else look.bad, RIGHT)
