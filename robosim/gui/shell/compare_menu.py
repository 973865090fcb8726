"""Choosing the run that is shown beside the main one."""

from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from robosim.aat.selectors.kinds import SelectorSpec
from robosim.gui.playback.playback import Playback
from robosim.gui.playback.rival import Rival
from robosim.gui.shell.file_menu import RECORDINGS
from robosim.gui.shell.options import OptionsDialog, guarded, guards_swapped, with_options
from robosim.gui.widgets.actions import add_action, ask_path
from robosim.recording.file import read_recording


class CompareMenu(QMenu):
    def __init__(self, window: QWidget, playback: Playback) -> None:
        super().__init__("&Compare", window)
        self._window, self._playback = window, playback
        self._own: SelectorSpec | None = None
        self._other: SelectorSpec | None = None
        """The selectors of the left and the right run, where they have options to change."""
        self._guards = add_action(self, "With and without its &guards", self._swap_guards)
        self.selectors = self.addMenu("With another &selector")
        self._race = add_action(self, "&You against the selector", self._start_race)
        self._earlier = add_action(self, "With the &earlier run", self._show_earlier)
        add_action(self, "With a &recording…", self._ask_for_recording)
        self.addSeparator()
        self._options = add_action(self, "&Options of the right run…", self._ask_for_options)
        self._options.setIconText("Options")
        self._stop = add_action(self, "Stop &comparing", partial(playback.compare, None))
        self._stop.setIconText("Close")
        self.buttons = QToolButton(), QToolButton()
        for button, action in zip(self.buttons, (self._options, self._stop), strict=True):
            button.setDefaultAction(action)
        self.selectors.aboutToShow.connect(self._list_selectors)

    def show_run(self) -> None:
        playback, rival, catalog = self._playback, self._playback.rival, self._playback.catalog
        self._own = with_options(playback.story.selector, catalog)
        self._other = with_options(rival and rival.simulator and rival.story.selector, catalog)
        self._guards.setEnabled(guarded(self._own) is not None)
        self.selectors.setEnabled(catalog is not None)
        self._race.setEnabled(catalog is not None)
        self._earlier.setEnabled(bool(playback.earlier))
        self._options.setEnabled(self._other is not None)
        self._stop.setEnabled(rival is not None)

    def play_against(self, selector: str) -> None:
        playback = self._playback
        with playback.attempt():
            playback.compare(Rival.playing(selector, playback.story, playback.simulator))

    def _list_selectors(self) -> None:
        self.selectors.clear()
        for kind in self._playback.catalog.kinds if self._playback.catalog else ():
            words = f"{kind.name} (privileged)" if kind.privileged else kind.name
            add_action(self.selectors, words, partial(self.play_against, kind.name))

    def _swap_guards(self) -> None:
        assert self._own is not None
        self.play_against(guards_swapped(self._own))

    def _start_race(self) -> None:
        playback, before = self._playback, self._playback.subject
        domain, story = playback.simulator.domain, playback.story
        playback.start(domain, story.scenario, manual=True)
        if playback.subject is not before:
            self.play_against(playback.story.selector or domain.default_selector)

    def _show_earlier(self) -> None:
        self._playback.compare(Rival(self._playback.earlier[-1], is_earlier=True))

    def _ask_for_recording(self) -> None:
        playback = self._playback
        if path := ask_path(self._window, "Compare with", [RECORDINGS]):
            with playback.attempt():
                recording = read_recording(path, playback.domains.find)
                playback.compare(Rival.recorded(recording, playback.story))

    def _ask_for_options(self) -> None:
        assert self._other is not None
        OptionsDialog(self._window, self._other, self.play_against).open()
