import math

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QToolTip

import robosim
from robosim.domains.table.rules.clock import CLOCK, ticks
from robosim.domains.table.rules.frame import EventKind
from robosim.domains.table.rules.goals import TARGETS
from robosim.errors import InputError
from robosim.gui.playback.pacer import Pacer
from tests.gui import acting
from tests.gui.acting import block, choose, click, drag, let_pass, press


def lit(window):
    return [name for name, button in window.main_view.buttons.buttons.items() if button.lit]


def hover(widget, point):
    request = QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, request)
    return QToolTip.text()


@pytest.mark.parametrize("speed", [0.25, 1, 16])
def test_uneven_frames_add_up_to_the_wall_clock(qapp, speed):
    now, due = [0.0], []
    pacer = Pacer(CLOCK, now=lambda: now[0])
    pacer.speed = speed
    pacer.due.connect(due.append)
    for frame in range(3000):
        now[0] += (0.007, 0.013, 0.04)[frame % 3]
        pacer.beat()
    assert sum(due) == pytest.approx(ticks(60 * speed), abs=1)


def test_at_full_speed_the_window_gives_the_headless_run(window, qtbot):
    let_pass(window, 1.23)
    choose(window.transport.speed, "Max")
    press(window, "Space")
    qtbot.waitUntil(lambda: window.playback.ended, timeout=60_000)
    headless = robosim.start(window.playback.story.scenario).finish().episode
    assert window.view.frame == headless.frame()
    assert window.view.moment.ending == (f"Table set in {headless.time:.1f} s",)
    assert not window.playback.pacer.running


def test_keys_play_pause_step_and_change_speed(window):
    press(window, "Space")
    assert window.playback.pacer.running
    press(window, ".", ".")
    assert (window.playback.tick, window.playback.pacer.running) == (ticks(5) + 1, False)
    assert lit(window) == ["request-setup"]
    assert window.playback.frame().speech in window.main_view.speech.text() != ""
    press(window, ",", *"---")
    assert (window.playback.tick, window.playback.pacer.speed) == (1, 0.25)
    press(window, *"=" * 9)
    assert window.playback.pacer.speed == math.inf


def test_an_operator_takes_over_hides_the_advice_and_hands_back(window):
    let_pass(window, 2)
    press(window, "2")
    assert lit(window) == ["flip-blocks"] and window.transport.manual.isChecked()
    assert "advised" in window.main_view.buttons.buttons["request-setup"].note
    press(window, "A")
    assert not any(button.note for button in window.main_view.buttons.buttons.values())
    assert not len(window.main_view.plot.curves.values)
    click(window.transport.automatic)
    let_pass(window, 4)
    assert lit(window) == ["request-setup"]
    assert "control again" in window.main_view.why.text()


def test_a_manual_run_is_compared_with_alegaatr(open_window):
    window = open_window("one-stray")
    click(window.main_view.buttons.buttons["request-help"])
    let_pass(window, 3)
    drag(window.view, "yellow circle", TARGETS["yellow circle"])
    alone = robosim.start(window.playback.story.scenario).finish().episode.time
    headline, comparison = window.view.moment.ending
    assert headline == "Table set in 3.0 s"
    assert f"{alone:.1f} s" in comparison and f"{alone - 3:.1f} s sooner" in comparison


def test_a_run_that_times_out_says_what_is_left(open_window):
    window = open_window("one-stray", time_limit=2)
    let_pass(window, 9)
    assert "yellow circle (ungrippable)" in window.view.moment.ending


def test_sabotage_moves_the_checkers_and_enters_the_transcript(open_window):
    window = open_window("one-stray")
    press(window, "Ctrl+1", "Ctrl+3")
    meters = {meter.accessibleName(): meter for _, meter in window.panels.checkers.meters}
    assert meters["A block is face down"].value() == 0
    acting.flip(window.view, "blue square")
    drag(window.view, "blue circle", (1.27, 0.4))
    let_pass(window, 1)
    assert meters["A block is face down"].value() == 100
    assert "training samples" in window.panels.checkers.summaries["flip-blocks"].text()
    assert "removed the blue circle" in window.panels.transcript.item(1).text()
    assert "Blue square: flipped" in hover(window.view, acting.pixel(window.view, "blue square"))


def test_blocks_move_by_keyboard_alone(window):
    before = block(window.view, "red square")
    press(window.view, "N", "Up", "Up", "F", "Return")
    after = block(window.view, "red square")
    assert (after.y, after.flipped, after.holder) == (pytest.approx(before.y + 0.04), True, None)
    press(window.view, "Del")
    assert block(window.view, "red square").anomalies == ("off the table",)


def test_a_failed_grip_is_drawn_as_a_failure(open_window):
    window = open_window("one-stray")
    press(window, "1")
    let_pass(window, 10)
    failure = next(e for e in window.playback.story.events if e.kind is EventKind.FAILED_GRIP)
    window.playback.seek(failure.tick + 10)
    marked = window.view.grab().toImage()
    window.view.show_frame(window.view.frame)
    assert marked != window.view.grab().toImage()


def test_the_bystander_changes_in_mid_run_and_a_restart_keeps_it(window):
    let_pass(window, 1)
    choose(window.setup.shortcuts["bystander"].widget, "fully-responsive")
    assert window.playback.tick == ticks(1)
    let_pass(window, 8)
    assert any(each.kind is EventKind.PERSON for each in window.playback.story.events)
    press(window, "Ctrl+R")
    assert window.playback.story.scenario.bystander.kind == "fully-responsive"


def test_pickers_start_a_new_run_and_a_bad_seed_leaves_it(window):
    choose(window.setup.scenario, "random")
    acting.retype(window.setup.seed, "12345678901")
    choose(window.setup.selector, "informed (privileged)")
    story = window.playback.story
    assert (story.scenario.name, story.scenario.seed) == ("random", 12345678901)
    assert "informed (privileged)" in window.windowTitle()
    acting.retype(window.setup.seed, "9" * 19)
    assert "seed" in acting.dismiss_message(window)
    assert window.playback.story is story and window.setup.seed.text() == "12345678901"


def test_every_selector_can_be_watched(window):
    press(window, "Ctrl+1", "Ctrl+2")
    for index in range(window.setup.selector.count()):
        choose(window.setup.selector, window.setup.selector.itemText(index))
        let_pass(window, 11)
        assert window.playback.story.selector == window.setup.selector.itemData(index)
        assert (
            window.main_view.why.text()
            in window.panels.switches.item(window.panels.switches.count() - 1).text()
        )
        window.grab()


def test_an_estimate_of_the_time_left_shows_its_interval(open_window):
    window = open_window(selector="alegaatr-plus")
    low, _, high = window.playback.story.readings[0].forecast.time_left
    assert f"{low:.0f}–{high:.0f} s" in window.main_view.hint.text()


def test_hovering_on_the_plot_gives_that_moments_values(window):
    let_pass(window, 30)
    plot = window.main_view.plot
    window.grab()
    point = plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(12.5, 1)))
    QTest.mouseMove(plot.viewport(), point)
    value = window.playback.story.readings[12].forecast.values["request-help"]
    assert f"{value:.2f}\u2003Request Help" in QToolTip.text()


def test_scrubbing_keeps_every_panel_in_step(window):
    press(window, "Ctrl+1", "Ctrl+2", "Ctrl+3")

    def shown():
        meters = [meter.value() for _, meter in window.panels.checkers.meters]
        logs = window.panels.switches.count(), window.panels.transcript.count()
        return (
            lit(window),
            window.main_view.why.text(),
            window.main_view.speech.text(),
            meters,
            logs,
        )

    let_pass(window, 12.5)
    then = shown()
    let_pass(window, 37.5)
    assert shown() != then
    timeline = window.transport.timeline
    x = 10 + round((timeline.width() - 20) * 12.5 / 60)
    QTest.mouseClick(timeline, acting.LEFT, pos=QPoint(x, 10))
    assert shown() == then
    before = window.playback.tick
    QTest.keyClick(timeline, Qt.Key.Key_Right)
    assert window.playback.tick == before + ticks(1)


def test_what_if_predicts_the_run_that_is_then_played(window):
    let_pass(window, 600)
    original, panel = window.playback.story, window.panels.what_if
    window.playback.seek(ticks(2))
    press(window, "Ctrl+4")
    click(panel.compare)
    row = panel.options.topLevelItem(2)
    promised, gap = row.text(1), row.text(2)
    panel.options.setCurrentItem(row)
    click(panel.play_on)
    let_pass(window, 600)
    assert window.playback.story.turns[0].generator == "gather-blocks"
    assert promised in window.view.moment.ending[0] and gap in window.view.moment.ending[1]
    click(panel.back)
    assert window.playback.story is original and not original.inputs


def test_a_selector_that_fails_leaves_the_run_to_be_saved(open_window):
    class Fragile(robosim.Selector):
        name = "fragile"

        def choose(self, situation):
            if situation.time:
                raise InputError("<b>broken</b>")
            return "flip-blocks"

    window = open_window(selector="fragile", plugins=[Fragile])
    let_pass(window, 20)
    assert "<b>broken</b>" in acting.dismiss_message(window)
    assert window.playback.tick == window.playback.story.end == ticks(5)


def test_layout_and_theme_are_remembered(open_window):
    first = open_window()
    press(first, "Ctrl+2")
    acting.menu(first, "Dark")
    first.close()
    second = open_window()
    assert [dock.windowTitle() for dock in second.panels.docks if dock.isVisible()] == ["Why"]
    assert second.grab().toImage().pixelColor(2, 300).lightness() < 60
    acting.menu(second, "System")
    acting.menu(second, "Reset layout")
    assert second.grab().toImage().pixelColor(2, 300).lightness() > 200
    assert not any(dock.isVisible() for dock in second.panels.docks)


def test_the_theme_follows_the_system(window, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert window.grab().toImage().pixelColor(2, 300).lightness() < 60


def test_every_control_has_a_name_for_screen_readers(window):
    buttons = [each for each in window.findChildren(QAbstractButton) if each.isVisible()]
    assert all(each.accessibleName() or each.text() for each in buttons)
    assert all(each.accessibleName() for each in window.findChildren(QComboBox))


def test_during_play_the_docks_hear_of_a_decision_one_frame_later(open_window):
    window = open_window(domain="games")
    press(window, "Ctrl+3")
    playback, transcript = window.playback, window.panels.transcript
    playback.play()
    playback.pacer.due.emit(1)
    assert transcript.count() == 0
    playback.pacer.crept.emit()
    assert transcript.count() == 1
    playback.pacer.due.emit(1)
    playback.pause()
    assert transcript.count() == 2
