"""The first view: the table, the speech, the plot with its explanation, and the buttons."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QSplitter, QVBoxLayout, QWidget

from robosim.aat.repertoire import Repertoire
from robosim.gui.generator_buttons import GeneratorButtons
from robosim.gui.plot import ForecastPlot
from robosim.gui.shapes import clock, label, tip
from robosim.gui.speech_bar import SpeechBar
from robosim.gui.table_view import TableView
from robosim.table.clock import seconds
from robosim.table.frame import Frame
from robosim.table.recording.explain import amount, explain, time_left_in_words
from robosim.table.recording.history import Story, count_until
from robosim.table.summary import left_undone

MOST_LEFT_UNDONE = 3


def moment_key(story: Story, tick: int) -> tuple[object, ...]:
    """Changes whenever there is news for a panel, which is about once a second."""
    lists = (story.readings, story.turns, story.events, story.inputs)
    return (*(count_until(each, tick) for each in lists), story.over and tick == story.end)


def ending_in_words(story: Story, frame: Frame) -> list[str]:
    if story.completed:
        return [f"Table set in {seconds(story.end):.1f} s"]
    left = left_undone(frame)
    more = [f"and {len(left) - MOST_LEFT_UNDONE} more"] * (len(left) > MOST_LEFT_UNDONE)
    return [f"Not finished in {seconds(story.end):g} s. Left:", *left[:MOST_LEFT_UNDONE], *more]


class Stage(QWidget):
    def __init__(self, table: TableView, repertoire: Repertoire) -> None:
        super().__init__()
        self.table, self.speech, self.plot = table, SpeechBar(), ForecastPlot()
        self.buttons = GeneratorButtons(repertoire)
        self.measure, self.hint = label(role="heading"), label(role="muted")
        self.why_heading, self.why = label(role="heading"), label(wrap=True)
        self.why.setAccessibleName("Why")
        self.why.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.why.setMinimumHeight(5 * self.why.fontMetrics().lineSpacing())
        for each in (self.measure, self.hint, self.why_heading, self.why):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        self.splitter.addWidget(_column(QWidget(), 0, table, self.speech))
        self.splitter.addWidget(
            _column(
                QWidget(),
                0,
                _column(QFrame(), 12, self.measure, self.hint, self.plot, grow=2),
                _column(QFrame(), 12, self.why_heading, self.why, grow=1),
            )
        )
        self.splitter.setSizes([5600, 4400])
        self._rows = QVBoxLayout(self)
        self._rows.setContentsMargins(10, 8, 10, 6)
        self._rows.setSpacing(8)
        self._rows.addWidget(self.splitter, 1)
        self._rows.addWidget(self.buttons)

    def replace_buttons(self, repertoire: Repertoire) -> None:
        old, self.buttons = self.buttons, GeneratorButtons(repertoire)
        self._rows.replaceWidget(old, self.buttons)
        old.hide()
        old.deleteLater()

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
        self.plot.show_story(story, tick, thoughts)
        if forecast is None:
            self.measure.setText("Generators followed")
            self.hint.setText("There are no predictions." if thoughts else "Advice is hidden.")
        else:
            self.measure.setText(forecast.measure)
            better = f"{'Lower' if forecast.minimise else 'Higher'} is better"
            self.hint.setText(f"{time_left_in_words(forecast) or better}  ·  ▼ the person moves")
        self._explain(story, tick, advice)
        choice = story.choice_at(tick) if thoughts else None
        notes = {}
        for name in story.repertoire.names:
            parts = [amount(forecast.values[name])] if forecast and name in forecast.values else []
            if choice and manual and name == choice.generator:
                parts.append("★ advised")
            elif choice and name in choice.set_aside:
                parts.append(choice.set_aside[name].removeprefix("has ").removeprefix("is "))
            notes[name] = " · ".join(parts)
        order = story.steering_at(tick) or story.turn_at(tick)
        self.buttons.light(order.generator if order else None, notes)

    def _explain(self, story: Story, tick: int, advice: bool) -> None:
        past = [index for index in story.switches() if story.turns[index].tick <= tick]
        if past and (turn := story.turns[past[-1]]).generator is not None:
            self.why_heading.setText(f"Why {story.label(turn.generator)}, since {clock(turn.tick)}")
            self.why.setText(explain(story, past[-1], advice))
        elif story.manual_at(tick):
            self.why_heading.setText("You are in control")
            self.why.setText("Click a generator below, or press its number.")
        else:
            self.why_heading.setText("Why")
            self.why.setText("The first decision is taken when the run starts.")
        self.why.setToolTip(tip(self.why.text()))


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
