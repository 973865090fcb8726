import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import robosim
from robosim.gui.widgets.shapes import picture_of
from tests.gui import acting
from tests.gui.acting import drag, menu


@pytest.fixture
def editor(open_window):
    window = open_window("one-stray")
    acting.press(window, "Ctrl+E")
    return window.editor


def targets(editor):
    return editor.scenario.build_task().targets


def test_targets_are_dragged_added_and_removed_and_then_saved(editor, tmp_path):
    drag(editor.table, (0.74, 0.495), (0.95, 0.3))
    assert targets(editor)["yellow circle"] == pytest.approx((0.95, 0.3), abs=0.006)
    menu(editor, "Move targets")
    drag(editor.table, (0.6, 0.375), (0.48, 0.375))
    assert "overlap" in editor.note.text() and targets(editor)["blue triangle"] == (0.6, 0.375)
    drag(editor.table, (0.6, 0.375), (-0.1, 0.3))
    assert "blue triangle" not in targets(editor)
    menu(editor, "Add a target")
    menu(editor, "Add a target")
    assert len(targets(editor)) == 10 and editor.table.task.width == 1.2
    QTest.keyClick(editor.table, Qt.Key.Key_Delete)
    assert set(targets(editor)) == set(robosim.TARGETS)
    acting.will_pick_file(tmp_path / "mine")
    menu(editor, "Save")
    assert robosim.load_scenario(tmp_path / "mine.toml") == editor.scenario
    assert robosim.run(tmp_path / "mine.toml").episode.completed


def test_the_form_sets_the_task_and_perception(editor):
    fields = editor.form.task
    acting.retype(fields.blocks, "16")
    acting.choose(fields.goal, "ring")
    acting.retype(fields.amounts["noise"], "10")
    assert len(editor.table.blocks()) == 16 and editor.table.task.depth > 1
    assert editor.scenario.perception.noise == 0.01 and editor.scenario.time_limit > 600
    acting.retype(fields.amounts["reach"], "0.5")
    assert "out of the robot's reach" in editor.note.text() and editor.scenario.task.reach is None


def test_the_belief_is_drawn_over_the_table_until_it_is_switched_off(open_window):
    view = open_window("poor-eyesight").view
    shown = picture_of(view)[60:]
    acting.click(view.belief)
    assert np.any(shown != picture_of(view)[60:])
    view.show_frame(robosim.start().episode.frame())
    assert not view.belief.isVisible()
