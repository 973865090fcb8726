"""The real window, in every domain."""

from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from robosim.core.episode import UserMove
from robosim.domains import BUILT_IN
from robosim.gui.views.plain import PlainView, lines_of
from robosim.gui.widgets.shapes import picture_of
from robosim.recording.what_if import Ending
from tests.gui import acting
from tests.gui.acting import choose, click, let_pass, press

MANY = Path(__file__).with_name("many_arms.py")
FOR_THE_TABLE = """
import robosim

@robosim.checker("always", "It always holds", "flip-blocks")
def always(view):
    return 1.0
"""


def save(window, path):
    acting.will_pick_file(path)
    acting.menu(window, "Save recording")


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_domain_is_played_steered_branched_saved_and_reopened(window, name, tmp_path, robosim):
    choose(window.setup.domain, name)
    playback, panel, path = window.playback, window.panels.what_if, tmp_path / "a.robosim"
    assert playback.story.domain == name and not isinstance(window.view, PlainView)
    press(window, "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4")
    start = picture_of(window.view)
    press(window, ".")
    generator = playback.story.repertoire.names[-1]
    click(window.main_view.buttons.buttons[generator])
    press(window, ".")
    assert playback.story.turns[-1].generator == generator
    assert (picture_of(window.view) != start).any()
    assumptions = {
        each.assumption for each in playback.story.repertoire.checkers if not each.context
    }
    assert {meter.accessibleName() for _, meter in window.panels.checkers.meters} == assumptions
    click(panel.compare)
    promised = panel.options.topLevelItem(0).text(1)
    click(panel.play_on)
    let_pass(window, 10**6)
    assert promised in (playback.story.metric.show(playback.story.score), "unfinished")
    playback.seek(playback.story.end)
    headline, frame = window.view.moment.ending[0], window.view.moment.frame
    save(window, path)
    assert robosim("replay", path, "--verify").status == 0
    playback.unsaved.clear()
    choose(window.setup.domain, BUILT_IN[BUILT_IN.index(name) - 1])
    window.files.open_path(path)
    let_pass(window, 10**6)
    assert window.setup.domain.currentText() == name and "(recording)" in window.windowTitle()
    details = window.view.conclude(window.view.moment.frame, Ending.told(playback.story))[1:]
    assert window.view.moment.ending == (headline, *details)
    assert playback.domain.film or window.view.moment.frame == frame
    window.grab()


def test_only_the_table_offers_speech_the_editor_and_the_study(window):
    def offered():
        return (
            window.main_view.speech.isVisible(),
            window.edits.scenario.isEnabled(),
            window._study.isVisible(),
        )

    assert all(offered())
    choose(window.setup.domain, "pursuit")
    assert not any(offered())
    acting.menu(window, "How it works")
    assert "predator" in acting.dismiss_message(window)


def test_fields_come_from_the_domains_shortcuts(open_window):
    window = open_window(domain="pursuit")
    size = window.setup.shortcuts["size"].widget
    acting.retype(size, "7x5")
    choose(window.setup.shortcuts["team"].widget, "greedy")
    acting.retype(size, "2")
    assert "from 3 to 500" in acting.dismiss_message(window) and size.text() == "7x5"
    acting.menu(window, "New random")
    assert window.playback.story.scenario.labels() == {"size": "7x5", "team": "greedy"}


def test_pieces_glide_between_ticks(open_window):
    window, now = open_window(domain="pursuit"), [0.0]
    pacer, pictures = window.playback.pacer, []
    pacer._now = lambda: now[0]
    window.playback.play()
    for now[0] in (0.45, 0.55, 0.75):
        pacer.beat()
        pictures.append(picture_of(window.view).tobytes())
    assert window.playback.tick == 1 and len(set(pictures)) == 3


def test_a_scenario_file_finds_its_domain(window, tmp_path):
    path = tmp_path / "mine.toml"
    for text, name in (
        ('rules = "block-dilemma"', "games"),
        ("step_limit = 9", "pursuit"),
        ("seed = 3", "pursuit"),
    ):
        path.write_text(text)
        window.files.open_path(path)
        assert window.playback.story.domain == window.setup.domain.currentText() == name
    path.write_text('rules = "chess"')
    window.files.open_path(path)
    assert "block-dilemma" in acting.dismiss_message(window)


def test_plugins_follow_a_switch_only_where_they_fit(open_window, tmp_path):
    (own := tmp_path / "own.py").write_text(FOR_THE_TABLE)
    window = open_window(selector="solo", plugins=[own, MANY])
    choose(window.setup.domain, "many-arms")
    assert isinstance(window.view, PlainView)
    choose(window.setup.domain, "games")
    choose(window.setup.selector, "sometimes")
    assert window.playback.story.selector == "sometimes"
    assert list(window.playback.domain.plugin_files) == [str(MANY)]


def test_the_plot_shows_few_negative_predictions_for_many_generators(open_window):
    window = open_window(domain="many-arms", selector="sometimes", plugins=[MANY])
    let_pass(window, 8)
    plot = window.main_view.plot
    assert window.main_view.measure.text() == "A guess"
    assert plot.viewRange()[1][0] < -1400 and plot.curves.values.shape[1] == 15 + 2
    assert "−1400\u2003Arm 14" in plot.words_at(3) and "Arm 14" not in plot.words_at(4)
    window.grab()
    choose(window.setup.selector, "random")
    let_pass(window, 8)
    assert window.main_view.measure.text() == "Generators followed"
    window.grab()


def test_a_recording_plays_without_its_domain(open_window, tmp_path, robosim):
    maker = open_window(domain="many-arms", selector="sometimes", plugins=[MANY])
    click(maker.setup.seat)
    click(maker.view.buttons["right & back"])
    save(maker, path := tmp_path / "a.robosim")
    window = open_window()
    window.files.open_path(path)
    let_pass(window, 1)
    assert ("moves", "right & back") in lines_of(window.view.moment.frame)
    assert window.setup.domain.currentText() == "many-arms" and not window.setup.seat.isVisible()
    for act in (lambda: click(window.main_view.buttons.buttons["arm-0"]), window.setup.restart):
        act()
        assert "--plugin" in acting.dismiss_message(window)
    assert robosim("replay", path, "--gif", tmp_path / "a.gif").status == 0


@pytest.mark.parametrize("name", BUILT_IN[1:])
def test_a_gif_is_made_of_every_domain(open_window, name, tmp_path):
    window = open_window(domain=name)
    let_pass(window, 2)
    acting.will_export(tmp_path / "a.gif")
    acting.menu(window, "Export animation")
    with Image.open(tmp_path / "a.gif") as animation:
        assert animation.n_frames > 1


def pick(window, move):
    window.playback.pause()
    window.view.grab()
    QTest.mouseClick(window.view, acting.LEFT, pos=window.view.targets[move].center().toPoint())


def test_the_user_plays_the_partner_and_sees_no_decision_early(open_window, tmp_path, robosim):
    window = open_window("block-dilemma", domain="games", seat=1, rounds=2)
    playback, main, partner = window.playback, window.main_view, window.setup.shortcuts["partner"]
    press(window, "Ctrl+2", "Ctrl+4")
    click(window.setup.seat)
    assert (partner.widget.currentText(), partner.widget.isEnabled()) == ("you", False)
    let_pass(window, 5)
    assert playback.tick == 1 and len(window.view.moment.moves) == 8
    assert not any(each.lit or each.note for each in main.buttons.buttons.values())
    assert not len(main.plot.curves.values) and not window.panels.switches.count()
    assert (
        "no choice" in window.panels.what_if.heading.text()
        and "chose" not in main.why_heading.text()
    )
    picks = []
    while not playback.ended:
        picks.append(window.view.moment.moves[-1])
        pick(window, picks[-1])
        let_pass(window, 5)
    assert [b for each in window.view.moment.frame["latest"] for b in each[1]] == picks
    acting.will_answer(QMessageBox.StandardButton.Cancel)
    assert not window.close()
    save(window, tmp_path / "a.robosim")
    assert "6 inputs" in robosim("replay", tmp_path / "a.robosim", "--verify").out
    window.files.open_path(tmp_path / "a.robosim")
    let_pass(window, 1)
    assert partner.widget.currentText() == "you" and not window.setup.seat.isChecked()


def test_another_move_in_the_past_starts_a_branch(open_window):
    window = open_window(domain="games")
    playback = window.playback
    click(window.setup.seat)
    first, second = window.view.moment.moves
    for _ in range(3):
        QTest.keyClick(window.view, "q")
    playback.pause()
    playback.seek(1)
    pick(window, second)
    assert [each.input for each in playback.story.inputs] == [UserMove(first), UserMove(second)]
    assert playback.earlier[0].story.end == 3
    click(window.setup.seat)
    let_pass(window, 2)
    assert playback.tick == 4
    assert window.setup.shortcuts["partner"].widget.currentText() == playback.story.scenario.partner
