"""The first view: the table, the speech, the plot with its explanation, and the buttons."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter, QVBoxLayout, QWidget

from robosim.aat.repertoire import Repertoire
from robosim.domains.table.recording.explain import (
    amount,
    explain,
    selector_name,
    time_left_in_words,
)
from robosim.domains.table.recording.history import Story, count_until, up_to
from robosim.domains.table.rules.clock import seconds
from robosim.domains.table.rules.frame import EventKind, Frame
from robosim.domains.table.summary import left_undone
from robosim.gui.panels.generator_buttons import ADVISED, GeneratorButtons
from robosim.gui.panels.speech_bar import SpeechBar
from robosim.gui.views.table.view import TableView
from robosim.gui.widgets.shapes import clock, label

if TYPE_CHECKING:
    from robosim.gui.panels.plot import ForecastPlot

MOST_LEFT_UNDONE = 3


def moment_key(story: Story, tick: int) -> tuple[object, ...]:
    """Changes whenever there is news for a panel, which is about once a second."""
    lists = (story.readings, story.turns, story.events, story.inputs)
    return (*(count_until(each, tick) for each in lists), story.over and tick == story.end)


def ending_in_words(story: Story, frame: Frame) -> list[str]:
    if story.completed:
        return [f"Table set in {seconds(story.end):.1f} s"]
    left = left_undone(frame)
    more = [f"and {len(left) - MOST_LEFT_UNDONE} more"] if len(left) > MOST_LEFT_UNDONE else []
    return [f"Not finished in {seconds(story.end):g} s. Left:", *left[:MOST_LEFT_UNDONE], *more]


class MainView(QWidget):
    """The plot joins it by `add_plot`, so that a window need not wait for pyqtgraph to load."""

    def __init__(self, table: TableView, repertoire: Repertoire) -> None:
        super().__init__()
        self.table, self.speech = table, SpeechBar()
        self.plot: ForecastPlot | None = None
        self.buttons = GeneratorButtons(repertoire)
        self.measure, self.hint = label(role="heading", wrap=True), label(role="muted", wrap=True)
        # A bold Û rises above the line, and cut off there it reads as Ü.
        self.measure.setContentsMargins(0, 2, 0, 0)
        self.why_heading, self.why = label(role="heading", wrap=True), label(wrap=True)
        self.why.setAccessibleName("Why")
        self.why.setAlignment(Qt.AlignmentFlag.AlignTop)
        words = QScrollArea(widgetResizable=True)
        words.setWidget(self.why)
        self._plot_place = QVBoxLayout(holder := QWidget())
        self._plot_place.setContentsMargins(0, 0, 0, 0)
        self._why_card = _column(QFrame(), 12, self.why_heading, words, grow=1)
        self._why_words = words
        plot_card = _column(QFrame(), 12, self.measure, self.hint, holder, grow=2)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        self.splitter.addWidget(table)
        self.splitter.addWidget(_column(QWidget(), 0, plot_card, self._why_card))
        self.share_width()
        rows = QVBoxLayout(self)
        rows.setContentsMargins(10, 6, 10, 4)
        rows.setSpacing(8)
        rows.addWidget(self.splitter, 1)
        rows.addWidget(self.speech)
        rows.addWidget(self.buttons)
        self.setMinimumSize(380, 160)

    def share_width(self) -> None:
        self.splitter.setSizes([5600, 4400])

    def add_plot(self) -> None:
        from robosim.gui.panels.plot import ForecastPlot

        self.plot = ForecastPlot()
        self._plot_place.addWidget(self.plot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a low window the plot keeps its room, and the Why panel has the sentences."""
        line = self.fontMetrics().lineSpacing()
        self._why_card.setVisible(self.height() > 22 * line)
        self.hint.setVisible(self.height() > 16 * line)
        self._why_words.setFixedHeight(line * (6 if self.height() > 32 * line else 4))

    def show_frame(self, story: Story, frame: Frame) -> None:
        self.table.show_frame(frame, story.events)
        working = frame.generator if not self.table.ending else None
        doing = story.repertoire.generator(working).description if working else ""
        self.speech.say(frame.speech, doing)

    def show_news(self, story: Story, frame: Frame, advice: bool = True) -> None:
        """Without `advice`, nothing shows what the selector thinks while the operator steers."""
        tick = frame.tick
        manual, ended = story.manual_at(tick), story.over and tick == story.end
        thoughts = advice or not manual
        forecast = story.reading_at(tick).forecast if thoughts else None
        self.table.ending = tuple(ending_in_words(story, frame)) if ended else ()
        if self.plot is not None:
            self.plot.show_story(story, tick, thoughts)
        if forecast is None:
            self.measure.setText("Generators followed")
            hint = "There are no predictions." if thoughts else "Advice is hidden."
        else:
            self.measure.setText(forecast.measure)
            hint = f"{'Lower' if forecast.minimise else 'Higher'} is better."
            if time_left := time_left_in_words(forecast):
                hint = f"{time_left}. {hint}"
        moved = any(each.kind is EventKind.PERSON for each in up_to(story.events, tick))
        self.hint.setText(f"{hint}  ▼\u00a0person’s\u00a0move" if moved else hint)
        self._explain(story, tick, advice)
        choice = story.choice_at(tick) if thoughts else None
        notes = {}
        for name in story.repertoire.names:
            parts = [amount(forecast.values[name])] if forecast and name in forecast.values else []
            if choice and manual and name == choice.generator:
                parts.append(ADVISED)
            elif choice and name in choice.set_aside:
                parts.append(choice.set_aside[name].removeprefix("has ").removeprefix("is "))
            notes[name] = " · ".join(parts)
        order = story.steering_at(tick) or story.turn_at(tick)
        self.buttons.light(order.generator if order else None, notes)

    def _explain(self, story: Story, tick: int, advice: bool) -> None:
        past = [index for index in story.switches() if story.turns[index].tick <= tick]
        if past and (turn := story.turns[past[-1]]).generator is not None:
            who = "" if turn.by_operator else f"{selector_name(story)} chose "
            what = story.label(turn.generator)
            self.why_heading.setText(f"Why {who}{what}, at {clock(turn.tick)}")
            self.why.setText(explain(story, past[-1], advice))
        elif story.manual_at(tick):
            self.why_heading.setText("You are in control")
            self.why.setText("Click a generator below, or press its number.")
        else:
            self.why_heading.setText("Why")
            self.why.setText("The first decision is taken when the run starts.")


def _column(holder: QWidget, margin: int, *parts: QWidget, grow: int = 0) -> QWidget:
    """A frame becomes a card. The part at `grow` takes the spare height."""
    column = QVBoxLayout(holder)
    column.setContentsMargins(margin, margin * 3 // 4, margin, margin // 2)
    column.setSpacing(3 if margin else 8)
    if isinstance(holder, QFrame):
        holder.setObjectName("card")
    for index, part in enumerate(parts):
        column.addWidget(part, int(index == grow))
    return holder
