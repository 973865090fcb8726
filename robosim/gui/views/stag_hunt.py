"""The Stag Hunt: two prey, three hunters, and the moves of a user who is one of them."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from robosim.domains.stag_hunt.environment import MOVES, USER_SEAT
from robosim.domains.stag_hunt.field import HUNTERS, STAG, WORTH
from robosim.gui.views.base import Moment, View
from robosim.gui.views.torus import Piece, TorusBoard, draw_hunt, hare, hunter, shade
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import NO_PEN, pen, polygon
from robosim.gui.widgets.words import tr
from robosim.recording.what_if import Ending

KEYS = {
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_Return: "stay",
    Qt.Key.Key_Enter: "stay",
}
ANGLES = {"up": 0, "right": 90, "down": 180, "left": 270}


class StagHuntView(View):
    guide = (
        "The agent is the hunter marked A. One hunter on a shaded cell beside the hare catches it, "
        "even by accident, and that ends the hunt. The stag needs all three beside it. Whoever "
        "leaves by one edge comes back by the opposite one.\n\n"
        "Be a hunter: click an arrow or press an arrow key to move. To stay, click yourself or "
        "press Enter."
    )
    move_buttons = False

    def status(self, moment: Moment) -> str:
        if moment.moves:
            return tr("Your move: an arrow key, or Enter to stay")
        if moment.frame["caught"] and moment.blind:
            return tr(f"The {moment.frame['caught']} was caught")
        if moment.frame["caught"]:
            return f"Agent’s reward: {moment.frame['rewards'][0]:.3g}"
        _, cell, *hunters = map(tuple, moment.frame["cells"])
        beside = sum(each in moment.scenario.grid.around[cell] for each in hunters)
        return tr("{number} of {count} beside the stag", number=beside, count=HUNTERS)

    def conclude(self, frame: Any, ending: Ending) -> list[str]:
        if not frame["caught"]:
            return ["Nothing was caught"]
        shares = zip(_names(frame["user_played"]), frame["rewards"], strict=True)
        catchers, share = [name for name, reward in shares if reward], max(frame["rewards"])
        who = "All three" if len(catchers) == HUNTERS else " and ".join(catchers)
        each = " each" if len(catchers) > 1 else ""
        return [f"{who} caught the {frame['caught']}: {share:.3g}{each}"]

    def draw(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        look, frame = theme.current(), moment.frame
        is_user = moment.seated or frame["user_played"]
        pieces = [hunter("A", look.accent), hunter("1", look.partner), hunter("2", look.partner)]
        names, played_by = _names(is_user), [moment.agent, *frame["partners"]]
        if moment.blind:  # The other two look alike.
            pieces[0], played_by = pieces[1], [""] * HUNTERS
            names[0], names[2] = (tr("Hunter {number}", number=each) for each in (1, 2))
        if is_user:
            pieces[USER_SEAT] = hunter(names[USER_SEAT][0], look.good)
            played_by[USER_SEAT] = tr("mouse or arrow keys")
        alone, each = f"{WORTH['hare']:g}", f"{WORTH[STAG] / HUNTERS:g}"
        entries = [
            (hare, tr("Hare"), tr("{amount}, shared; needs one", amount=alone)),
            (stag, tr("Stag"), tr("{amount} each; needs all three", amount=each)),
            *zip(pieces, names, played_by, strict=True),
        ]
        board = draw_hunt(painter, box, moment, entries, [look.partner, look.good], self.zoom())
        if moment.moves:
            self._draw_moves(board, moment)

    def _draw_moves(self, board: TorusBoard, moment: Moment) -> None:
        here = moment.frame["cells"][len(WORTH) + USER_SEAT]
        for move, step in MOVES.items():
            cell = moment.scenario.grid.shift(here, *step)
            self.targets[move] = board.box_of(cell)
            if move == self.hovered:
                board.draw(shade(theme.current().text, 0.2), cell, cell)
            if move in ANGLES and moment.share == 1:
                board.draw(_arrow(ANGLES[move]), cell, cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in KEYS:
            self.make_move(KEYS[Qt.Key(event.key())])
        else:
            event.ignore()


def _names(is_user: bool) -> list[str]:
    return ["Agent", tr("You") if is_user else "Partner 1", "Partner 2"]


def _arrow(angle: float) -> Piece:
    """At the near edge of its cell, so that whoever stands there still shows."""

    def draw(painter: QPainter) -> None:
        painter.rotate(angle)
        painter.setPen(pen(theme.current().card, 4))
        painter.setBrush(QColor(theme.current().good))
        painter.drawPolygon(polygon((-26, 44), (26, 44), (0, 8)))

    return draw


def stag(painter: QPainter) -> None:
    fur, edge = QColor("#a9703c"), pen("#4d3218", 3)
    for side in (-1, 1):
        painter.save()
        painter.scale(side, 1)
        painter.setPen(pen(theme.current().text, 5))
        painter.drawPolyline(polygon((9, -8), (22, -24), (38, -30), (44, -44)))
        painter.drawPolyline(polygon((20, -22), (14, -42)))
        painter.drawPolyline(polygon((30, -27), (28, -45)))
        painter.setPen(edge)
        painter.setBrush(fur)
        painter.drawEllipse(QPointF(27, 0), 14, 7)
        painter.restore()
    painter.setPen(edge)
    painter.setBrush(fur)
    painter.drawEllipse(QPointF(0, 17), 21, 29)
    painter.setPen(NO_PEN)
    painter.setBrush(QColor("#241a12"))
    for x, y, radius in ((-10, 10, 4), (10, 10, 4), (0, 35, 7)):
        painter.drawEllipse(QPointF(x, y), radius, radius)
