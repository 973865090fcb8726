import os
import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from robosim.core.simulator import Simulator
from robosim.recording.file import save_recording
from robosim.recording.recorder import Recorder
from tests.gui import acting
from tests.gui.acting import TABLE, drag, let_pass, press

# Qt deprecates the only constructor of a drag event that its older releases have.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")

ANSWER = QMessageBox.StandardButton


def drop_file(window, path):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path)])
    details = Qt.DropAction.CopyAction, files, acting.LEFT, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window, kind(QPoint(300, 300), *details))


def test_a_run_with_clicks_and_drags_verifies_and_plays_again(window, tmp_path, robosim):
    let_pass(window, 3.3)
    drag(window.view, "red square", (0.8, 0.54))
    acting.click(window.main_view.buttons.buttons["gather-blocks"])
    let_pass(window, 7.1)
    acting.flip(window.view, "yellow square")
    acting.choose(window.setup.shortcuts["bystander"].widget, "malicious")
    window.playback.set_manual(False)
    let_pass(window, 20)
    inputs, path = window.playback.story.inputs, tmp_path / "run.robosim"
    assert len(inputs) == 7
    acting.will_pick_file(tmp_path / "run")
    acting.menu(window, "Save recording")
    assert robosim("replay", path, "--verify").status == 0
    drop_file(window, path)
    assert window.playback.story.inputs == inputs and "(recording)" in window.windowTitle()
    window.files.aboutToShow.emit()
    assert [each.text() for each in window.files.recent.actions()] == [str(path)]


def test_acting_on_an_opened_recording_starts_a_branch(window, tmp_path, robosim):
    robosim("run", "one-stray", "--record", tmp_path / "a.robosim")
    acting.will_pick_file(tmp_path / "a.robosim")
    acting.menu(window, "Open…")
    let_pass(window, 2)
    window.activateWindow()
    QApplication.processEvents()
    press(window, "5")
    assert window.playback.live and window.playback.frame().generator == "request-help"
    acting.will_answer(ANSWER.Discard)
    press(window, "Ctrl+B")
    assert "(recording)" in window.windowTitle()


def test_a_recording_brings_its_own_generators(window, tmp_path):
    catalog = replace(TABLE.catalog, generators=TABLE.catalog.generators[:2])
    recorder = Recorder(
        Simulator(replace(TABLE, catalog=catalog)), window.playback.story.scenario, "random"
    )
    recorder.advance_to(600)
    save_recording(recorder.recording, tmp_path / "a.robosim")
    press(window, "Ctrl+1", "Ctrl+4")
    drop_file(window, tmp_path / "a.robosim")
    let_pass(window, 8)
    assert tuple(window.main_view.buttons.buttons) == catalog.repertoire.names
    assert tuple(window.panels.checkers.summaries) == catalog.repertoire.names
    acting.click(window.main_view.buttons.buttons["flip-blocks"])
    assert "watched but not played on" in acting.dismiss_message(window)


@pytest.mark.parametrize("name", ["cut.robosim", "bad.toml"])
def test_a_bad_file_gets_a_dialog_and_leaves_the_run(window, tmp_path, name):
    let_pass(window, 4)
    story = window.playback.story
    (tmp_path / name).write_bytes(b"PK\x03\x04 nonsense")
    drop_file(window, tmp_path / name)
    assert name in acting.dismiss_message(window)
    assert window.playback.story is story and window.playback.tick == story.end


@pytest.mark.parametrize(
    ("entry", "name", "start"),
    [
        ("CSV", "a.csv", b"\xef\xbb\xbftime_s"),
        ("figure", "a.pdf", b"%PDF"),
    ],
)
def test_the_menu_exports_the_run(window, tmp_path, entry, name, start):
    let_pass(window, 1)
    acting.will_pick_file(tmp_path / name)
    acting.menu(window, f"Export {entry}")
    assert (tmp_path / name).read_bytes().startswith(start)


def without_display(*arguments, **variables):
    places = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in places}
    command = [sys.executable, "-m", "robosim", *map(str, arguments)]
    return subprocess.run(command, env=environment | variables, capture_output=True, text=True)


def test_a_gif_is_made_with_no_display(tmp_path):
    done = without_display("run", "one-stray", "--time-limit", 2, "--gif", tmp_path / "a.gif")
    assert (done.returncode, done.stderr) == (0, "")
    with Image.open(tmp_path / "a.gif") as animation:
        assert animation.n_frames > 3


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("variables", [{}, {"QT_QPA_PLATFORM": "no-such-platform"}])
def test_a_window_that_cannot_open_says_what_to_do(variables):
    done = without_display(**variables)
    assert done.returncode == 2
    assert "robosim run" in done.stderr and "Traceback" not in done.stderr


def test_a_run_played_by_hand_is_not_dropped_unasked(window, tmp_path, robosim):
    (tmp_path / "a.toml").write_text("seed = 3")
    window.edit_scenario()
    let_pass(window, 2)
    acting.click(window.main_view.buttons.buttons["gather-blocks"])
    story, setup = window.playback.story, window.setup
    for discard in (
        lambda: acting.menu(window.editor, "Run this"),
        lambda: acting.menu(window, "Restart"),
        lambda: acting.menu(window, "New random"),
        lambda: acting.choose(setup.scenario, "one-stray"),
        lambda: acting.choose(setup.selector, "solo"),
        lambda: acting.retype(setup.seed, "77"),
        lambda: drop_file(window, tmp_path / "a.toml"),
        window.close,
    ):
        acting.will_answer(ANSWER.Cancel)
        discard()
        assert window.playback.story is story and window.isVisible()
    assert (setup.selector.currentText(), setup.seed.text()) == (
        "alegaatr",
        str(story.scenario.seed),
    )
    acting.will_answer(ANSWER.Save)
    QTimer.singleShot(0, lambda: acting.will_pick_file(tmp_path / "kept"))
    acting.menu(window, "Restart")
    assert window.playback.story is not story
    assert "1 input" in robosim("replay", tmp_path / "kept.robosim", "--verify").out


def test_watching_is_never_interrupted_by_a_question(window):
    let_pass(window, 6)
    acting.choose(window.setup.shortcuts["bystander"].widget, "helpful")
    window.playback.confirm_discard = lambda _: pytest.fail("asked")
    acting.menu(window, "Restart")
    assert window.playback.story.end == 0 and window.close()
