"""The network: popularity as size, groups as colours, and the last round's tokens as arrows."""

import math
from itertools import cycle, permutations
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath

from robosim.gui.views.base import Moment, View
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import (
    CENTRE,
    NO_BRUSH,
    NO_PEN,
    RIGHT,
    draw_card,
    draw_text,
    pen,
)
from robosim.recording.what_if import Ending

GROUP_COLOURS = ("#c77d0a", "#a45bb5", "#1d93a0", "#84842b", "#c2608f")
LONER_COLOUR = "#7b8491"
USUAL_LARGEST = 220
"""Discs keep one scale until someone is more popular than this."""
CROWD, SMALL_SHARE = 12, 0.08
"""Among more players than this, small shares are drawn only for the player in focus."""


class Player(NamedTuple):
    mark: str
    name: str
    colour: str
    popularity: float
    centre: QPointF
    radius: float


class NetworkView(View):
    guide = (
        "The agent is the player marked A. A disc's area is its player's popularity, and the ring "
        "around it is the share of tokens kept. Players of one colour are friends; grey ones are "
        "alone. Solid arrows are the last round's gifts and dashed ones its thefts. The agent's "
        "stand out; point at another player to see theirs."
    )

    def __init__(self) -> None:
        super().__init__()
        self._pointer: QPointF | None = None
        self._middle = QPointF()

    def status(self, moment: Moment) -> str:
        given = "Scripted round · " if moment.frame["given"] else ""
        return f"{given}Popularity {moment.frame['popularity'][-1]:,.0f}"

    def conclude(self, frame: Any, ending: Ending) -> list[str]:
        final = frame["popularity"]
        place = 1 + sum(each > final[-1] for each in final)
        return [*super().conclude(frame, ending), f"Place {place} of {len(final)}"]

    def ending_place(self) -> QPointF:
        return self._middle + QPointF(0, 34 * self.zoom())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def draw(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        look, zoom, shares = theme.current(), self.zoom(), moment.frame["shares"]
        side = 205 * zoom if box.width() > 440 and box.height() > 200 else 0
        floor = box.adjusted(0, 0, -side, 0)
        self._middle, reach = floor.center(), min(floor.width(), floor.height()) / 2
        players = _seated(moment, self._middle, reach)
        focus = next(
            (seat for seat, each in enumerate(players) if self._points_at(each)), len(players) - 1
        )
        painter.setPen(pen(look.table_edge, 3))
        painter.setBrush(QColor(look.table))
        painter.drawEllipse(self._middle, reach - 2, reach - 2)
        for giver, taker in sorted(permutations(range(len(players)), 2), key=lambda p: focus in p):
            share, faint = shares[giver][taker] / 100, focus not in (giver, taker)
            if share and not (faint and len(players) > CROWD and abs(share) < SMALL_SHARE):
                _draw_spending(painter, players[giver], players[taker], share, faint, moment, reach)
        for seat, player in enumerate(players):
            _draw_player(painter, player, shares[seat][seat] / 100)
        if side:
            panel = QRectF(floor.right() + 12, box.top(), side - 12, box.height())
            _draw_ranking(painter, panel, players, focus, zoom)

    def _points_at(self, player: Player) -> bool:
        pointer = self._pointer
        return pointer is not None and QLineF(pointer, player.centre).length() < player.radius + 6


def _seated(moment: Moment, middle: QPointF, reach: float) -> list[Player]:
    """Round the table, with the agent nearest."""
    frame = moment.frame
    before, groups = np.array(frame["before"]), frame["groups"]
    popularity = before + (frame["popularity"] - before) * moment.eased
    count, scale = len(groups), max(USUAL_LARGEST, popularity.max())
    largest = reach * min(0.16, 2.2 / count)
    ring = reach * 0.94 - largest
    others = sorted({each for each in groups if groups.count(each) > 1} - {groups[-1]})
    colours = {groups[-1]: theme.current().accent, **dict(zip(others, cycle(GROUP_COLOURS)))}
    marks = [*map(str, range(1, count)), "A"]
    players = []
    for seat, name in enumerate([*frame["others"], moment.agent]):
        angle = math.tau * (0.25 + (seat + 1) / count)
        centre = middle + QPointF(math.cos(angle), math.sin(angle)) * ring
        radius = max(largest * math.sqrt(popularity[seat] / scale), min(8.0, 0.5 * largest))
        colour = colours.get(groups[seat], LONER_COLOUR)
        players.append(Player(marks[seat], name, colour, popularity[seat], centre, radius))
    return players


def _draw_spending(
    painter: QPainter,
    giver: Player,
    taker: Player,
    share: float,
    faint: bool,
    moment: Moment,
    reach: float,
) -> None:
    """Each arrow bends to its own side, so that a pair's two do not overlap."""
    along = taker.centre - giver.centre
    bend = giver.centre + along / 2 + QPointF(-along.y(), along.x()) * 0.1
    ends = [QLineF(each.centre, bend) for each in (giver, taker)]
    for line, player in zip(ends, (giver, taker), strict=True):
        line.setLength(player.radius * 1.15 + 3)
    path = QPainterPath(ends[0].p2())
    path.quadTo(bend, ends[1].p2())
    look, width = theme.current(), reach * (0.003 + 0.026 * abs(share))
    colour = theme.tint(look.good if share > 0 else look.bad, 0.36 if faint else 0.95)
    _draw_arrow(painter, path, colour, width, dashed=share < 0)
    if not faint and 0 < moment.eased < 1:
        # Stolen tokens travel back to the thief.
        token = path.pointAtPercent(moment.eased if share > 0 else 1 - moment.eased)
        painter.setPen(pen(look.card, 1.2))
        painter.drawEllipse(token, width + 2.5, width + 2.5)


def _draw_arrow(
    painter: QPainter, path: QPainterPath, colour: QColor, width: float, dashed: bool
) -> None:
    head, tip = 4 + 1.9 * width, path.currentPosition()
    neck = QLineF(tip, path.pointAtPercent(path.percentAtLength(max(0, path.length() - head))))
    shaft = QPainterPath(path.pointAtPercent(0))
    first, second = (QPointF(each.x, each.y) for each in map(path.elementAt, (1, 2)))
    shaft.cubicTo(first, second + neck.p2() - tip, neck.p2())
    stroke = pen(colour, width)
    stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashed:
        stroke.setDashPattern([2 + 3 / width, 0.6 + 2 / width])
    painter.strokePath(shaft, stroke)
    wing = QPointF(-neck.dy(), neck.dx()) * 0.5
    painter.setPen(NO_PEN)
    painter.setBrush(colour)
    painter.drawPolygon([tip, neck.p2() + wing, neck.p2() - wing])


def _draw_player(painter: QPainter, player: Player, kept: float) -> None:
    """A player with no popularity left is hollow."""
    look, centre, radius = theme.current(), player.centre, player.radius
    ruined = player.popularity <= 0
    if not ruined:
        painter.setPen(NO_PEN)
        painter.setBrush(theme.tint("#000000", 0.18))
        painter.drawEllipse(centre + QPointF(0.05, 0.1) * radius, radius, radius)
    painter.setPen(pen(QColor(player.colour).darker(130), 1.2))
    painter.setBrush(QColor(look.card if ruined else player.colour))
    painter.drawEllipse(centre, radius, radius)
    corner = QPointF(1, 1) * (radius * 1.08 + 2)
    around = QRectF(centre - corner, centre + corner)
    if kept:
        painter.setPen(pen(theme.tint(look.text, 0.7), 1 + radius / 16))
        painter.drawArc(around, 90 * 16, round(-kept * 360 * 16))
    font = painter.font()
    font.setPixelSize(max(1, round(min(radius * 1.15, 7 + radius / 2))))
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(QColor(look.muted if ruined else look.card))
    painter.drawText(around, CENTRE, player.mark)


def _draw_ranking(
    painter: QPainter, box: QRectF, players: list[Player], focus: int, zoom: float
) -> None:
    """As many of the most popular as fit, and always the player in focus. The key is below."""
    look, key = theme.current(), 30 * zoom
    fitting = max(1, int((box.height() - key - 16) / (17 * zoom)))
    ranked = sorted(players, key=lambda each: -round(each.popularity, 2))
    shown = [each for each in ranked if each is not players[focus]][: fitting - 1]
    shown = [each for each in ranked if each in shown or each is players[focus]]
    height = min(32 * zoom, (box.height() - key - 16) / len(shown))
    card = QRectF(box.left(), 0, box.width(), height * len(shown) + key + 16)
    card.moveTop(box.center().y() - card.height() / 2)
    draw_card(painter, card)
    for place, player in enumerate(shown):
        row = QRectF(card.left() + 8, card.top() + 8 + place * height, card.width() - 16, height)
        bar = row.adjusted(0, 1.5, 0, -1.5)
        bar.setWidth(row.width() * player.popularity / max(1e-9, ranked[0].popularity))
        painter.setPen(NO_PEN)
        painter.setBrush(theme.tint(player.colour, 0.24))
        painter.drawRoundedRect(bar, 4, 4)
        painter.setFont(theme.font(0.88 * zoom, bold=player is players[focus]))
        number, row = f"{player.popularity:,.0f}", row.adjusted(5, 0, -5, 0)
        digits = painter.fontMetrics().horizontalAdvance(f" {number}")
        draw_text(painter, row, player.mark, look.text)
        draw_text(painter, row.adjusted(22 * zoom, 0, -digits, 0), player.name, look.text)
        draw_text(painter, row, number, look.text, RIGHT)
    _draw_key(
        painter, QRectF(card.left() + 12, card.bottom() - key - 4, card.width() - 16, key), zoom
    )


def _draw_key(painter: QPainter, box: QRectF, zoom: float) -> None:
    look, third = theme.current(), box.width() / 3
    painter.setFont(theme.font(0.8 * zoom))
    for at, (word, colour) in enumerate((("gift", look.good), ("theft", look.bad), ("kept", ""))):
        cell = QRectF(box.left() + at * third * 0.98, box.top(), third, box.height())
        start, length = QPointF(cell.left(), cell.center().y()), QPointF(21 * zoom, 0)
        if colour:
            path = QPainterPath(start)
            path.quadTo(start + length / 4, start + length)
            _draw_arrow(painter, path, QColor(colour), 2 * zoom, dashed=word == "theft")
        else:
            painter.setPen(pen(theme.tint(look.text, 0.7), 2))
            painter.setBrush(NO_BRUSH)
            corner = QPointF(6, 6) * zoom
            middle = start + length * 0.7
            painter.drawArc(QRectF(middle - corner, middle + corner), 90 * 16, -270 * 16)
        draw_text(painter, cell.adjusted(24 * zoom, 0, 4, 0), word, look.muted)
