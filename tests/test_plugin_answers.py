"""Whatever a plug-in returns gives either sound output or a message naming its line."""

import json

import pytest

import robosim as api

PLUGIN = """\
import numpy as np
import robosim
from robosim import Carry, Choice, Forecast, HandMove, Push

class Mine(robosim.Selector):
    name = "mine"

    def choose(self, situation):
        def every(value, measure="Work", **more):
            return Forecast(dict.fromkeys(self.setup.repertoire.names, value), measure, **more)

        return {choice}

class Odd(robosim.Bystander):
    name = "odd"

    def next_move(self, scene):
        return {move}

@robosim.checker("Sure", "All is well")
def sure(robot):
    return {veracity}

class Nudge(robosim.ArmGenerator):
    name = "nudge"
    checkers = [sure]

    def plan(self, table, gripper):
        return {plan}
"""
SOUND = {"choice": "'nudge'", "move": "None", "veracity": "1", "plan": "None"}


@pytest.fixture
def run(robosim, tmp_path):
    def call(**answers):
        (tmp_path / "mine.py").write_text(PLUGIN.format(**SOUND | answers))
        options = ("--plugin", tmp_path / "mine.py", "--selector", "mine", "--bystander", "odd")
        return robosim("run", *options, "--time-limit", 12, "--json", "--record", tmp_path / "a")

    return call


@pytest.mark.parametrize(
    ("part", "answer"),
    [
        ("choice", "Choice('nudge', every('high'))"),
        ("choice", "Choice('nudge', every('1.5'))"),
        ("choice", "Choice('nudge', every(np.nan))"),
        ("choice", "Choice('nudge', every(np.inf))"),
        ("choice", "Choice('nudge', every(None))"),
        ("choice", "Choice('nudge', every(10**400))"),
        ("choice", "Choice('nudge', every(1, measure=3))"),
        ("choice", "Choice('nudge', every(1, minimise='no'))"),
        ("choice", "Choice('nudge', every(1, time_left=(1, np.nan, 3)))"),
        ("choice", "Choice('nudge', every(1, support={'nudge': 'many'}))"),
        ("choice", "Choice('nudge', Forecast({'nudge': 1}, 'Work'))"),
        ("choice", "Choice('nudge', {'nudge': 1})"),
        ("choice", "Choice('nudge', reason=5)"),
        ("choice", "Choice('nudge', reason='\\ud800')"),
        ("choice", "Choice('nudge', set_aside=['flip-blocks'])"),
        ("choice", "None"),
        ("move", "HandMove('red square', (0.3, 0.3), flipped='yes')"),
        ("move", "HandMove('red square', (0.3, 0.3), flipped=2)"),
        ("move", "HandMove('red square', (np.nan, 0.3))"),
        ("move", "HandMove('red square', ('0.3', '0.3'))"),
        ("move", "HandMove('red square', (1e9, 0.3))"),
        ("veracity", "'1'"),
        ("veracity", "None"),
        ("plan", "Push((np.inf, 0.3), (0.3, 0.3))"),
    ],
)
def test_an_unsound_answer_is_refused(run, tmp_path, part, answer):
    done = run(**{part: answer})
    line = {"choice": 8, "move": 17, "veracity": 20, "plan": 28}[part]
    assert (done.status, done.out) == (2, "")
    assert done.err.startswith(f"robosim: {tmp_path / 'mine.py'}, line {line}: ")
    assert not (tmp_path / "a").exists()


def test_numpy_values_count_as_plain_ones(run, robosim, tmp_path):
    done = run(
        choice="Choice(np.str_('nudge'), every(np.float32(0.5), minimise=np.True_))",
        move="HandMove('red square', np.float32([0.3, 0.3]), flipped=np.True_)",
        veracity="np.float32(0.25)",
    )
    assert json.loads(done.out)["decisions"][0]["predictions"]["nudge"] == 0.5
    recording = api.open_recording(tmp_path / "a")
    assert recording.story.readings[0].veracity[-1] == 0.25
    assert recording.film.at(recording.story.end).blocks[0].flipped
    assert (
        robosim("replay", tmp_path / "a", "--verify", "--plugin", tmp_path / "mine.py").status == 0
    )
