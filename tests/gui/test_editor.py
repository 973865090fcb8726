import re

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

import robosim
from robosim.domains.table.rules.goals import TARGETS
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


def test_an_edited_table_loses_a_bundled_title_but_keeps_the_users_own(editor):
    drag(editor.table, "blue circle", (0.2, 0.2))
    assert (editor.scenario.name, editor.scenario.description) == ("Edited table", "")
    acting.retype(editor.form.name, "Mine")
    acting.flip(editor.table, "blue circle")
    assert editor.scenario.name == "Mine"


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
    saved = robosim.load_scenario(tmp_path / "mine.toml")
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


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "fr_FR", "ar_EG"])
def test_number_fields_take_either_decimal_mark(open_window, request, locale):
    usual = QLocale()
    request.addfinalizer(lambda: QLocale.setDefault(usual))
    QLocale.setDefault(QLocale(locale))
    window = open_window("one-stray")
    acting.retype(window.setup.shortcuts["pace"].widget, "2,5")
    assert window.playback.story.scenario.bystander.pace == 2.5
    window.edit_scenario()
    editor, form = window.editor, window.editor.form
    acting.click(form.add)
    for field in (form.time_limit, form.pace, form.rows[0].at, form.rows[0].pace):
        for typed, value in (("3,5", 3.5), ("4.5", 4.5), ("1,200", 4.5), ("1.200", 4.5)):
            acting.retype(field, typed)
            assert field.value() == value
    for typed in ("3,0", "2,5"):
        acting.retype(form.max_moves, typed)
        assert editor.scenario.bystander.max_moves == 3
    assert "whole number" in editor.note.text()


def test_undo_while_typing_takes_back_the_typing(editor, qtbot):
    editor.activateWindow()
    acting.click(editor.form.add)
    field = editor.form.rows[0].at
    qtbot.waitUntil(field.isVisible)
    field.setFocus()
    qtbot.waitUntil(field.hasFocus)
    for left in ([30], []):
        field.selectAll()
        QTest.keyClicks(field, "45" if left else "")
        menu(editor, "Undo")
        assert [each.at for each in editor.scenario.bystander.changes] == left


BLOCKS = """
# The stray.
[[blocks]]
name = "Yellow Circle"  # Wedged.
x = 0.530
y = 0.255

# Far away.
[[blocks]]
name = "red square"
x = 0.1
y = 0.7
angle = 30
"""
PEOPLE = [
    "",
    'bystander = {kind = "Helpful"}  # Inline.\n',
    'bystander.kind = "helpful"  # Dotted.\n',
    'bystander.kind = "helpful"\nbystander.pace = 2  # Dotted twice.\n',
    "[bystander]\nchanges = [\n  {at = 5, pace = 2},\n  {at = 9, pace = 3},  # Later.\n]\n",
    "[bystander]\n# Once.\n[[bystander.changes]]\nat = 5\npace = 2\n",
    "[[bystander.changes]]\nat = 5\npace = 2\n# Later.\n[[bystander.changes]]\nat = 9\npace = 3\n",
]


@pytest.mark.parametrize("person", PEOPLE)
def test_saving_keeps_comments_and_layout(editor, tmp_path, person):
    path, text = tmp_path / "mine.toml", f"# Mine.\nTime-Limit   = 90  # Short.\n{person}{BLOCKS}"
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    typed = path.read_bytes()
    acting.will_pick_file(path)
    menu(editor, "Open")
    acting.retype(editor.form.time_limit, "80,5")
    acting.flip(editor.table, "yellow circle")
    menu(editor, "Save")
    flipped = b"0.255\r\nflipped = true"
    assert path.read_bytes() == typed.replace(b"90", b"80.5").replace(b"0.255", flipped)
    drag(editor.table, "blue circle", (0.2, 0.2))
    acting.click(editor.form.within_reach)
    acting.retype(editor.form.seed, "7")
    for _ in range(2):
        if editor.form.rows:
            acting.click(editor.form.rows[0].remove)
            menu(editor, "Save")
            assert robosim.load_scenario(path) == editor.scenario
        acting.click(editor.form.add)
        menu(editor, "Save")
        assert robosim.load_scenario(path) == editor.scenario
    for comment in re.findall("#.*", text):
        assert comment in path.read_text(encoding="utf-8") or "Later" in comment
