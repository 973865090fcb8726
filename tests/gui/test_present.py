import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

from robosim.gui.widgets import theme
from tests.gui import acting
from tests.gui.acting import click, let_pass, menu, press

GAME = ("games", "run", "--rounds", 3)


@pytest.fixture(autouse=True)
def actual_size():
    yield
    theme.set_zoom(1)


def test_zoom_is_kept_and_a_presentation_leaves_the_window_as_it_was(open_window):
    window = open_window(domain="games")
    measure = window.main_view.measure
    usual = measure.font().pointSizeF()
    press(window, "Ctrl+1", "Ctrl+=", "Ctrl+=")
    assert measure.font().pointSizeF() == pytest.approx(1.25 * usual)
    (dock,) = (each for each in window.panels.docks if each.isVisible())
    press(window, "F5")
    QApplication.processEvents()
    assert not any(each.isVisible() for each in (dock, window.setup, window.menuBar()))
    press(window, ".")
    assert window.playback.now == 1
    press(window, "Esc")
    assert dock.isVisible() and window.setup.isVisible() and not window.isFullScreen()
    assert theme.font().pointSizeF() == pytest.approx(1.25 * usual)
    ticks = window.main_view.plot.getAxis("bottom").style["tickFont"]
    assert ticks.pointSizeF() == pytest.approx(0.88 * 1.25 * usual)
    theme.set_zoom(1)
    again = open_window(domain="games").main_view.measure
    assert again.font().pointSizeF() == pytest.approx(1.25 * usual)


def test_the_tour_comes_once_and_only_with_the_default_run(robosim, monkeypatch, qtbot):
    toured = []

    def look(app):
        (window,) = (e for e in app.topLevelWidgets() if hasattr(e, "help") and e.isVisible())
        toured.append(window.help.tour is not None)
        if tour := window.help.tour:
            first = tour.heading.text()
            click(tour.next)
            assert tour.heading.text() != first and window.playback.pacer.running
            click(tour.skip)
            assert not tour.isVisible()
        window.close()
        window.deleteLater()

    monkeypatch.setattr("robosim.gui.startup.run_until_closed", look)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    for command in (["gui", "one-stray"], [], []):
        assert robosim(*command).status == 0
    assert toured == [False, True, False]


def test_stills_have_their_size_and_show_their_moment(robosim, tmp_path):
    record, pictures = tmp_path / "a.robosim", []
    robosim(*GAME, "--record", record, "--still", tmp_path / "a.svg")
    words = "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert "Round 3" in words
    for time in ("1", "0:01", "2"):
        options = ["--at", time, "--resolution", "500×300", "--force"]
        assert robosim("replay", record, "--still", tmp_path / "a.png", *options).status == 0
        with Image.open(tmp_path / "a.png") as picture:
            pictures.append(np.asarray(picture))
    assert pictures[0].shape == (300, 500, 3)
    assert (pictures[0] == pictures[1]).all() and (pictures[0] != pictures[2]).any()
    robosim("replay", record, "--against", "bully", "--still", tmp_path / "b.svg")
    assert "Against the left" in (tmp_path / "b.svg").read_text()


def test_a_video_from_the_window_has_its_size_and_range(window, tmp_path):
    av = pytest.importorskip("av")
    let_pass(window, 3)
    acting.will_export(tmp_path / "a", pixels="320x180", start="1", end="1,5")
    menu(window, "Export video")
    with av.open(tmp_path / "a.mp4") as video:
        frames = [(each.width, each.height, each.time) for each in video.decode(video=0)]
    assert len(frames) == 11 and frames[-1] == (320, 180, 0.5)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--still a.jpg", ".png or .svg"),
        ("--video a.gif", "end the name in .mp4"),
        ("--gif a.gif --resolution 9000x9000", "to 1920x1080"),
        ("--gif a.gif --from soon", "as in 65 or 1:05"),
        ("--gif a.gif --from 2 --to 1", "swap them"),
        ("--csv a.csv --still a.png --at 9", "the run lasts 3 rounds"),
        ("--csv a.csv --from 1", "no effect without"),
    ],
)
def test_a_picture_that_cannot_be_made_is_refused(robosim, tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    finished = robosim(*GAME, *options.split())
    assert finished.status == 2 and words in finished.err and not any(tmp_path.iterdir())


def test_a_video_without_its_extra_names_it(robosim, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    assert ".[video]" in robosim(*GAME, "--video", tmp_path / "a.mp4").err
