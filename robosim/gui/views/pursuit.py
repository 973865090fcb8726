"""The hunt: the prey, the cells beside it, and the four predators."""

from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from robosim.gui.views.base import Moment, View
from robosim.gui.views.torus import draw_hunt, hare, hunter
from robosim.gui.widgets import theme
from robosim.recording.what_if import Ending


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
        look, frame = theme.current(), moment.frame
        team = [(hunter("A", look.accent), "Agent", moment.agent)]
        for number, name in enumerate(frame["teammates"], 1):
            team.append((hunter(str(number), look.partner), f"Teammate {number}", name))
        entries = [(hare, "Prey", "moves at random"), *team]
        draw_hunt(painter, box, moment, entries, [look.good], self.zoom())
