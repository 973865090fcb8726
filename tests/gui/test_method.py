"""Why, the plot's marks, and the Checkers and Method panels."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import robosim
from robosim.aat.inputs import Steer
from robosim.core.simulator import Simulator
from robosim.recording.file import save_recording
from robosim.recording.recorder import Recorder
from robosim.recording.words import amount
from tests.gui.acting import LEFT, TABLE, choose, click, let_pass, press


def open_method(window):
    press(window, "Ctrl+5")
    QApplication.processEvents()
    return window.panels.method


def drag_to(slider, value):
    track = slider.track()
    end = QPoint(round(track.left() + value * track.width()), slider.height() // 2)
    QTest.mousePress(slider, LEFT, pos=track.center().toPoint())
    QTest.mouseMove(slider, end)
    QTest.mouseRelease(slider, LEFT, pos=end)


def point(widget, kind=QEvent.Type.Enter):
    QApplication.instance().notify(widget, QEvent(kind))


def test_dragging_the_checkers_that_why_names_brings_the_request_back(window):
    let_pass(window, 24)
    method, story = open_method(window), window.playback.story
    turn, turns = story.turns[-1], list(story.turns)
    assert "left Request Help" in window.main_view.why_heading.text()
    assert method.formula.text().endswith(amount(turn.choice.forecast.values[turn.generator]))
    choose(method.generator, "Request Help")
    before, samples = method.formula.text(), method.samples.rows
    columns = [each.name for each in story.repertoire.checkers]
    for change in turn.cause.changes:  # Each was 1, so it is dragged past the end.
        drag_to(method.checkers.sliders[columns.index(change.name)], change.before + 0.1)
    assert "would be Request Help" in method.verdict.text()
    assert method.formula.text().endswith(amount(turn.cause.otherwise.expected["request-help"]))
    assert method.samples.rows != samples and story.turns == turns
    assert sum(each.share for each in method.samples.rows) == pytest.approx(1)
    click(method.reset)
    assert method.formula.text() == before
    assert {each.generator for each in method.outcomes.outcomes} == {
        "request-setup",
        "request-help",
    }
    assert "0.00 came of it" in method.record.text()
    window.grab()


def test_a_recording_shows_its_working_unless_another_model_made_it(window, tmp_path):
    let_pass(window, 12)
    method, recording = open_method(window), window.playback.recording
    live = method.formula.text()
    for other_model in (False, True):
        if other_model:
            turn = recording.story.turns[-1]
            forecast = replace(turn.choice.forecast, values={turn.generator: 9.0})
            recording.story.turns[-1] = replace(
                turn, choice=replace(turn.choice, forecast=forecast)
            )
        save_recording(recording, tmp_path / "a.robosim")
        window.files.open_path(tmp_path / "a.robosim")
        let_pass(window, 12)
        assert method.formula.text() == ("Prediction: 9.00" if other_model else live)
        assert ("--model" in method.terms.text()) == other_model


def test_a_generator_that_is_set_aside_is_faint_says_why_and_lights_up_its_blocks(window):
    press(window, "Ctrl+1")
    let_pass(window, 60)
    story, panel, main = window.playback.story, window.panels.checkers, window.main_view
    turn = story.turns[-1]
    assert [name for name, fold in panel.folds.items() if fold.body.isVisible()] == [turn.generator]
    faint = np.array(story.repertoire.names)[main.plot.curves.set_aside[-1]]
    assert set(faint) == set(turn.choice.set_aside) > {"set-up-table"}
    obstacle = turn.obstacles["set-up-table"]
    assert obstacle.things and obstacle.words in panel.reasons["set-up-table"].text()
    for widget in (main.buttons.buttons["set-up-table"], panel.folds["set-up-table"]):
        point(widget)
        assert window.view.moment.highlighted == set(obstacle.things)
        point(widget, QEvent.Type.Leave)
        assert not window.view.moment.highlighted
    point(main.why)
    assert window.view.moment.highlighted
    click(panel.folds["request-help"].heading)
    let_pass(window, 10)
    assert panel.folds["request-help"].body.isVisible()


def test_close_predictions_are_drawn_as_differences(open_window):
    window = open_window(selector="alegaatr-plus")
    let_pass(window, 8)
    curves = window.main_view.plot.curves
    assert "less the best" in window.main_view.measure.text()
    assert not np.where(curves.set_aside, np.inf, curves.values[:, :-2]).min(axis=1).any()
    choose(window.setup.selector, "alegaatr")
    let_pass(window, 8)
    assert "less the best" not in window.main_view.measure.text()


def test_a_change_of_bystander_is_marked(window):
    press(window, "Ctrl+3")
    let_pass(window, 2.5)
    choose(window.setup.shortcuts["bystander"].widget, "helpful")
    let_pass(window, 1)
    (change,) = window.playback.story.changes
    transcript = window.panels.transcript
    assert change.text == "The bystander is now helpful"
    assert any(change.text in transcript.item(at).text() for at in range(transcript.count()))
    assert change.text in window.main_view.plot.words_at(change.tick)
    window.grab()


@pytest.mark.parametrize("adviser", [None, "alegaatr"])
def test_an_operators_run_is_not_shown_as_a_selectors(window, tmp_path, adviser):
    recorder = Recorder(Simulator(TABLE), robosim.load_scenario(), adviser)
    recorder.send(Steer(None))
    recorder.send(Steer("flip-blocks"))
    recorder.advance_to(60)
    save_recording(recorder.recording, tmp_path / "a.robosim")
    window.files.open_path(tmp_path / "a.robosim")
    assert window.setup.selector.currentText() == ""
    assert window.setup.selector.placeholderText() == "operator"
    assert ": operator" in window.windowTitle()


def test_learned_checkers_are_shown_as_such_with_what_moved_them(open_window):
    window = open_window("random", "smalegaaatr", bystander="helpful")
    let_pass(window, 12)
    method = open_method(window)
    learned, turn = method.learned, window.playback.story.turns[-1]
    assert learned.isVisible() and not method.checkers.isVisible()
    assert "Drag" not in method.verdict.text()
    QTest.mouseClick(learned.bars, LEFT, pos=learned.bars.box(6).center().toPoint())
    seen = window.playback.subject.run.selector.checkers_behind(turn.generator)[6]
    assert "Checker 7 went" in learned.caption.text()
    assert f"to {amount(seen)}," in learned.caption.text()
    sizes = [abs(float(effect.text().replace("−", "-"))) for _, _, effect in learned.rows]
    assert sizes == sorted(sizes, reverse=True) and sizes[0] > 0
    window.grab()
    press(window, "Ctrl+1")
    assert "no hand-written checker" in window.panels.checkers.note.text()
    choose(window.setup.selector, "alegaatr")
    let_pass(window, 1)
    assert not window.panels.checkers.note.isVisible()
