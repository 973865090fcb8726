import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from robosim.domains.table.rules.layout import TARGETS
from robosim.domains.table.scenarios.files import load_scenario
from tests.gui import acting
from tests.gui.acting import block, drag, menu

ANSWER = QMessageBox.StandardButton


@pytest.fixture
def window(open_window):
    return open_window("one-stray")


@pytest.fixture
def editor(window):
    acting.press(window, "Ctrl+E")
    return window.editor


def test_anomalies_show_while_a_block_is_dragged(editor):
    drag(editor.table, "blue circle", (0.05, 0.75), let_go=False)
    assert "out of reach" in block(editor.table, "blue circle").anomalies
    assert "out of reach" in editor.note.text()
    QTest.mouseRelease(editor.table, acting.LEFT)


def test_edits_are_undone_and_redone(editor):
    start = editor.scenario
    drag(editor.table, "blue circle", (0.2, 0.2))
    acting.flip(editor.table, "blue circle")
    edited = editor.scenario
    menu(editor, "Undo")
    assert not block(editor.table, "blue circle").flipped
    menu(editor, "Undo")
    assert editor.scenario == start and not editor.isWindowModified()
    menu(editor, "Redo")
    menu(editor, "Redo")
    assert editor.scenario == edited != start


def test_a_block_dropped_on_another_goes_back(editor):
    drag(editor.table, "blue circle", TARGETS["blue square"])
    assert "overlaps" in editor.note.text()
    assert block(editor.table, "blue circle").placed


def test_what_is_saved_opens_the_same_and_can_be_run(editor, window, tmp_path):
    drag(editor.table, "blue circle", (0.2, 0.2))
    acting.choose(editor.form.kind, "malicious")
    acting.click(editor.form.add)
    acting.click(editor.form.add)
    acting.retype(editor.form.rows[1].pace, "2")
    acting.click(editor.form.rows[0].remove)
    editor.form.name.selectAll()
    QTest.keyClicks(editor.form.name, '<b>"x"</b>')
    acting.will_pick_file(tmp_path / "mine")
    menu(editor, "Save")
    saved = load_scenario(tmp_path / "mine.toml")
    assert saved == editor.scenario and saved.name == '<b>"x"</b>'
    assert [(each.at, each.pace) for each in saved.bystander.changes] == [(60, 2)]
    menu(editor, "Run this")
    assert window.playback.story.scenario == saved
    menu(editor, "Place all")
    menu(editor, "Undo")
    acting.will_pick_file(tmp_path / "mine.toml")
    menu(editor, "Open")
    assert editor.scenario == saved and not editor.history.canRedo()


def test_closing_asks_before_losing_edits(editor, window):
    menu(editor, "Scatter")
    acting.will_answer(ANSWER.Cancel)
    assert not window.close() and editor.isVisible()
    acting.will_answer(ANSWER.Discard)
    assert window.close() and not editor.isVisible()
