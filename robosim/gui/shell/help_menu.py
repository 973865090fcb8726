"""The guide and the tour."""

from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox, QWidget

from robosim.gui.panels.main_view import MainView
from robosim.gui.playback.playback import Playback
from robosim.gui.shell.tour import Stop, Tour
from robosim.gui.widgets.actions import add_action, message, settings

GUIDE = """The agent has several ways to act, called generators: the buttons below.

Each generator works well only when its assumptions hold, and checkers measure those. From them \
AlegAATr predicts how well each generator would do (the curves), and {period} it chooses one.

Be the operator: click a generator or press its number. M hands control back.

Drag the timeline to go back. Acting in the past starts a branch, and keeps the earlier run."""


class HelpMenu(QMenu):
    def __init__(
        self, window: QMainWindow, playback: Playback, main: MainView, timeline: QWidget
    ) -> None:
        super().__init__("&Help", window)
        self._window, self._playback, self._main, self._timeline = window, playback, main, timeline
        self.tour: Tour | None = None
        add_action(self, "&How it works", self._show_guide, "F1")
        add_action(self, "Take the &tour", self.start_tour)

    def offer_tour(self) -> None:
        """Once for each user."""
        if not settings().contains("toured"):
            settings().setValue("toured", True)
            self.start_tour()

    def start_tour(self) -> None:
        self.end_tour()
        main, domain = self._main, self._playback.domain
        task = domain.description if domain else ""
        stops = (
            Stop(lambda: main.view, "This run is live", f"{task} Space pauses it.".strip()),
            Stop(
                lambda: main.buttons,
                "The agent's ways to act",
                "These are its generators. The lit one is being followed. Click another to take "
                "over, and press M to hand back.",
            ),
            Stop(
                lambda: main.plot,
                "It predicts, then chooses",
                "Each generator works only while its assumptions hold. AlegAATr checks those, "
                f"predicts how well each would do (the curves), and {self._period()} it chooses. "
                "The Why card gives the reason.",
            ),
            Stop(
                lambda: self._timeline,
                "Go back, and try something else",
                "Drag the timeline to any moment; acting there starts a branch. The Compare menu "
                "puts a second run beside this one. Help has this tour again.",
            ),
        )
        self.tour = Tour(self._window, stops)
        self.tour.start()

    def end_tour(self) -> None:
        if self.tour is not None:
            self.tour.end()

    def _period(self) -> str:
        clock = self._playback.story.clock
        return f"every {clock.amount(clock.time(clock.decision_ticks))}".replace(" 1 ", " ")

    def _show_guide(self) -> None:
        domain = self._playback.domain
        general = GUIDE.format(period=self._period())
        parts = (domain.description if domain else "", self._main.view.guide, general)
        message(self._window, "\n\n".join(filter(None, parts)), QMessageBox.Icon.NoIcon).open()
