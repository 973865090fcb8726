"""The window of each role, and what it promises in all of them."""

import math
import re
import subprocess
import sys
import tomllib

import pytest
import tomlkit
from PySide6.QtTest import QTest

from robosim.domains.table.robot.speech import LINES
from robosim.study.design.plan import StudyPlan
from tests.gui.acting import LEFT, block, click, drag, flip, pixel
from tests.gui.sitting import stored
from tests.study.studies import ROLES, study_of, traces_of

KILLED_IN_MID_TRIAL = """
import sys, time
from contextlib import ExitStack
from pathlib import Path
from robosim.gui.startup import application
app = application()
from robosim.study.sessions.admission import Arrival, admit
from tests.gui.sitting import Sitting

with ExitStack() as stack:
    sittings = []
    for folder in sys.argv[1:]:
        sitting = Sitting(stack.enter_context(admit(Path(folder), Arrival("P01"))))
        sittings.append(sitting)
        sitting.press("I agree", "Continue", "Start")
        sitting.act()
        sitting.act()
        sitting.page.pacer.stop()
    print("acted", flush=True)
    time.sleep(60)
"""
ASKING = """
import robosim

class Asking(robosim.Selector):
    name = "asking"
    def choose(self, situation):
        return "request-setup"
"""
GUESSING = """
import robosim

class Guessing(robosim.Environment):
    limit, said = 2, None
    def view(self, seat):
        return {"said": self.said or ""}
    frame = lambda self: self.view(0)
    def user_moves(self):
        return ("heads", "tails")
    def user_move(self, move):
        self.said = move
    def step(self, generators):
        return [float(self.said == "tails")]

@robosim.checker("sure", "It is sure")
def sure(view):
    return 1.0

catalog = robosim.Catalog([robosim.Generator("wait", "Wait", [sure])])
DOMAIN = robosim.Domain(
    "guess", "A guess.", robosim.BaseScenario, Guessing, catalog, user_role="Guess"
)
"""
SECRETS = "alegaatr|agent|ask-first|greedy|planner|self|helpful|memory|intends|least|best|lesson|ε"
CHINESE = 'title = "研究"\nconsent = "同意吗"\ninstructions = "请点击"\ndebrief = "结束"\n'


def play_to_the_end(sitting):
    """Gives the window's texts along the way."""
    texts = []
    while sitting.page.trial.running or sitting.page.pacer.running:
        sitting.act()
        texts += sitting.texts()
    return texts


@pytest.mark.parametrize("role", ROLES)
def test_a_whole_session_shows_no_english_and_verifies(sit, robosim, drawn, tmp_path, role):
    study = study_of(tmp_path, role, '[[questions]]\nstock = "workload"\n', CHINESE)
    stock = tomllib.loads(robosim("study", "words", study).out)["words"]
    chinese = {each: "字" + "".join(re.findall(r"\{\w+\}", each)) for each in stock}
    with (study / "protocol.toml").open("a", encoding="utf-8") as protocol:
        protocol.write(tomlkit.dumps({"words": chinese | {"I agree": "同意"}}))
    sitting, texts = sit(study), drawn
    assert traces_of("P01", study) == []
    for button in ("同意", "字", "字"):
        texts += sitting.texts()
        sitting.press(button)
    texts += play_to_the_end(sitting)
    for _ in range(2):
        sitting.press("字")
        texts += sitting.texts()
    assert "结束" in texts
    assert {
        each for each in texts if re.search("[A-Za-z]", re.sub("</?(qt|br)>", "", each))
    } == set()
    assert stored(study, "clicks", "tick") or stored(study, "moves", "tick")
    for recording in study.glob("recordings/P01/*"):
        assert "verified" in robosim("replay", recording, "--verify").out


@pytest.mark.parametrize("role", list(ROLES)[1:])
def test_nothing_tells_who_plays_or_what_is_best(sit, drawn, tmp_path, role):
    sitting = sit(study_of(tmp_path, role))
    sitting.press("I agree", "Continue", "Start")
    texts = play_to_the_end(sitting) + drawn
    assert {"Time is up", "The game is over"} & set(drawn)
    assert {each for each in texts if re.search(SECRETS, each.lower())} == set()


def test_sigkill_loses_no_input_and_withdrawal_leaves_no_trace(
    sit, robosim, tmp_path, pytestconfig
):
    studies = [study_of(tmp_path / role, role) for role in ROLES]
    command = [sys.executable, "-c", KILLED_IN_MID_TRIAL, *studies]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as child:
        assert child.stdout.readline().strip() == b"acted"
        child.kill()
    for study in studies:
        assert stored(study, "trials", "state") == [("crashed",)]
        assert len(stored(study, "side_answers", "tick")) == (study.name == "bystander")
        replayed = robosim("replay", study / "recordings" / "P01" / "trial-1.robosim", "--verify")
        inputs = 3 if study.name == "operator" else 2  # Advice starts by taking the controls.
        assert re.search(rf"verified \(.*, {inputs} inputs\)", replayed.out)
        if 'role = "partner"' in ROLES[study.name]:  # The last move was played, not only noted.
            assert stored(study, "trials", "tick")[0] > stored(study, "moves", "tick")[-1]
        assert robosim("study", "withdraw", study, "--participant", "P01", "--yes").status == 0
        assert traces_of("P01", study) == []


@pytest.fixture
def at_the_table(sit, tmp_path):
    """The robot only asks. One block is face down and two are off their outlines."""
    (tmp_path / "world.toml").write_text(
        '[[blocks]]\nname = "red square"\nx = 0.2\ny = 0.2\n'
        '[[blocks]]\nname = "blue circle"\nx = 1.0\ny = 0.3\nflipped = true\n'
        '[[blocks]]\nname = "yellow square"\nx = 0.25\ny = 0.6\n'
    )
    keys = 'role = "bystander"\nworlds = ["world.toml"]\nselector = "asking"\n'
    (plugin := tmp_path / "asking.py").write_text(ASKING)
    sitting = sit(study_of(tmp_path, keys + "side_task = true\nset.bystander.pace = 2"), [plugin])
    sitting.press("I agree", "Continue", "Start")
    return sitting


def test_a_bystander_sets_the_table_by_mouse_at_the_hands_pace(at_the_table):
    sitting, table = at_the_table, at_the_table.page.table
    x, y = table.task.targets["red square"]
    drag(table, "red square", (x + 0.02, y))
    QTest.mouseClick(table, LEFT, pos=pixel(table, "blue circle"))
    QTest.mouseDClick(table, LEFT, pos=pixel(table, "blue circle"))
    flip(table, "yellow square")  # A third move would take the second's place, so it is refused.
    sitting.wait(1)
    assert not block(table, "red square").placed
    assert sitting.page.speech.text().startswith("“")
    sitting.wait(4.5)
    assert block(table, "red square").placed
    assert not any(each.flipped for each in table.blocks())
    for name in ("blue circle", "yellow square"):
        drag(table, name, table.task.targets[name])
    sitting.wait(5.5)
    assert table.moment.ending[0] == "The table is set"


def test_a_bystander_sets_the_table_by_keyboard_alone(at_the_table):
    sitting, table = at_the_table, at_the_table.page.table
    sitting.keys("Tab", "Return", "Up", "Escape", "Return", "Up", "Up", "Return")
    sitting.wait(3)
    assert math.dist(block(table, "red square")[1:3], (0.2, 0.24)) < 1e-6
    sitting.keys("Return", "Tab", "Return")
    sitting.wait(5.5)
    assert block(table, "red square").placed
    while table.chosen != "blue circle":
        sitting.keys("Right")
    sitting.keys("Return", "Tab")
    assert table.aim != table.task.targets["blue circle"]  # That would tell what it is.
    sitting.keys("Escape", "Space")
    sitting.wait(3)
    while table.chosen != "yellow square":
        sitting.keys("Backtab")
    sitting.keys("Return", "Tab", "Return")
    while table.chosen != "blue circle":
        sitting.keys("Tab")
    sitting.keys("Return", "Tab", "Return")
    sitting.wait(5.5)
    assert table.moment.ending[0] == "The table is set"


def test_sums_score_and_wait_while_the_hand_is_busy(at_the_table, tmp_path):
    sitting, side = at_the_table, at_the_table.page.side

    def place_of_answer():
        right = sum(map(int, side.problem.text().split("+")))
        return [each.text() for each in side.buttons].index(str(right))

    for _ in range(2):
        sitting.keys(str(place_of_answer() + 1))
    click(side.buttons[place_of_answer() - 1])
    flip(sitting.page.table, "red square")
    sitting.keys("1")
    assert {"Points: 1", "Your hand is at the table."} <= set(sitting.texts())
    sitting.window.close()
    assert stored(tmp_path, "side_answers", "correct") == [(1,), (1,), (0,)]
    assert stored(tmp_path, "trials", "outcome")[0][0]["side_score"] == 1


@pytest.mark.parametrize("role", list(ROLES)[2:])
def test_a_partner_plays_by_arrows_and_enter_and_is_told_their_earnings(sit, tmp_path, role):
    sitting = sit(study_of(tmp_path, role))
    sitting.keys("Tab", "Tab", "Return", "Return", "Return")
    sitting.wait_for_turn()
    for _ in range(6):
        if sitting.page.trial.running:
            sitting.keys("Down", "Right", "Return", "Return")  # One move: then it is being shown.
            sitting.wait_for_turn()
    ((outcome,),) = stored(tmp_path, "trials", "outcome")
    earned = f"{outcome['participant_reward']:g}".replace("-", "−")
    assert sitting.page.view.moment.ending[1] == f"You earned {earned} in all."
    ticks = stored(tmp_path, "moves", "tick")
    assert len(set(ticks)) == len(ticks) >= 3


def test_a_block_keeps_its_letter_as_others_are_picked(sit, tmp_path):
    sitting = sit(study_of(tmp_path, "blocks"))
    sitting.press("I agree", "Continue", "Start")
    for letter in "OOI":  # The second finds its block gone.
        sitting.wait_for_turn()
        sitting.keys(letter)
    picked = [move["move"] for (move,) in stored(tmp_path, "moves", "input")]
    assert picked == ["purple circle", "blue circle"]


def test_a_group_reads_its_own_instructions_and_a_trial_announces_its_own(sit, tmp_path):
    tables = (
        '[[factors]]\nname = "hint"\nbetween = true\n'
        'levels = [{name = "a", instructions = "Dare."}, {name = "b", instructions = "Share."}]\n'
        '[[conditions]]\nselector = "bbl"\ninstructions = "Now this."\n'
    )
    study = study_of(tmp_path, "matrix", tables)
    own = {"a": "Dare.", "b": "Share."}[StudyPlan(study).protocol.group(1)["hint"]]
    sitting = sit(study)
    sitting.press("I agree")
    assert f"Click.\n\n{own}" in sitting.texts()
    sitting.press("Continue")
    assert {"Game 1 of 1", "Now this."} <= set(sitting.texts())
    sitting.press("Continue", "Start")
    assert sitting.page.trial.recorder.story.selector == "bbl"


def test_a_plug_ins_domain_seats_a_partner_with_buttons_in_the_protocols_words(sit, tmp_path):
    (plugin := tmp_path / "guess.py").write_text(GUESSING)
    keys = 'role = "partner"\ndomain = "guess"\nselector = "random"\nwords = {tails = "Zahl"}'
    sitting = sit(study_of(tmp_path, keys), [plugin])
    sitting.press("I agree", "Continue", "Start")
    sitting.wait_for_turn()
    sitting.press("Zahl (W)")
    sitting.wait_for_turn()
    sitting.keys("Tab", "Return")
    sitting.wait_for_turn()
    assert sitting.page.view.moment.ending[1] == "You earned 2 in all."


def test_the_robot_does_not_scold_for_turning_up_a_crowded_block(at_the_table):
    sitting, table = at_the_table, at_the_table.page.table
    drag(table, "red square", (0.93, 0.3))
    sitting.wait(13, step=0.5)
    flip(table, "blue circle")
    sitting.wait(3, step=0.5)
    assert "ungrippable" in block(table, "blue circle").anomalies
    assert sitting.page.speech.text().strip("“”") in LINES["setup"]["helping"]
