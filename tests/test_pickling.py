"""Runs and environments can be sent to other processes."""

import pickle
import subprocess
import sys

import pytest

import robosim

PLUGIN = """\
from dataclasses import dataclass
from typing import TYPE_CHECKING
lazy from statistics import median_low

import robosim

if TYPE_CHECKING:
    from robosim import Setup, Situation

type Count = int

@dataclass
class Memory[T]:
    count: Count = 0
    last: Situation | None = None

class Turns(robosim.Selector):
    name = "turns"

    def __init__(self, setup: Setup, *, every: Count = 2, odd: Situation | None = None):
        super().__init__(setup)
        self.memory, self.every = Memory(), every

    def choose(self, situation: Situation) -> str:
        self.memory.count += 1
        turn = self.memory.count // self.every
        return self.setup.repertoire.names[median_low([turn % 6]) if turn else 0]

class Tidy(robosim.Helpful):
    name = "tidy"
"""
GO_ON = """\
import pickle, sys
runs, env = pickle.load(sys.stdin.buffer)
pickle.dump(([run.finish() for run in runs], env.step(4)[0]), sys.stdout.buffer)
"""


def trace(run):
    return [(each.generator, each.situation.veracity) for each in run.decisions], run.episode.score


def test_they_go_on_in_another_process_which_lacks_the_plug_in_file(tmp_path):
    gymnasium = pytest.importorskip("gymnasium")
    (plugin := tmp_path / "mine.py").write_text(PLUGIN)
    options = {"plugins": [plugin], "bystander": "tidy", "time_limit": 90}
    runs = [robosim.start("random", name, **options) for name in ("turns:every=3", "alegaatr-plus")]
    runs += [robosim.start(domain=name) for name in robosim.domains.BUILT_IN]
    env = gymnasium.make("robosim:robosim/Table-v0", **options)
    env.reset(seed=1)
    for _ in range(2):
        env.step(4)
        for run in runs:
            run.step()
    sent = pickle.dumps((runs, env))
    plugin.unlink()
    ended, seen = pickle.loads(subprocess.check_output([sys.executable, "-c", GO_ON], input=sent))
    assert list(map(trace, ended)) == [trace(run.finish()) for run in runs]
    assert seen.tolist() == env.step(4)[0].tolist()


def test_an_option_whose_type_is_only_for_a_type_checker_is_refused(tmp_path):
    (plugin := tmp_path / "mine.py").write_text(PLUGIN)
    with pytest.raises(robosim.InputError, match="odd: cannot be read"):
        robosim.start("random", "turns:odd=1", plugins=[plugin])
