"""The players above the board, and the past rounds below it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from robosim.core.measures import typeset
from robosim.domains.games.game import BLOCK_DILEMMA, BLOCKS, SEATS
from robosim.gui.views.base import Moment, View
from robosim.gui.views.games.blocks import draw_blocks
from robosim.gui.views.games.matrix import draw_matrix
from robosim.gui.views.games.players import players
from robosim.gui.views.team import number, rounds_played
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import CENTRE, NO_PEN, RIGHT, draw_card, draw_text
from robosim.gui.widgets.words import tr
from robosim.recording.what_if import Ending


class GameView(View):
    guide = (
        "Tick “Play the partner” to play against the agent. Then click one of your actions or a "
        "block, or press the letter on it.\n\n"
        "In the Block Dilemma each player picks three blocks. A hand of one shape, of one colour, "
        "or all different in both, earns its sum. Any other loses a quarter of its sum."
    )
    move_buttons = False

    def status(self, moment: Moment) -> str:
        if moment.moves:
            return tr("Your move in round {number}", number=moment.frame["played"] + 1)
        return rounds_played(moment.frame["played"], moment.frame["rounds"])

    def conclude(self, frame: Any, ending: Ending) -> list[str]:
        partners = ending.metric.show(frame["partner_payoff"])
        return [f"Agent {ending}, partner {partners}"]

    def keyed_moves(self, moment: Moment) -> Sequence[str]:
        """A block keeps its letter as others are picked, or habit would pick the wrong one."""
        return tuple(BLOCKS) if moment.scenario.rules == BLOCK_DILEMMA else moment.moves

    def draw(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        zoom = self.zoom()
        top = QRectF(box.left(), box.top(), box.width(), 46 * zoom)
        board = box.adjusted(0, top.height() + 12, 0, 0)
        self._draw_players(painter, moment, top)
        if box.height() > 300:
            strip = QRectF(box.left(), box.bottom() - 44 * zoom, box.width(), 44 * zoom)
            board.setBottom(strip.top() - 12)
            self._draw_past_rounds(painter, moment, strip)
        draw_board = draw_blocks if moment.scenario.rules == BLOCK_DILEMMA else draw_matrix
        if board.height() > 40:
            draw_board(self, painter, moment, board)

    def _draw_players(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        look, zoom, width = theme.current(), self.zoom(), box.width() / 2 - 6
        has_blocks = moment.scenario.rules == BLOCK_DILEMMA
        parts = (
            (tr("picks first"), tr("picks second")) if has_blocks else (tr("rows"), tr("columns"))
        )
        for seat, player in enumerate(players(moment)):
            card = QRectF(box.left() + seat * (width + 12), box.top(), width, box.height())
            draw_card(painter, card)
            painter.setPen(NO_PEN)
            painter.setBrush(QColor(player.colour))
            painter.drawRoundedRect(QRectF(card.x() + 8, card.y() + 8, 4, card.height() - 16), 2, 2)
            upper = card.adjusted(20, 4, -12, -card.height() * 0.45)
            lower = card.adjusted(20, card.height() * 0.52, -12, -4)
            mean = typeset(player.mean, "z.2f")
            mean = tr("{amount}¢", amount=mean) if has_blocks else mean
            painter.setFont(theme.font(1.2 * zoom, bold=True))
            draw_text(painter, upper, mean, player.colour, RIGHT)
            upper.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(f" {mean}"), 0)
            draw_text(painter, upper, player.name, look.text)
            painter.setFont(theme.font(0.88 * zoom))
            draw_text(painter, lower, each := tr("a round"), look.muted, RIGHT)
            lower.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(f" {each}"), 0)
            role = "" if moment.blind else "Agent, " if player.is_agent else "Partner, "
            draw_text(painter, lower, role + parts[seat], look.muted)

    def _draw_past_rounds(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        """A column a round, the newest last. A cell is darker the more it paid."""
        look, scenario = theme.current(), moment.scenario
        has_blocks = scenario.rules == BLOCK_DILEMMA
        count = max(1, min(20, int(box.width() / ((44 if has_blocks else 30) * self.zoom()))))
        rounds, width, height = moment.frame["latest"][-count:], box.width() / count, box.height()
        painter.setFont(theme.font(0.82 * self.zoom()))
        for seat, player in zip(SEATS, players(moment), strict=True):
            short = _initials((scenario.rows, scenario.columns)[seat])
            for column in range(count):
                corner = box.left() + column * width, box.top() + seat * height / 2
                cell = QRectF(*corner, width, height / 2).adjusted(1, 1, -1, -1)
                painter.setPen(NO_PEN)
                painter.setBrush(theme.tint(look.muted, 0.1))
                if column >= len(rounds):
                    painter.drawRoundedRect(cell, 4, 4)
                    continue
                actions, payoff = rounds[column][seat], rounds[column][2 + seat]
                worth = scenario.game.normalise(seat, payoff)
                painter.setBrush(theme.tint(player.colour, 0.1 + 0.45 * worth))
                painter.drawRoundedRect(cell, 4, 4)
                words = number(round(payoff)) if has_blocks else short[actions[0]]
                draw_text(painter, cell, words, look.text, CENTRE)


def _initials(actions: tuple[str, ...]) -> dict[str, str]:
    """The shortest beginnings that tell the actions apart, or else their numbers."""
    for length in (1, 2, 3):
        short = {action: tr(action)[:length].capitalize() for action in actions}
        if len(set(short.values())) == len(actions):
            return short
    return {action: str(place) for place, action in enumerate(actions, 1)}
