"""Runs and environments can be sent to other processes."""

import pickle
import subprocess
import sys

import pytest

import robosim

PLUGIN = """\
import robosim

class Turns(robosim.Selector):
    name = "turns"
    count = 0

    def choose(self, situation):
        self.count += 1
        return self.setup.repertoire.names[self.count // 3 % 6]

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
    runs = [robosim.start("random", name, **options) for name in ("turns", "alegaatr-plus")]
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
