"""Past predictions, drawn against what then happened."""

from collections.abc import Sequence
from statistics import fmean

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from robosim.core.measures import Span
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import RIGHT, draw_marker, draw_text, painter_on, pen, when
from robosim.lab.figures.palette import style
from robosim.recording.history import Story
from robosim.recording.track_record import Outcome, span_of
from robosim.recording.words import amount

MOST_DRAWN = 40
HAPPENED = {
    Span.HORIZON: "what it earned in the next {horizon}",
    Span.STINT: "all that it earned until it was left",
    Span.DECISION: "what that decision came to",
    Span.REST: "what the rest of the run came to",
    Span.TIME_LEFT: "the time that was left",
}


def outcomes_in_words(story: Story, outcomes: Sequence[Outcome], generator: str) -> str:
    if (span := span_of(story)) is None:
        return "There are no predictions that can be checked against this run."
    horizon = story.clock.amount(story.repertoire.horizon).removeprefix("1 ")
    if not outcomes:
        at_the_end = span in (Span.REST, Span.TIME_LEFT)
        return "These are known once the task is finished." if at_the_end else "None is known yet."
    words = f"A sign is a prediction, and its dot {HAPPENED[span].format(horizon=horizon)}"
    if not all(each.whole for each in outcomes):
        words += " (hollow: left sooner, and scaled up)"
    if not (own := [each for each in outcomes if each.generator == generator]):
        return f"{words}."
    predicted, actual = fmean(each.predicted for each in own), fmean(each.actual for each in own)
    count = "1 decision" if len(own) == 1 else f"{len(own)} decisions, on average"
    return (
        f"{words}. {story.label(generator)}, in {count}: "
        f"{amount(predicted)} predicted, and {amount(actual)} came of it."
    )


class OutcomeChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.outcomes: Sequence[Outcome] = ()
        self._story: Story | None = None
        self.setAccessibleName("Past predictions and what happened")

    def show_outcomes(self, story: Story, outcomes: Sequence[Outcome]) -> None:
        self._story, self.outcomes = story, outcomes[-MOST_DRAWN:]
        self.setFixedHeight(7 * self.fontMetrics().height())
        self.setVisible(bool(outcomes))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._story is None or not self.outcomes:
            return
        look, line, outcomes = theme.current(), self.fontMetrics().height(), self.outcomes
        values = [0.0, *(value for each in outcomes for value in (each.predicted, each.actual))]
        low, high = min(values), max(values)
        box = QRectF(self.rect()).adjusted(3.4 * line, 8, -8, -line - 8)
        first, span = outcomes[0].tick, outcomes[-1].tick - outcomes[0].tick

        def place(tick: int, value: float) -> QPointF:
            across = (tick - first) / span if span else 0.5
            up = (value - low) / (high - low or 1)
            return QPointF(box.left() + across * box.width(), box.bottom() - up * box.height())

        with painter_on(self) as painter:
            painter.setFont(theme.font(0.88))
            for value in {low, high}:
                y = place(first, value).y()
                painter.fillRect(QRectF(box.left() - 6, y, box.width() + 12, 1), QColor(look.line))
                words = QRectF(0, y - line / 2, box.left() - 10, line)
                draw_text(painter, words, amount(value), look.muted, RIGHT)
            times = QRectF(box.left() - 6, box.bottom() + 7, box.width() + 12, line)
            draw_text(painter, times, when(self._story.clock, first), look.muted)
            if span:
                draw_text(painter, times, when(self._story.clock, first + span), look.muted, RIGHT)
            for each in outcomes:
                ends = place(each.tick, each.predicted), place(each.tick, each.actual)
                index = self._story.repertoire.names.index(each.generator)
                _draw_outcome(painter, index, each.whole, *ends)


def _draw_outcome(painter: QPainter, index: int, whole: bool, said: QPointF, was: QPointF) -> None:
    look = theme.current()
    painter.setPen(pen(theme.tint(style(index).colour, 0.5)))
    painter.drawLine(said, was)
    draw_marker(painter, index, said, 9)
    painter.setPen(pen(look.text))
    painter.setBrush(QColor(look.text if whole else look.window))
    painter.drawEllipse(was, 2.3, 2.3)
