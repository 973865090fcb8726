"""The screen on which a participant directs the robot."""

import time
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from robosim.gui.panels.generator_buttons import GeneratorButtons
from robosim.gui.panels.speech_bar import SpeechBar
from robosim.gui.participant.pages import is_enter, large_button, large_label
from robosim.gui.playback.pacer import Pacer
from robosim.gui.views.table.view import TableView
from robosim.gui.widgets.shapes import elapsed
from robosim.recording.words import amount
from robosim.study.sessions.trial import OperatorTrial

READY = "The table appears and the clock starts when you press Start."
CHOOSE = "Choose what the robot does, with the buttons below."


class TrialPage(QWidget):
    def __init__(
        self,
        trial: OperatorTrial,
        heading: str,
        done: Callable[[], object],
        now: Callable[[], float] | None = None,
    ) -> None:
        super().__init__()
        self.trial, self._repertoire = trial, trial.episode.repertoire
        # Lag is measured by the calendar, the one clock that also runs while a laptop sleeps.
        self._now, self._last_seen = now or time.time, 0.0
        self.pacer = Pacer(trial.episode.clock, self, now or time.perf_counter)
        self.pacer.due.connect(self._advance)
        self.table, self.speech = TableView(), SpeechBar(TableView.speaker)
        self.buttons = GeneratorButtons(self._repertoire)
        self.buttons.chosen.connect(self._choose)
        self.buttons.setEnabled(False)
        self._hint = large_label(READY, 1.15, role="muted")
        self._start, self._continue = (
            large_button("Start", self._begin),
            large_button("Continue", done),
        )
        self._lay_out(heading)
        self._continue.hide()

    def stop(self) -> None:
        self.pacer.stop()
        self.trial.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown = [each for each in (self._start, self._continue) if each.isVisible()]
        if is_enter(event) and shown:
            shown[0].keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _lay_out(self, heading: str) -> None:
        top, title = QHBoxLayout(), large_label(heading, 1.6, bold=True)
        title.setWordWrap(False)
        title.setMinimumHeight(self._start.minimumHeight())
        top.setSpacing(18)
        top.addWidget(title)
        top.addWidget(self._hint, 1)
        top.addWidget(self._start)
        top.addWidget(self._continue)
        column = QVBoxLayout(self)
        column.addLayout(top)
        column.addWidget(self.table, 1)
        column.addWidget(self.speech)
        column.addWidget(self.buttons)
        self._describe_buttons()

    def _describe_buttons(self) -> None:
        """Put each description under its button, in the buttons' own grid."""
        grid = self.buttons.layout()
        assert isinstance(grid, QGridLayout)
        across = grid.columnCount()
        for index, generator in enumerate(self._repertoire.generators):
            words = large_label(generator.description, 1)
            words.setAlignment(Qt.AlignmentFlag.AlignTop)
            words.setContentsMargins(8, 0, 4, 4)
            row, column = divmod(index, across)
            grid.addWidget(self.buttons.buttons[generator.name], 2 * row, column)
            grid.addWidget(words, 2 * row + 1, column)
            grid.setColumnStretch(column, 1)

    def _begin(self) -> None:
        self.trial.start()
        self._start.hide()
        self.buttons.setEnabled(True)
        self.table.setFocus()
        self._show()
        self._last_seen = self._now()
        self.pacer.start()

    def _choose(self, generator: str) -> None:
        self.trial.click(generator)
        self._show()

    def _advance(self, count: int) -> None:
        before, self._last_seen = self._last_seen, self._now()
        self.trial.advance(count, self._last_seen - before)
        self._show()
        if not self.trial.running:
            self._end()

    def _show(self) -> None:
        episode, chosen = self.trial.episode, self.trial.chosen
        frame, story = episode.frame(), self.trial.recorder.story
        self.table.show_frame(frame, episode.events, scenario=episode.scenario)
        self.speech.say(frame.speech)
        hint, notes = "" if chosen else CHOOSE, {}
        if advice := story.choice_at(frame.tick):
            hint = f"Suggestion: {story.label(advice.generator)}"
            if advice.forecast:
                hint += f". On the buttons: {advice.forecast.measure}"
                notes = {name: amount(value) for name, value in advice.forecast.values.items()}
        if chosen and chosen != frame.generator:
            notes[chosen] = "starts shortly"
        self._hint.setText(hint)
        self.buttons.light(chosen, notes)

    def _end(self) -> None:
        episode = self.trial.episode
        self.pacer.stop()
        self.buttons.setEnabled(False)
        self.buttons.light(None)
        self._hint.clear()
        headline = "The table is set" if episode.completed else "Time is up"
        ending = (headline, f"Time: {elapsed(episode.clock, episode.tick)}")
        self.table.show_frame(episode.frame(), episode.events, ending)
        self._continue.show()
        self._continue.setFocus()
