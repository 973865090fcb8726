"""What every trial's screen has: a heading, a hint, Start and Continue, and a clock."""

import time
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from robosim.gui.panels.speech_bar import SpeechBar
from robosim.gui.participant.pages import is_enter, large_button, large_label
from robosim.gui.playback.pacer import Pacer
from robosim.gui.views.base import View
from robosim.gui.views.table.view import TableView
from robosim.gui.widgets.shapes import elapsed
from robosim.gui.widgets.words import tr
from robosim.study.sessions.trial import Trial

Now = Callable[[], float] | None
GRACE = 0.7
"""Seconds after the end in which Continue does nothing: a key may still be meant for the trial."""


class TrialPage[TrialT: Trial](QWidget):
    """The view is empty until Start, so that nobody can plan ahead off the clock."""

    def __init__(
        self, trial: TrialT, heading: str, done: Callable[[], object], now: Now = None
    ) -> None:
        super().__init__()
        self.trial, self._done = trial, done
        # Lag is measured by the calendar, the one clock that also runs while a laptop sleeps.
        self._now, self._last_seen = now or time.time, 0.0
        self.pacer = Pacer(trial.episode.clock, self, now or time.perf_counter)
        self.pacer.due.connect(self.advance)
        self.hint = large_label("", 1.15, role="muted")
        self._start = large_button(tr("Start"), self._begin)
        self._continue = large_button(tr("Continue"), self._leave)
        top, title = QHBoxLayout(), large_label(heading, 1.6, bold=True)
        title.setWordWrap(False)
        title.setMinimumHeight(self._start.minimumHeight())
        top.setSpacing(18)
        top.addWidget(title)
        top.addWidget(self.hint, 1)
        top.addWidget(self._start)
        top.addWidget(self._continue)
        column = QVBoxLayout(self)
        column.addLayout(top)
        self.view = self.lay_out(column)
        self.view.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.view.setEnabled(False)
        self._continue.hide()

    def lay_out(self, column: QVBoxLayout) -> View:
        """Add all that is below the heading, and give the view."""
        raise NotImplementedError

    def advance(self, count: int) -> None:
        """So many ticks are due."""
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        self.pacer.stop()
        self.trial.stop()

    def offer_to_continue(self) -> None:
        self.pacer.stop()
        self._last_seen = self._now()
        self.hint.clear()
        self._continue.show()
        self._continue.setFocus()
        self.view.setEnabled(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown = [each for each in (self._start, self._continue) if each.isVisible()]
        if is_enter(event) and shown:
            shown[0].keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _leave(self) -> None:
        if abs(self._now() - self._last_seen) >= GRACE:
            self._done()

    def _begin(self) -> None:
        self.trial.start()
        self.view.setEnabled(True)
        self.view.setFocus()
        self._start.hide()
        self._last_seen = self._now()
        self.pacer.start()
        self.refresh()


class TablePage[TrialT: Trial](TrialPage[TrialT]):
    """The table, in real time."""

    table: TableView
    speech: SpeechBar

    def set_up(self, table: TableView) -> None:
        self.table, self.speech = table, SpeechBar(tr("Robot"))
        table.task = self.trial.episode.scenario.build_task()
        self.hint.setText(tr("The blocks appear and the clock starts when you press Start."))

    def advance(self, count: int) -> None:
        before, self._last_seen = self._last_seen, self._now()
        self.trial.advance(count, self._last_seen - before)
        self.refresh()
        if not self.trial.running:
            self.offer_to_continue()

    def refresh(self) -> None:
        episode = self.trial.episode
        frame, ending = episode.frame(), self.ending() if episode.over else ()
        self.table.show_frame(frame, episode.events, ending, episode.scenario)
        self.speech.say("" if ending else tr(frame.speech))

    def ending(self) -> tuple[str, ...]:
        episode = self.trial.episode
        headline = tr("The table is set") if episode.completed else tr("Time is up")
        return headline, tr("Time: {time}", time=elapsed(episode.clock, episode.tick))
