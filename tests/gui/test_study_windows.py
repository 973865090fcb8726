import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QScrollArea

from robosim.gui.participant.researcher import StudyDialog
from robosim.gui.participant.window import ParticipantWindow
from robosim.study.data.records import read_station
from robosim.study.sessions.admission import Arrival, admit
from tests.gui.acting import LEFT, TABLE, click, menu
from tests.study.studies import CONDITIONS, QUESTIONS, make_study
from tests.table.tables import PAPER_PEOPLE

KILLED_IN_MID_TRIAL = """
import sys, time
from pathlib import Path
from robosim.gui.startup import application
app = application()
from robosim.gui.participant.window import ParticipantWindow
from robosim.study.sessions.admission import Arrival, admit
from tests.gui.test_study_windows import Sitting

with admit(Path(sys.argv[1]), Arrival("P01")) as session:
    Sitting(session).click_twice_in_a_trial()
    print("clicked", flush=True)
    time.sleep(60)
"""


class Sitting:
    """A participant's window, on a clock that the test turns."""

    def __init__(self, session):
        self.now = 0.0
        self.window = ParticipantWindow(session, lambda: self.now)
        self.window.show()

    @property
    def page(self):
        return self.window.centralWidget()

    def button(self, text):
        buttons = self.page.findChildren(QAbstractButton)
        return next(each for each in buttons if each.text() == text and each.isVisible())

    def press(self, *texts):
        for text in texts:
            self.button(text).click()

    def wait(self, seconds, step=0.125):
        for _ in range(round(seconds / step)):
            self.now += step
            self.page.pacer.beat()

    def click_twice_in_a_trial(self):
        self.press("I agree", "Continue", "Start")
        for label in ("Flip Blocks", "Request Help"):
            self.wait(1)
            click(self.button(label))

    def texts(self):
        """Every text property of every object in the window, shown or not."""
        self.window.grab()
        return [
            value
            for each in (self.window, *self.window.findChildren(QObject))
            for index in range(each.metaObject().propertyCount())
            if each.metaObject().property(index).typeName() == "QString"
            and (value := each.metaObject().property(index).read(each))
        ]


@pytest.fixture
def sit(qtbot):
    with ExitStack() as stack:

        def seated(folder, **arrival):
            stack.close()
            sitting = Sitting(stack.enter_context(admit(folder, Arrival("P01", **arrival))))
            stack.callback(sitting.window.close)
            return sitting

        yield seated


def stored(folder, table, *columns):
    rows = getattr(read_station(folder), table)
    return [tuple(row[column] for column in columns) for row in rows]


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
def test_no_text_names_the_condition(sit, tmp_path, monkeypatch, kind, advice):
    texts, draw = [], QPainter.drawText

    def draw_and_note(painter, *arguments):
        texts.extend(each for each in arguments if isinstance(each, str))
        draw(painter, *arguments)

    monkeypatch.setattr(QPainter, "drawText", draw_and_note)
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


@pytest.mark.parametrize("state", ["closed", "crashed"])
def test_a_broken_trial_keeps_its_clicks_and_is_not_repeated(
    sit, robosim, tmp_path, pytestconfig, state
):
    study = make_study(tmp_path)
    if state == "closed":
        sitting = sit(study)
        sitting.click_twice_in_a_trial()
        sitting.window.close()
    else:
        command = [sys.executable, "-c", KILLED_IN_MID_TRIAL, study]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as child:
            assert child.stdout.readline().strip() == b"clicked"
            child.kill()
    assert "Round 2 of 2" in sit(study, resume=True).texts()
    assert stored(study, "clicks", "generator") == [("flip-blocks",), ("request-help",)]
    assert stored(study, "trials", "state") == [(state,)]
    replayed = robosim("replay", study / "recordings" / "P01" / "trial-1.robosim", "--verify")
    assert "verified (2 s, 2 inputs)" in replayed.out


def test_the_main_window_leads_to_the_study_commands(window, qtbot, tmp_path):
    menu(window, "User study")
    dialog = window.findChild(StudyDialog)
    dialog.folder.setText(str(tmp_path / "study"))
    buttons = {each.text(): each for each in dialog.findChildren(QAbstractButton)}
    for text, said in (("New study", "Wrote"), ("Status", "0 of 12 slots")):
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


def test_the_keyboard_leads_through_the_screens_in_order(sit, qtbot, tmp_path):
    sitting = sit(make_study(tmp_path, time_limit=1))
    sitting.window.activateWindow()
    qtbot.waitUntil(sitting.window.isActiveWindow)

    def keys(*names):
        for name in names:
            QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{name}"))

    keys("Return")
    assert stored(tmp_path, "participants", "participant") == []
    keys("Tab", "Tab", "Return", "Return", "Return")
    sitting.wait(1)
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
