"""The matrix, what the teammate remembers and will answer, and the cheapest way on."""

from itertools import groupby, pairwise, product
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from robosim.aat.model import Floats
from robosim.gui.views.base import Moment, View
from robosim.gui.views.team import (
    Chip,
    Member,
    draw_chip,
    draw_strip,
    draw_team,
    fill,
    number,
    rounds_played,
    strip_length,
)
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import CENTRE, NO_BRUSH, NO_PEN, draw_card, draw_text, pen
from robosim.gui.widgets.words import tr
from robosim.recording.what_if import Ending

SMALLEST_CARD = 17
"""In pixels. Smaller cells are drawn as a heat map, without their numbers."""
MEMORY_SHOWN = 8


class LeadingView(View):
    guide = (
        "The leader picks a row and the teammate a column, and both get that payoff. The teammate "
        "best-responds to the rows that it remembers; its coming column is orange. A round costs "
        "what its expected payoff falls short of the best. Green marks the cheapest way on.\n\n"
        "Tick “Lead by hand” to try it yourself: click a row, or press the letter on it."
    )
    move_buttons = False

    def status(self, moment: Moment) -> str:
        if moment.moves:
            return tr("Pick a row")
        return rounds_played(moment.frame["played"], moment.scenario.rounds)

    def conclude(self, frame: Any, ending: Ending) -> list[str]:
        lost = f"{number(frame['regret'])} over the least" if frame["regret"] else "the least"
        return [f"Cost {number(frame['cost'], 6)}: {lost}"]

    def draw(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        zoom, board = self.zoom(), QRectF(box)
        if box.height() > 200:
            top = QRectF(box.left(), box.top(), box.width(), 46 * zoom)
            draw_team(painter, top, *_members(moment), zoom)
            memory = QRectF(box.left(), top.bottom() + 8, box.width(), 24 * zoom)
            if not moment.blind:
                self._draw_memory(painter, moment, memory)
            board.setTop(memory.bottom() + 6)
        if box.height() > 330:
            strip = QRectF(box.left(), box.bottom() - 60 * zoom, box.width(), 60 * zoom)
            (self._draw_payoffs if moment.blind else self._draw_rounds)(painter, moment, strip)
            board.setBottom(strip.top() - 10)
        _Matrix(self, painter, moment, board).draw()

    def _draw_memory(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        look, zoom, frame = theme.current(), self.zoom(), moment.frame
        painter.setFont(theme.font(0.92 * zoom))
        rows = [f"a{row}" for row in frame["remembered"]]
        rows = rows if len(rows) <= MEMORY_SHOWN else ["…", *rows[1 - MEMORY_SHOWN :]]
        opens = not (frame["played"] or moment.scenario.history)
        parts: list[str | Chip] = [
            "The teammate remembers",
            *(Chip(row, look.accent) for row in rows),
            "and opens with" if opens else "so it intends",
            Chip(f"b{frame['response']}", look.partner),
        ]
        advance = painter.fontMetrics().horizontalAdvance
        widths = [advance(each if isinstance(each, str) else each.words) + 16 for each in parts]
        left = max(box.left(), box.center().x() - sum(widths) / 2)
        for part, width in zip(parts, widths, strict=True):
            place = QRectF(left + 2, box.top(), width - 4, box.height())
            if isinstance(part, str):
                draw_text(painter, place, part, look.muted, CENTRE)
            else:
                draw_chip(painter, place, part)
            left += width

    def _draw_rounds(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        """The latest rounds, and after them the cheapest way on."""
        look, frame = theme.current(), moment.frame
        length = strip_length(box, self.zoom(), 40)
        past = frame["latest"][-max(1, length // 2, length - len(frame["path"])) :]
        rounds = [
            (
                Chip(f"a{row}", look.accent),
                Chip(f"b{column}" if column == intended else f"b{column} ε", look.partner),
                Chip(number(cost, 3), look.bad, 0.25) if cost else Chip("0", look.muted, 0.2),
            )
            for row, column, intended, _, cost in past
        ]
        ahead = [
            [Chip(words, look.good, 0.14) for words in (f"a{row}", f"b{column}", number(cost, 3))]
            for row, column, cost in frame["path"]
        ]
        labels = "Leader", "Teammate", "Cost"
        draw_strip(painter, box, labels, [*rounds, *ahead], length, self.zoom())

    def _draw_payoffs(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        """The latest rounds, with no sign of what the teammate intended."""
        look, length = theme.current(), strip_length(box, self.zoom(), 40)
        rounds = [
            (
                Chip(_row(row), look.accent),
                Chip(_column(column), look.partner),
                Chip(number(paid, 3), look.muted, 0.2),
            )
            for row, column, _, paid, _ in moment.frame["latest"][-length:]
        ]
        labels = tr("You"), tr("Teammate"), tr("Payoff")
        draw_strip(painter, box, labels, rounds, length, self.zoom())


def _row(row: int) -> str:
    return tr("a{number}", number=row)


def _column(column: int) -> str:
    return tr("b{number}", number=column)


def _members(moment: Moment) -> tuple[Member, Member]:
    frame = moment.frame
    if moment.blind:
        earned = number(frame["payoff"], 6), tr("payoff so far")
        return Member(tr("You"), tr("rows"), *earned), Member(
            tr("Teammate"), tr("columns"), *earned
        )
    least = f"cost so far; the least is {number(frame['optimal_cost'], 6)}"
    kind = f"Memory {frame['teammate_memory']}, ε {frame['teammate_epsilon']:g}"
    return (
        Member("You" if moment.seated else moment.agent, "Leader", number(frame["cost"], 6), least),
        Member("Teammate", kind, number(frame["payoff"], 6), "payoff so far"),
    )


class _Matrix:
    def __init__(self, view: View, painter: QPainter, moment: Moment, box: QRectF) -> None:
        self._view, self._painter, self._moment, zoom = view, painter, moment, view.zoom()
        self._payoffs: Floats = moment.scenario.game.payoffs
        rows, columns = self._payoffs.shape
        self._side, self._top = min(box.width() / 6, 70 * zoom), min(box.height() / 5, 24 * zoom)
        self._height = min((box.height() - self._top) / rows, 100 * zoom)
        self._width = min((box.width() - 2 * self._side) / columns, 130 * zoom)
        self._grid = QRectF(0, 0, self._width * columns, self._height * rows)
        self._grid.moveCenter(box.adjusted(0, self._top, 0, 0).center())
        self._roomy = min(self._width / 1.5, self._height) >= SMALLEST_CARD
        self._scale = round(max(0.7, min(1.6 * zoom, self._width / 55, self._height / 30)), 1)

    def draw(self) -> None:
        painter, frame, look = self._painter, self._moment.frame, theme.current()
        worth = (self._payoffs - self._payoffs.min()) / (np.ptp(self._payoffs) or 1)
        (self._draw_cards if self._roomy else self._draw_heat)(0.36 * worth**3)
        path = [] if self._moment.blind else frame["path"]
        if path:
            self._draw_response(frame["response"])
        self._draw_heads()
        self._draw_path([(row, column) for row, column, _ in path])
        if played := [each[:2] for each in frame["latest"][-2:]]:
            (old_row, old_column), (row, column) = played[0], played[-1]
            left = 1 - self._moment.eased
            painter.setPen(pen(look.text, 2.5))
            painter.setBrush(NO_BRUSH)
            latest = self._cell(row + (old_row - row) * left, column + (old_column - column) * left)
            painter.drawRoundedRect(latest, 8, 8)

    def _cell(self, row: float, column: float) -> QRectF:
        corner = self._grid.topLeft() + QPointF(column * self._width, row * self._height)
        gap = min(4, self._height / 12) if self._roomy else 0
        return QRectF(*corner.toTuple(), self._width, self._height).adjusted(gap, gap, -gap, -gap)

    def _draw_cards(self, shades: Floats) -> None:
        painter, look = self._painter, theme.current()
        painter.setFont(theme.font(self._scale, bold=True))
        for row, column in product(*map(range, shades.shape)):
            draw_card(painter, cell := self._cell(row, column))
            fill(painter, cell, theme.tint(look.accent, shades[row, column]), 8)
            words = number(self._payoffs[row, column], 4 if self._width > 60 else 3)
            draw_text(painter, cell, words, look.text, CENTRE)

    def _draw_heat(self, shades: Floats) -> None:
        look = theme.current()
        low, high = (np.array(QColor(each).getRgb()) for each in (look.card, look.accent))
        pixels = (low + 2 * shades[..., None] * (high - low)).astype(np.uint8).tobytes()
        rows, columns = shades.shape
        image = QImage(pixels, columns, rows, QImage.Format.Format_RGBA8888)
        self._painter.drawImage(self._grid, image)

    def _draw_response(self, column: int) -> None:
        band = self._cell(0, column).united(self._cell(len(self._payoffs) - 1, column))
        self._painter.setPen(pen(theme.current().partner, 2))
        self._painter.setBrush(theme.tint(theme.current().partner, 0.08))
        self._painter.drawRoundedRect(band.adjusted(-2, -2, 2, 2), 9, 9)

    def _draw_heads(self) -> None:
        """Where they would overlap, only some are named."""
        painter, view, look, grid = self._painter, self._view, theme.current(), self._grid
        painter.setFont(theme.font(min(view.zoom(), self._scale), bold=True))
        rows, columns = self._payoffs.shape
        for column in range(0, columns, 1 if self._width > 28 else int(10 / self._width + 1) * 5):
            head = QRectF(self._cell(0, column).center().x() - 30, 0, 60, self._top)
            head.moveBottom(grid.top() - 2)
            draw_text(painter, head, _column(column), look.partner, CENTRE)
        every = 1 if self._height > 13 else int(4 / self._height + 1) * 5
        for row in range(rows):
            move, first = f"a{row}", self._cell(row, 0)
            head, words = QRectF(grid.left() - self._side, 0, self._side - 4, 0), _row(row)
            head.setHeight(max(14, first.height()))
            head.moveTop(first.center().y() - head.height() / 2)
            if move in self._moment.moves:
                line = first.united(self._cell(row, columns - 1))
                line.setLeft(head.left())
                view.targets[move] = line
                if self._roomy:
                    draw_card(painter, head, look.accent, 1.5)
                    words += f" ({key})" if (key := view.key_of(move)) else ""
                if view.hovered == move:
                    fill(painter, line, theme.tint(look.accent, 0.18), 8)
            if row % every == 0:
                draw_text(painter, head, words, look.accent, CENTRE)

    def _draw_path(self, path: list[tuple[int, int]]) -> None:
        """Each cell on it has the number of the step that reaches it. The last one has a ring."""
        painter, look = self._painter, theme.current()
        size = max(5.0, min(10 * self._view.zoom(), self._height / 4, self._width / 6))
        stops, step = [], 1
        for cell, stay in groupby(path):
            box = self._cell(*cell)
            corner = box.topLeft() + QPointF(size + 3, size + 3)
            stops.append((corner if self._roomy else box.center(), step))
            step += len(list(stay))
        for (start, _), (end, _) in pairwise(stops):
            _draw_arrow(painter, QLineF(start, end), size)
        painter.setFont(theme.font(round(size / 12, 1), bold=True))
        for centre, step in reversed(stops):
            painter.setPen(NO_PEN)
            painter.setBrush(QColor(look.good))
            painter.drawEllipse(centre, size, size)
            if size > 6:
                badge = QRectF(centre.x() - 2 * size, centre.y() - size, 4 * size, 2 * size)
                draw_text(painter, badge, str(step), look.card, CENTRE)
        if stops:
            painter.setPen(pen(look.good, 1.5))
            painter.setBrush(NO_BRUSH)
            painter.drawEllipse(stops[-1][0], size + 2.5, size + 2.5)


def _draw_arrow(painter: QPainter, line: QLineF, clear: float) -> None:
    """It stops `clear` short of its end."""
    colour = theme.tint(theme.current().good, 0.8)
    line.setLength(max(1, line.length() - clear - 2))
    barbs = [QLineF.fromPolar(clear, line.angle() + turn).p2() + line.p2() for turn in (155, -155)]
    painter.setPen(pen(colour, 2))
    painter.setBrush(colour)
    painter.drawLine(line)
    painter.drawPolygon(QPolygonF([line.p2(), *barbs]))
