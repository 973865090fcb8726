"""What a user does, through real events."""

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QMessageBox

from robosim.domains import find_domain

TABLE = find_domain("table")
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def let_pass(window, units):
    window.playback.pause()
    window.playback.pacer.due.emit(round(units * window.playback.story.clock.ticks))


def press(window, *keys):
    for key in keys:
        QTest.keySequence(window, QKeySequence(key))


def click(widget):
    QTest.mouseClick(widget, LEFT)


def choose(field, text):
    """With the keyboard, in the open list."""
    field.showPopup()
    field.view().setCurrentIndex(field.model().index(field.findText(text), 0))
    QTest.keyClick(field.view(), Qt.Key.Key_Return)


def retype(line, text):
    line.selectAll()
    QTest.keyClicks(line, text)
    QTest.keyClick(line, Qt.Key.Key_Return)


def menu(window, text):
    actions = (action for each in window.findChildren(QMenu) for action in each.actions())
    next(each for each in actions if each.text().replace("&", "").startswith(text)).trigger()


def block(table, name):
    return next(each for each in table.blocks() if each.name == name)


def pixel(table, where):
    x, y = block(table, where)[1:3] if isinstance(where, str) else where
    return table.to_pixels().map(QPointF(x, y)).toPoint()


def drag(table, name, to, let_go=True):
    start, end = pixel(table, name), pixel(table, to)
    QTest.mousePress(table, LEFT, pos=start)
    QTest.mouseMove(table, (start + end) / 2)
    QTest.mouseMove(table, end)
    if let_go:
        QTest.mouseRelease(table, LEFT, pos=end)


def flip(table, name):
    QTest.mouseClick(table, RIGHT, pos=pixel(table, name))


def will_pick_file(path):
    def answer():
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    QTimer.singleShot(0, answer)


def will_export(path, **typed):
    """Fill in the form for a picture's size and time, and then pick the file."""

    def answer():
        dialog = QApplication.activeModalWidget()
        for name, text in typed.items():
            field = getattr(dialog, name)
            (field if isinstance(field, QLineEdit) else field.lineEdit()).setText(text)
        dialog.accept()
        will_pick_file(path)

    QTimer.singleShot(0, answer)


def will_answer(button):
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().button(button).click())


def dismiss_message(window):
    (box,) = (each for each in window.findChildren(QMessageBox) if each.isVisible())
    text = box.text()
    box.accept()
    return text
