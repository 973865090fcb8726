from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.acting import LEFT, click, let_pass


def test_the_user_hunts_with_the_arrow_keys_and_the_mouse(open_window):
    window = open_window("temptation", domain="stag-hunt")
    view = window.view
    click(window.setup.seat)

    def reached():
        let_pass(window, 1)
        view.grab()
        return view.moment.frame["cells"][3]

    assert reached() == [8, 9]
    QTest.keyClick(view, Qt.Key.Key_Down)
    assert reached() == [8, 10]
    QTest.mouseClick(view, LEFT, pos=view.targets["down"].center().toPoint())
    assert reached() == [8, 0]
    QTest.keyClick(view, Qt.Key.Key_Return)
    assert reached() == [8, 0]
    assert view.moment.tick == 3
