import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import robosim as api
from robosim.gui.shell.batch_picker import BatchPicker
from robosim.gui.shell.options import OptionsDialog
from tests.gui import acting
from tests.gui.acting import click, let_pass, menu, press

FIXTURES = Path(__file__).parents[1] / "fixtures"
UNGUARDED = "alegaatr:has-work=off:stalled=off"


def captions(window):
    return [each.text() for each in window.stage.captions]


def edit_menu(window, text):
    window.edits.aboutToShow.emit()
    next(e for e in window.edits.actions() if e.text().replace("&", "").startswith(text)).trigger()


def against(window, name):
    window.compare.selectors.aboutToShow.emit()
    next(each for each in window.compare.selectors.actions() if each.text() == name).trigger()


def test_two_selectors_share_a_clock_that_outlasts_the_first_run(open_window):
    window = open_window("one-stray", "solo", time_limit=20)
    playback, stage = window.playback, window.stage
    against(window, "random")
    let_pass(window, 2)
    assert stage.left.view.moment.tick == stage.right.view.moment.tick == 120
    let_pass(window, 30)
    alone = [api.run("one-stray", selector=e, time_limit=20) for e in ("solo", "random")]
    ends = [each.episode.tick for each in alone]
    assert [stage.left.view.moment.tick, stage.right.view.moment.tick] == ends
    assert playback.now == ends[1] > ends[0] and playback.nothing_follows()
    QApplication.processEvents()
    timeline = window.transport.timeline
    QTest.mouseClick(timeline, acting.LEFT, pos=QPoint(timeline.width() - 30, 10))
    assert stage.left.view.moment.ending and ends[0] < stage.right.view.moment.tick < ends[1]
    click(window.compare.buttons[1])
    assert stage.right is None and playback.now == ends[0]


def test_the_rival_meets_changes_of_bystander_and_follows_to_a_new_world(window):
    playback = window.playback
    menu(window, "With and without its guards")
    assert captions(window) == ["AlegAATr", "AlegAATr without its guards"]
    let_pass(window, 2)
    acting.choose(window.setup.shortcuts["bystander"].widget, "helpful")
    let_pass(window, 2)
    assert playback.rival.story.readings[-1].status["bystander"] == "helpful"
    playback.seek(60)
    press(window, "1")
    let_pass(window, 3)
    assert playback.rival.story.readings[-1].status["bystander"] == "unresponsive"
    playback.unsaved.clear()
    acting.retype(window.setup.seed, "77")
    assert (playback.rival.story.scenario.seed, playback.rival.story.selector) == (77, UNGUARDED)
    acting.choose(window.setup.domain, "games")
    assert playback.rival is None and not window.main_view.stacked


def test_the_user_races_the_selector_and_a_branch_its_earlier_run(open_window):
    window = open_window(domain="games")
    playback = window.playback
    menu(window, "You against the selector")
    press(window, "3")
    let_pass(window, 4)
    assert captions(window) == ["Operator", "AlegAATr"]
    assert not any(turn.by_operator for turn in playback.rival.story.turns)
    first = playback.story
    playback.seek(2)
    press(window, "1")
    menu(window, "With the earlier run")
    let_pass(window, 1)
    assert playback.rival.story is first and captions(window)[1] == "Earlier run: Operator"
    playback.unsaved.clear()
    press(window, "Ctrl+B")
    assert playback.story is first and window.stage.right is None


def test_a_recording_of_another_world_is_not_put_beside_the_run(open_window, robosim, tmp_path):
    window = open_window(domain="games", seed=1)
    for seed in (2, 1):
        path = tmp_path / f"{seed}.robosim"
        robosim("games", "run", "--seed", seed, "--selector", "bully", "--record", path)
        acting.will_pick_file(path)
        menu(window, "With a recording")
    assert "seed 2" in acting.dismiss_message(window)
    assert window.playback.rival.story.scenario.seed == 1


def test_options_are_set_in_the_window(open_window):
    window = open_window(selector="alegaatr-explore", bystander="tiring")
    edit_menu(window, "Without its guards")
    assert window.playback.story.selector == "alegaatr-explore:has-work=off:stalled=off"
    edit_menu(window, "Selector options")
    form = window.findChild(OptionsDialog)
    acting.retype(form.fields["decay"], "7")
    assert form.isVisible() and "decay" in form.refusal.text()
    form.fields["stalled"].click()
    acting.retype(form.fields["decay"], "0,5")
    assert window.playback.story.selector == "alegaatr-explore:decay=0.5:has-work=off"
    edit_menu(window, "Bystander options")
    (form,) = (each for each in window.findChildren(OptionsDialog) if each.isVisible())
    name, field = next(iter(form.fields.items()))
    acting.retype(field, "1")
    assert window.playback.story.scenario.bystander.kind == f"tiring:{name.replace('_', '-')}=1"


def open_batch(window, folder):
    window.files.open_path(folder)
    return [each for each in window.findChildren(BatchPicker) if each.isVisible()][-1]


def test_two_episodes_of_a_batch_are_watched_side_by_side(open_window, tmp_path):
    options = {"worlds": 2, "vary": {"size": [5, 6]}, "set": {"team": "greedy"}}
    rows = api.compare(["greedy", "min-sum"], domain="pursuit", out=tmp_path, jobs=1, **options)
    window = open_window(domain="games")
    picker = open_batch(window, tmp_path)
    picker.search.setText("6x6")
    picker.table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    for row, keys in enumerate(
        (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier)
    ):
        cell = picker.table.visualRect(picker.table.model().index(row, 0)).center()
        QTest.mouseClick(picker.table.viewport(), acting.LEFT, keys, cell)
    click(picker.watch)
    stories = window.playback.story, window.playback.rival.story
    wanted = rows[(rows["size"] == "6x6") & (rows["seed"] == rows["seed"].max())]
    assert [(e.selector, e.score) for e in stories] == list(
        zip(wanted.selector, wanted.score, strict=True)
    )
    assert not picker.isVisible()
    menu(window, "Another episode")
    assert picker.isVisible() and picker.search.text() == "6x6"


@pytest.mark.parametrize(("prefix", "seed"), [("", 0), ("games-", 10**6), ("pursuit-", 10**10)])
def test_a_batch_of_version_1_is_watched(open_window, tmp_path, prefix, seed):
    shutil.copy(FIXTURES / f"{prefix}results-v1.sqlite", tmp_path / "results.sqlite")
    window = open_window(domain="games")
    picker = open_batch(window, tmp_path)
    click(picker.watch)
    story = window.playback.story
    assert (story.domain, story.scenario.seed) == (prefix[:-1] or "table", seed) and story.over
    stored = {"": 102.95, "games-": 48, "pursuit-": 17}[prefix]
    assert ("not quite" in picker.note.text()) == (abs(story.score - stored) > 0.05)


def test_a_plug_in_that_a_batch_names_is_not_run(open_window, tmp_path):
    plugin, trace = tmp_path / "mine.py", tmp_path / "ran"
    plugin.write_text(f"open({str(trace)!r}, 'w').close()")
    shutil.copy(FIXTURES / "results-v1.sqlite", tmp_path / "results.sqlite")
    with closing(sqlite3.connect(tmp_path / "results.sqlite")) as store, store:
        named = json.dumps({str(plugin): "0"})
        store.execute(
            "UPDATE batch SET settings = json_set(settings, '$.plug-ins', json(?))", [named]
        )
        store.execute("UPDATE episodes SET trial = replace(trial, 'alegaatr', 'mine')")
    picker = open_batch(open_window(domain="games"), tmp_path)
    click(picker.watch)
    assert "mine.py" in picker.note.text() and "--plugin" in picker.note.text()
    assert not trace.exists()
