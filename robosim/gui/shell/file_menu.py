"""Opening scenarios and recordings, and exporting the run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QProgressDialog, QWidget

from robosim.gui.playback.playback import Playback
from robosim.gui.widgets.actions import (
    SCENARIOS,
    add_action,
    ask_path,
    file_name,
    offer_to_save,
    recent_files,
    remember,
)
from robosim.recording.exports import save_csv, save_forecasts
from robosim.recording.file import SUFFIX, read_recording, save_recording
from robosim.recording.history import Recording

RECORDINGS = f"Recordings (*{SUFFIX})"
FIGURES = ["PNG picture (*.png)", "SVG drawing (*.svg)", "PDF document (*.pdf)"]


class FileMenu(QMenu):
    def __init__(self, window: QWidget, playback: Playback) -> None:
        super().__init__("&File", window)
        self._window, self._playback = window, playback
        playback.confirm_discard = self._offer_to_save
        add_action(self, "&Open…", self._ask_to_open, QKeySequence.StandardKey.Open)
        self.recent = self.addMenu("Open &recent")
        self.aboutToShow.connect(self._list_recent)
        self.addSeparator()
        for text, kinds, save, key in (
            ("&Save recording…", [RECORDINGS], self._save_recording, "Ctrl+S"),
            ("Export &CSV…", ["Spreadsheet (*.csv)"], save_csv, ""),
            ("Export &figure…", FIGURES, save_forecasts, ""),
            ("Export &animation…", ["Animated GIF (*.gif)"], self._save_gif, ""),
        ):
            add_action(self, text, partial(self._export, text, kinds, save), key)
        self.addSeparator()
        add_action(self, "&Quit", window.close, "Ctrl+Q")

    def open_path(self, path: Path) -> None:
        playback = self._playback
        with playback.attempt():
            if path.suffix.lower() == ".toml":
                playback.start(*playback.domains.open_scenario(path, playback.story.domain))
            else:
                playback.load(read_recording(path, playback.domains.find))
            remember(path)

    def _ask_to_open(self) -> None:
        both = f"Scenarios and recordings (*.toml *{SUFFIX})"
        if path := ask_path(self._window, "Open", [both, SCENARIOS, RECORDINGS, "All files (*)"]):
            self.open_path(path)

    def _list_recent(self) -> None:
        self.recent.clear()
        for each in recent_files():
            add_action(self.recent, each.replace("&", "&&"), partial(self.open_path, Path(each)))
        self.recent.setEnabled(not self.recent.isEmpty())

    def _offer_to_save(self, runs: list[Recording]) -> bool:
        def save() -> bool:
            for run in runs:
                self._export("Save recording", [RECORDINGS], self._save_recording, run)
                if run in self._playback.unsaved:
                    return False
            return True

        what = "the run" if len(runs) == 1 else f"the {len(runs)} branches"
        return offer_to_save(self._window, f"Save {what} that you played by hand?", save)

    def _export(
        self,
        text: str,
        kinds: list[str],
        save: Callable[[Recording, Path], None],
        run: Recording | None = None,
    ) -> None:
        playback, title = self._playback, text.replace("&", "").rstrip("…")
        playback.pause()
        if path := ask_path(self._window, title, kinds, file_name(playback.story.scenario.name)):
            with playback.attempt():
                save(run or playback.recording, path)

    def _save_recording(self, recording: Recording, path: Path) -> None:
        save_recording(recording, path)
        self._playback.unsaved.discard(recording)
        remember(path)

    def _save_gif(self, recording: Recording, path: Path) -> None:
        from robosim.gui.animation import save_gif

        progress = QProgressDialog("Drawing the animation…", "Cancel", 0, 100, self._window)
        progress.setWindowModality(Qt.WindowModality.WindowModal)
        progress.setMinimumDuration(0)

        def go_on(share: float) -> bool:
            progress.setValue(int(100 * share))
            return not progress.wasCanceled() and self._window.isVisible()

        try:
            save_gif(recording, self._playback.domain, path, go_on)
        finally:
            progress.reset()
            progress.deleteLater()
