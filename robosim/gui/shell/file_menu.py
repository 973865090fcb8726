"""Opening scenarios and recordings, and exporting the run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QMenu, QProgressDialog, QWidget

from robosim.gui.pictures.camera import Scene
from robosim.gui.pictures.framing import GIF, STILL, VIDEO, Form, Framing
from robosim.gui.playback.playback import Playback
from robosim.gui.playback.rival import recording_of
from robosim.gui.shell.picture_dialog import PictureDialog
from robosim.gui.widgets.actions import (
    SCENARIOS,
    add_action,
    ask_path,
    file_name,
    offer_to_save,
    recent_files,
    remember,
    settings,
)
from robosim.lab.running.store import STORE
from robosim.recording.exports import save_csv, save_forecasts
from robosim.recording.file import SUFFIX, read_recording, save_recording
from robosim.recording.history import Recording
lazy from robosim.gui.pictures.saving import save_picture
lazy from robosim.gui.playback.batch import BatchFolder
lazy from robosim.gui.shell.batch_picker import BatchPicker

RECORDINGS = f"Recordings (*{SUFFIX})"
FIGURES = ["PNG picture (*.png)", "SVG drawing (*.svg)", "PDF document (*.pdf)"]


class FileMenu(QMenu):
    def __init__(self, window: QWidget, playback: Playback) -> None:
        super().__init__("&File", window)
        self._window, self._playback = window, playback
        playback.confirm_discard = self._offer_to_save
        add_action(self, "&Open…", self._ask_to_open, QKeySequence.StandardKey.Open)
        add_action(self, "Open &batch…", self._ask_for_batch)
        self._picker: QWidget | None = None
        self._pick_again = add_action(self, "Another &episode…", self._show_picker, "Ctrl+P")
        self._pick_again.setVisible(False)
        self.recent = self.addMenu("Open &recent")
        self.aboutToShow.connect(self._list_recent)
        self.addSeparator()
        for text, kinds, save, key in (
            ("&Save recording…", [RECORDINGS], self._save_recording, "Ctrl+S"),
            ("Export &CSV…", ["Spreadsheet (*.csv)"], save_csv, ""),
            ("Export &figure…", FIGURES, save_forecasts, ""),
        ):
            add_action(self, text, partial(self._export, text, kinds, save), key)
        for text, kinds, form in (
            ("Export s&till…", FIGURES[:2], STILL),
            ("Export &animation…", ["Animated GIF (*.gif)"], GIF),
            ("Export &video…", ["MP4 video (*.mp4)"], VIDEO),
        ):
            add_action(self, text, partial(self._export_picture, text, kinds, form))
        self.addSeparator()
        add_action(self, "&Quit", window.close, "Ctrl+Q")

    def open_path(self, path: Path) -> None:
        playback = self._playback
        with playback.attempt():
            if path.is_dir() or path.name == STORE:
                self._open_batch(path if path.is_dir() else path.parent)
            elif path.suffix.lower() == ".toml":
                playback.start(*playback.domains.open_scenario(path, playback.story.domain))
            else:
                playback.load(read_recording(path, playback.domains.find))
            remember(path)

    def _ask_to_open(self) -> None:
        both = f"Scenarios and recordings (*.toml *{SUFFIX})"
        if path := ask_path(self._window, "Open", [both, SCENARIOS, RECORDINGS, "All files (*)"]):
            self.open_path(path)

    def _ask_for_batch(self) -> None:
        start = str(settings().value("folder", Path.cwd()))
        if folder := QFileDialog.getExistingDirectory(self._window, "Open a batch's folder", start):
            self.open_path(Path(folder))

    def _open_batch(self, folder: Path) -> None:
        batch = BatchFolder(folder, self._playback.domains)
        if self._picker is not None:
            self._picker.hide()
            self._picker.deleteLater()
        self._picker = BatchPicker(self._window, self._playback, batch)
        self._pick_again.setVisible(True)
        self._show_picker()

    def _show_picker(self) -> None:
        if self._picker is not None:
            self._playback.pause()
            self._picker.show()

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
        playback, title = self._playback, _plain(text)
        playback.pause()
        if path := ask_path(self._window, title, kinds, file_name(playback.story.scenario.name)):
            with playback.attempt():
                save(run or playback.recording, path)

    def _save_recording(self, recording: Recording, path: Path) -> None:
        save_recording(recording, path)
        self._playback.unsaved.discard(recording)
        remember(path)

    def _export_picture(self, text: str, kinds: list[str], form: Form) -> None:
        playback, rival = self._playback, self._playback.rival
        playback.pause()
        right, earlier = (recording_of(rival.subject), rival.is_earlier) if rival else (None, False)
        scene = Scene(playback.domain, playback.recording, right, earlier)
        with playback.attempt():
            Framing().check(form)
            dialog = PictureDialog(self._window, _plain(text), form, scene, playback.now)
            accepted, framing = dialog.exec(), dialog.framing
            dialog.deleteLater()
            if accepted:
                self._export(text, kinds, lambda _, path: self._draw(form, scene, framing, path))

    def _draw(self, form: Form, scene: Scene, framing: Framing, path: Path) -> None:
        progress = QProgressDialog(f"Drawing the {form.name}…", "Cancel", 0, 100, self._window)
        progress.setWindowModality(Qt.WindowModality.WindowModal)
        progress.setMinimumDuration(0)

        def go_on(share: float) -> bool:
            progress.setValue(int(100 * share))
            return not progress.wasCanceled() and self._window.isVisible()

        try:
            save_picture(form, scene, framing, path, go_on)
        finally:
            progress.reset()
            progress.deleteLater()


def _plain(entry: str) -> str:
    return entry.replace("&", "").rstrip("…")
