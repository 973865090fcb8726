"""A user's domain, from a plug-in file or an installed package."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

TOY = Path(__file__).with_name("toy.py")


def test_a_plug_in_file_gets_the_commands(robosim, tmp_path, undrawn_figures):
    model, record, plugin = tmp_path / "m.npz", tmp_path / "a.robosim", ("--plugin", TOY)

    def race(*words):
        done = robosim("race", *words, *plugin)
        assert (done.status, done.err) == (0, "")
        return done.out

    assert "Go far" in robosim("domains", *plugin).out
    race("train", "--worlds", 20, "--jobs", 1, "--out", model)
    race("samples", model, "--out", tmp_path / "samples.csv")
    dashes = pd.read_csv(tmp_path / "samples.csv").query("generator == 'dash'")
    assert list(dashes.work) == pytest.approx(list(3 * dashes.dry), abs=1e-4)

    race("run", "--model", model, "--record", record)
    assert "verified" in robosim("replay", record, "--verify", "--model", model, *plugin).out
    assert robosim("replay", record, "--csv", tmp_path / "a.csv").status == 0
    assert "--plugin" in robosim("replay", record, "--verify").err

    options = ("--model", model, "--set", "length=50", "--worlds", 4, "--jobs", 1)
    race("batch", *options, "--out", tmp_path / "out")
    means = pd.read_csv(tmp_path / "out" / "episodes.csv").groupby("selector").score.mean()
    assert (means.idxmax(), means["walk"]) == ("alegaatr", 50)
    assert robosim("report", tmp_path / "out").status == 0


def test_a_package_brings_a_domain_by_its_entry_point(tmp_path):
    shutil.copy(TOY, tmp_path / "racing.py")
    (about := tmp_path / "racing-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: racing\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[robosim.domains]\nrace = racing:DOMAIN\n")

    def python(*words):
        installed = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, *words], env=installed, text=True)

    result = json.loads(python("-m", "robosim", "race", "run", "--selector", "walk", "--json"))
    assert (result["domain"], result["score"]) == ("race", 8)
    pytest.importorskip("gymnasium")
    program = (
        "import gymnasium, pickle, robosim\n"
        "env = pickle.loads(pickle.dumps(gymnasium.make('robosim/Race-v0')))\n"
        "print(robosim.domain_names()[-1], *env.unwrapped.generators)"
    )
    assert python("-c", program).split() == ["race", "walk", "dash"]
