"""A participant's window, on a clock that the test turns."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from robosim.gui.participant.trials.bystander import BystanderPage
from robosim.gui.participant.trials.operator import OperatorPage
from robosim.gui.participant.window import ParticipantWindow
from robosim.study.data.records import read_station
from tests.gui.acting import LEFT, click, flip


def stored(folder, table, *columns):
    rows = getattr(read_station(folder), table)
    return [tuple(row[column] for column in columns) for row in rows]


class Sitting:
    def __init__(self, session):
        self.now = 0.0
        self.window = ParticipantWindow(session, lambda: self.now)
        self.window.show()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)

    @property
    def page(self):
        return self.window.centralWidget()

    def button(self, text):
        buttons = self.page.findChildren(QAbstractButton)
        return next(each for each in buttons if each.text() == text and each.isVisible())

    def press(self, *texts):
        for text in texts:
            self.now += 1
            self.button(text).click()

    def keys(self, *names):
        for name in names:
            QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{name}"))

    def wait(self, seconds, step=0.125):
        for _ in range(round(seconds / step)):
            self.now += step
            if self.page.pacer.running:
                self.page.pacer.beat()

    def wait_for_turn(self):
        while self.page.pacer.running:
            self.wait(0.5, step=0.5)
        self.page.view.grab()  # The places to click are known once they are drawn.

    def click_twice_in_a_trial(self):
        self.press("I agree", "Continue", "Start")
        for label in ("Flip Blocks", "Request Help"):
            self.wait(1)
            click(self.button(label))

    def act(self):
        """One input with the mouse, whatever the role, unless the trial is over."""
        page = self.page
        if isinstance(page, OperatorPage | BystanderPage):
            self.wait(1, step=0.25)
        if isinstance(page, OperatorPage):
            click(page.buttons.buttons["request-setup"])
        elif isinstance(page, BystanderPage):
            click(page.side.buttons[0])
            flip(page.table, page.table.blocks()[0].name)
        else:
            self.wait_for_turn()
            for box in list(page.view.targets.values())[:1]:
                QTest.mouseClick(page.view, LEFT, pos=box.center().toPoint())

    def texts(self):
        """Every text property of every object in the window, shown or not."""
        self.window.grab()
        return [
            value
            for each in (self.window, *self.window.findChildren(QObject))
            for name in _TEXT_PROPERTIES
            if isinstance(value := each.property(name), str) and value
        ]


_TEXT_PROPERTIES = (
    *("text", "windowTitle", "toolTip", "statusTip", "whatsThis", "placeholderText"),
    *("accessibleName", "accessibleDescription"),
)
