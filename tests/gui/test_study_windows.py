import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QScrollArea

from robosim.gui.participant.researcher import StudyDialog
from tests.gui.acting import LEFT, TABLE, click, menu
from tests.gui.sitting import stored
from tests.study.studies import CONDITIONS, QUESTIONS, make_study
from tests.table.tables import PAPER_PEOPLE


def test_from_consent_to_debrief(sit, tmp_path):
    sitting = sit(make_study(tmp_path))
    assert stored(tmp_path, "participants", "participant") == []
    sitting.press("I agree", "Continue")
    for rating, remark in (("2", "slow"), ("7", "=quick")):
        assert sitting.page.table.frame is None
        sitting.now += 100
        sitting.press("Start")
        sitting.wait(2)
        click(sitting.button("Request Setup"))
        sitting.wait(8)
        sitting.press("Continue", rating)
        QTest.keyClicks(sitting.page.findChild(QLineEdit), remark)
        sitting.press("Continue")
    assert "Thank you." in sitting.texts()
    assert stored(tmp_path, "clicks", "trial", "tick") == [(1, 120), (2, 120)]
    assert stored(tmp_path, "answers", "answer") == [("2",), ("slow",), ("7",), ("=quick",)]
    assert stored(tmp_path, "trials", "state", "lag_s") == [("ended", 0)] * 2
    assert stored(tmp_path, "participants", "debriefed") == [(1,)]


def test_declining_stores_nothing(sit, tmp_path):
    sitting = sit(make_study(tmp_path))
    sitting.press("I do not agree")
    assert not sitting.window.isVisible()
    assert stored(tmp_path, "participants", "participant") == []


def test_a_double_click_does_not_skip_the_instructions(sit, tmp_path):
    sitting = sit(make_study(tmp_path))
    sitting.press("I agree")
    onward = sitting.button("Continue")
    QTest.mouseDClick(onward, LEFT)
    QTest.mouseRelease(onward, LEFT)
    assert onward.isVisible()


@pytest.mark.parametrize("advice", [False, True])
@pytest.mark.parametrize("kind", PAPER_PEOPLE)
def test_no_text_names_the_condition(sit, tmp_path, drawn, kind, advice):
    texts = drawn
    tables = f'[[conditions]]\nname = "secret"\nbystander = "{kind}"\n'
    sitting = sit(make_study(tmp_path, f"advice = {str(advice).lower()}", tables))
    for text in ("I agree", "Continue", "Start", "Request Help", "Request Setup", "Continue"):
        texts += sitting.texts()
        sitting.press(text)
        if text.startswith("Request"):
            sitting.wait(5)
    everything = " ".join(texts + sitting.texts()).lower()
    assert "0/9 placed" in everything
    assert not re.search("secret|responsive|helpful|malicious", everything)
    assert not any(each.assumption.lower() in everything for each in TABLE.catalog.checkers)
    assert ("û" in everything) == ("suggestion" in everything) == advice


@pytest.mark.parametrize(("timing", "followed"), [("at-once", "request-help"), ("next-mark", None)])
def test_a_click_acts_when_the_protocol_says(sit, tmp_path, timing, followed):
    sitting = sit(make_study(tmp_path, f'clicks = "{timing}"'))
    sitting.click_twice_in_a_trial()
    sitting.wait(2)
    assert sitting.page.table.frame.generator == followed
    sitting.wait(2)
    assert sitting.page.table.frame.generator == "request-help"


def test_a_machine_that_cannot_hold_real_time_flags_the_trial(sit, robosim, tmp_path):
    sitting = sit(make_study(tmp_path, tables=CONDITIONS))
    sitting.press("I agree", "Continue", "Start")
    sitting.wait(20, step=1)
    assert "behind real time" in robosim("study", "status", tmp_path).out


def test_escape_does_nothing(sit, tmp_path):
    sitting = sit(make_study(tmp_path))
    sitting.click_twice_in_a_trial()
    QTest.keyClick(sitting.window, Qt.Key.Key_Escape)
    assert (sitting.window.isVisible(), sitting.page.trial.running) == (True, True)


def test_a_trial_whose_window_is_closed_keeps_its_clicks_and_is_not_repeated(
    sit, robosim, tmp_path
):
    sitting = sit(make_study(tmp_path))
    sitting.click_twice_in_a_trial()
    sitting.window.close()
    assert "Round 2 of 2" in sit(tmp_path, resume=True).texts()
    assert stored(tmp_path, "clicks", "generator") == [("flip-blocks",), ("request-help",)]
    assert stored(tmp_path, "trials", "state") == [("closed",)]
    replayed = robosim("replay", tmp_path / "recordings" / "P01" / "trial-1.robosim", "--verify")
    assert "verified (2 s, 2 inputs)" in replayed.out


def test_the_main_window_leads_to_the_study_commands(window, qtbot, tmp_path):
    menu(window, "User study")
    dialog = window.findChild(StudyDialog)
    dialog.folder.setText(str(tmp_path / "study"))
    buttons = {each.text(): each for each in dialog.findChildren(QAbstractButton)}
    dialog.template.setCurrentText("block-dilemma")
    for text, said in (("New study", "Wrote"), ("Status", "0 of 36 slots")):
        with qtbot.waitSignal(dialog.process.finished, timeout=60_000):
            click(buttons[text])
        assert said in dialog.output.toPlainText()


def test_a_long_consent_can_be_read_to_its_end_in_a_small_window(sit, qtbot, tmp_path):
    path = make_study(tmp_path) / "protocol.toml"
    path.write_text(path.read_text().replace("Do you agree?", ("Read all this " * 40 + "\\n") * 20))
    sitting = sit(tmp_path)
    sitting.window.resize(640, 360)
    qtbot.wait(20)
    text = sitting.page.findChild(QScrollArea).findChild(QLabel)
    assert sitting.window.width() == 640
    assert text.height() >= text.heightForWidth(text.width())


def test_the_keyboard_leads_through_the_screens_in_order(sit, tmp_path):
    sitting = sit(make_study(tmp_path, time_limit=1))
    keys = sitting.keys
    keys("Return")
    assert stored(tmp_path, "participants", "participant") == []
    keys("Tab", "Tab", "Return", "Return", "Return")
    sitting.wait(1)
    keys("Return")  # Too soon: it may have been meant for the trial.
    assert "Round 1 of 2" in sitting.texts()
    sitting.now += 1
    keys("Return", "Tab", "Return", "Tab", "A", "Tab", "Return")
    assert stored(tmp_path, "answers", "question") == [("effort",), ("remarks",)]
    assert "Round 2 of 2" in sitting.texts()


def test_hebrew_scale_ends_stay_apart_and_a_triple_click_keeps_the_debrief(sit, qtbot, tmp_path):
    tables = '[[conditions]]\nbystander = "helpful"\n' + QUESTIONS.replace("Easy", "קל")
    sitting = sit(make_study(tmp_path, tables=tables, time_limit=1))
    sitting.press("I agree", "Continue", "Start")
    sitting.wait(1)
    sitting.press("Continue")
    qtbot.wait(20)
    end = next(each for each in sitting.page.findChildren(QLabel) if each.text() == "קל")
    picture = end.grab().toImage()
    columns = range(picture.width())
    rows, blank = range(picture.height()), picture.pixel(picture.width() // 2, 0)
    inked = [x for x in columns if any(picture.pixel(x, y) != blank for y in rows)]
    assert max(inked) < picture.width() / 2
    button = sitting.button("Continue")
    where = button.mapTo(sitting.window, button.rect().center())
    for _ in range(3):
        QTest.mouseClick(sitting.window.windowHandle(), LEFT, pos=where, delay=50)
        QApplication.processEvents()
    assert sitting.window.isVisible() and "Thank you." in sitting.texts()
