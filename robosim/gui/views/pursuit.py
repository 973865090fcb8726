"""The hunt: the prey, the cells beside it, and the four predators."""

from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from robosim.gui.views.base import Moment, View
from robosim.gui.views.torus import TorusBoard, draw_legend, hare, hunter, shade
from robosim.gui.widgets import theme
from robosim.recording.what_if import Ending

BESIDE = ((0, -1), (0, 1), (-1, 0), (1, 0))


class PursuitView(View):
    guide = (
        "The agent is the predator marked A. The prey is caught when a predator stands on each of "
        "the four shaded cells. Whoever leaves by one edge comes back by the opposite one."
    )

    def status(self, moment: Moment) -> str:
        distance = moment.frame["distance"]
        return f"{distance} from the prey, in all" if distance else "Surrounded"

    def conclude(self, frame: Any, ending: Ending) -> list[str]:
        steps = "1 step" if ending.score == 1 else str(ending)
        return [f"{'Captured' if ending.completed else 'Not captured'} in {steps}"]

    def draw(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        look, frame, zoom = theme.current(), moment.frame, self.zoom()
        team = [(hunter("A", look.accent), "Agent", moment.agent)]
        for number, name in enumerate(frame["teammates"], 1):
            team.append((hunter(str(number), look.partner), f"Teammate {number}", name))
        entries = [(hare, "Prey", "moves at random"), *team]
        legend = 200 * zoom if box.width() > 340 and box.height() > 200 else 0
        board = TorusBoard(painter, box.adjusted(0, 0, -legend, 0), *moment.scenario.sides)
        if legend:
            beside = QRectF(board.box.right() + 12, 0, legend - 12, min(box.height(), 290 * zoom))
            beside.moveTop(box.center().y() - beside.height() / 2 + 3)
            draw_legend(painter, beside, entries, zoom)
        board.draw_grid()
        moves = list(zip(frame["before"], frame["cells"], strict=True))
        for across, down in BESIDE:
            before, now = ((x + across, y + down) for x, y in moves[0])
            board.draw(shade(look.good, 0.2), before, now, moment.eased)
        for (piece, *_), (before, now) in zip(entries, moves, strict=True):
            board.draw(piece, before, now, moment.eased)
