"""Questionnaires, pictures and words in the participant's window."""

import ast
import tomllib
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from robosim.gui.participant.pictures import PictureView
from robosim.gui.views.table.artwork import UNDERSIDE
from robosim.gui.widgets.shapes import picture_of
from tests.gui.acting import LEFT, click
from tests.gui.sitting import stored
from tests.study.studies import TEXTS, study_of

ROOT = Path(__file__).parents[2]
QUESTIONS = """
questions = [
    {when = "before", name = "mood", text = "Mood?", ends = ["Low", "High"], required = true},
    {when = "before", name = "hand", text = "Hand?", options = ["Left & <b>", "Right"]},
    {when = "before", name = "pets", text = "Pets?", options = ["cat", "dog"], kind = "multiple"},
    {when = "before", name = "height", text = "Metres?", min = 1, max = 3},
    {when = "before", name = "notes", text = "Notes?"},
]
"""
ANSWERS = {"mood": "3", "hand": "Right", "pets": '["cat", "dog"]', "height": "1.8", "notes": "ok"}


@pytest.fixture
def asked(sit, tmp_path):
    sitting = sit(study_of(tmp_path, "matrix", QUESTIONS))
    sitting.press("I agree")
    QApplication.processEvents()
    return sitting


def answers(folder):
    return dict(stored(folder, "answers", "question", "answer"))


def test_every_kind_is_answered_by_mouse_and_comes_back_after_a_break(asked, sit, tmp_path):
    mood, hand, pets, height, notes = asked.page.cards
    for card, options in ((mood, "5 3"), (hand, "Right"), (pets, "dog cat")):
        for option in options.split():
            button = card.options[option]
            QTest.mouseClick(button, LEFT, pos=button.rect().bottomRight() - QPoint(3, 3))
    QTest.mouseDClick(mood.options["3"], LEFT)
    QTest.mouseRelease(mood.options["3"], LEFT)
    QTest.keyClicks(height.field, "1,8")
    QTest.keyClicks(notes.field, "ok")
    assert answers(tmp_path) == ANSWERS
    cards = sit(tmp_path, resume=True).page.cards
    ticked = [name for card in cards for name, each in card.options.items() if each.isChecked()]
    assert (ticked, cards[3].field.text()) == (["3", "Right", "cat", "dog"], "1.8")
    click(cards[1].options["Right"])
    assert "hand" not in answers(tmp_path)


def test_every_kind_is_answered_by_keyboard(asked, tmp_path):
    asked.keys("Tab", "3", "Tab", "Down", "Return", "Return", "Space", "Down", "Space", "Tab")
    asked.keys("1", "Period", "8", "Return", "O", "K", "Tab", "Return")
    assert (answers(tmp_path), "What to do" in asked.texts()) == (ANSWERS, True)


def test_a_missing_or_impossible_answer_stops_the_page_and_says_why(asked, tmp_path):
    mood, _, _, height, _ = asked.page.cards
    QTest.keyClicks(height.field, "180")
    asked.press("Continue")
    said = {"Please answer this question.", "Please give a number from 1 to 3."}
    assert said <= set(asked.texts()) and answers(tmp_path) == {}
    click(mood.options["1"])
    height.field.clear()
    asked.press("Continue")
    assert "What to do" in asked.texts()


def test_right_to_left_mirrors_a_scale_with_its_ends(sit, tmp_path):
    sitting = sit(study_of(tmp_path, "matrix", "right_to_left = true\n" + QUESTIONS))
    sitting.press("I agree")
    sitting.window.grab()
    mood = sitting.page.cards[0]
    low = next(e for e in mood.children() if e.property("text") == "Low")
    assert min(mood.options["1"].x(), low.geometry().center().x()) > mood.width() / 2


def test_instructions_show_stock_pictures_and_the_researchers_own(sit, tmp_path):
    Image.new("RGB", (3000, 1500), "#00ff00").save(tmp_path / "my room.png")
    text = r"See:\n![Grey](face-down)\n![Near](crowded)\nAnd:\n![Room](my room.png)"
    sitting = sit(study_of(tmp_path, "matrix", texts=TEXTS.replace("Click.", text)))
    sitting.press("I agree")
    assert {"See:", "Grey", "Near", "And:", "Room"} <= set(sitting.texts())
    views = sitting.page.findChildren(PictureView)
    shares = [
        [(picture_of(view) == tuple(bytes.fromhex(colour))).all(axis=2).mean() for view in views]
        for colour in (UNDERSIDE[1:], "00ff00")
    ]
    assert [[each > 0.02 for each in row] for row in shares] == [[1, 0, 0], [0, 0, 1]]
    assert sitting.page.scroll_area.horizontalScrollBar().maximum() == 0


def test_every_text_that_can_be_replaced_is_offered_to_researchers():
    listed = tomllib.loads((ROOT / "assets/study/words.toml").read_text(encoding="utf-8"))
    sources = (each.read_text(encoding="utf-8") for each in (ROOT / "robosim/gui").rglob("*.py"))
    used = {
        node.args[0].value
        for source in sources
        if "import tr" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr"
        if isinstance(node.args[0], ast.Constant)
    }
    assert len(used) > 80
    assert used - {each for part in listed.values() for each in part} == set()
