"""The payoff matrix, with how often each cell was played and an outline on the latest."""

from itertools import product

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from robosim.gui.views.base import Moment, View
from robosim.gui.views.games.players import players
from robosim.gui.views.team import number
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import CENTRE, LEFT, NO_BRUSH, RIGHT, draw_card, draw_text, pen
from robosim.gui.widgets.words import tr


def draw_matrix(view: View, painter: QPainter, moment: Moment, box: QRectF) -> None:
    scenario, frame, zoom = moment.scenario, moment.frame, view.zoom()
    rows, columns = actions = scenario.rows, scenario.columns
    side, top = min(box.width() / 4, 124 * zoom), min(box.height() / 4, 38 * zoom)
    width = min((box.width() - side) / len(columns), 230 * zoom)
    height = min((box.height() - top) / len(rows), 150 * zoom)
    grid = QRectF(0, 0, width * len(columns), height * len(rows))
    grid.moveCenter(box.adjusted(side, top, 0, 0).center())

    def cell(row: float, column: float) -> QRectF:
        place = QRectF(grid.left() + column * width, grid.top() + row * height, width, height)
        return place.adjusted(3, 3, -3, -3)

    played = [(rows.index(each[0][0]), columns.index(each[1][0])) for each in frame["latest"][-2:]]
    scale = max(0.7, min(2.0 * zoom, width / 75, height / 42))
    for row, column in product(range(len(rows)), range(len(columns))):
        payoffs, count = scenario.payoffs[row][column], frame["counts"][row][column]
        _draw_cell(painter, moment, cell(row, column), payoffs, count, scale)
    painter.setFont(theme.font(min(1.05 * zoom, scale), bold=True))
    for seat, player in enumerate(players(moment)):
        for index, action in enumerate(actions[seat]):
            if seat:
                head = QRectF(cell(0, index).left(), grid.top() - top, width - 6, top - 3)
                line = head.united(cell(len(rows) - 1, index))
            else:
                head = QRectF(grid.left() - side, cell(index, 0).top(), side - 3, height - 6)
                line = head.united(cell(index, len(columns) - 1))
            words = tr(action)
            if not player.is_agent and action in moment.moves:
                view.targets[action], words = line, f"{words} ({view.key_of(action)})"
                draw_card(painter, head, player.colour, 1.5)
                if view.hovered == action:
                    painter.setBrush(theme.tint(player.colour, 0.16))
                    painter.drawRoundedRect(line, 8, 8)
            draw_text(painter, head.adjusted(3, 0, -3, 0), words, player.colour, CENTRE)
    if played:
        (old_row, old_column), (row, column), left = played[0], played[-1], 1 - moment.eased
        painter.setPen(pen(theme.current().text, 2.5))
        painter.setBrush(NO_BRUSH)
        latest = cell(row + (old_row - row) * left, column + (old_column - column) * left)
        painter.drawRoundedRect(latest, 8, 8)


def _draw_cell(
    painter: QPainter,
    moment: Moment,
    box: QRectF,
    payoffs: tuple[float, float],
    count: int,
    scale: float,
) -> None:
    look, (first, second) = theme.current(), players(moment)
    draw_card(painter, box)
    if count:
        painter.setBrush(theme.tint(look.good, 0.05 + 0.22 * count / moment.frame["played"]))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
    upper, half = box.adjusted(0, 0, 0, -box.height() * 0.28), box.width() / 2 + 6 * scale
    painter.setFont(theme.font(scale, bold=True))
    longest = max(painter.fontMetrics().horizontalAdvance(number(each)) for each in payoffs)
    fit = min(1, max(0.3, (box.width() - half - 4) / longest))
    painter.setFont(theme.font(round(scale * fit, 2), bold=True))
    draw_text(painter, upper.adjusted(0, 0, -half, 0), number(payoffs[0]), first.colour, RIGHT)
    draw_text(painter, upper.adjusted(half, 0, 0, 0), number(payoffs[1]), second.colour, LEFT)
    draw_text(painter, upper, ",", look.muted, CENTRE)
    painter.setFont(theme.font(max(0.7, scale / 2)))
    if count:
        lower = box.adjusted(0, box.height() * 0.55, 0, -box.height() * 0.08)
        in_full = box.width() > 90 and not moment.blind
        words = moment.clock.amount(count) if in_full else f"×{count}"
        draw_text(painter, lower, words, look.muted, CENTRE)
