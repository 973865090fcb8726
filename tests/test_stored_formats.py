"""Files of format version 1, which every later robosim must open. Never make them anew.

Those of recordings, results and studies are opened in the tests of their own commands.
"""

import csv
import json
from pathlib import Path

import pytest

import robosim as api
from robosim.aat.model import MODEL_FORMAT

FIXTURES = Path(__file__).parent / "fixtures"


def test_a_scenario_keeps_every_key():
    scenario = api.load_scenario(FIXTURES / "scenario-v1.toml")
    person, (block,) = scenario.bystander, scenario.blocks
    assert (scenario.name, scenario.seed, scenario.time_limit) == ("Every key", 3, 200)
    assert (person.kind, person.pace, person.max_moves) == ("helpful", 2.5, "unlimited")
    assert not person.within_reach
    assert [(each.at, each.kind, each.pace) for each in person.changes] == [(150, "malicious", 6)]
    assert (block.x, block.y, block.angle, block.flipped) == (0.12, 0.31, 20, True)


def test_an_experiment_runs_with_the_files_that_it_names(robosim, tmp_path, undrawn_figures):
    assert (
        robosim("batch", FIXTURES / "experiment-v1.toml", "--out", tmp_path, "--jobs", 1).status
        == 0
    )
    rows = list(csv.DictReader((tmp_path / "episodes.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 3 * 2 * 2
    assert {row["scenario"] for row in rows} == {"random", "Every key"}
    assert "model-v1.npz" in rows[0]["command"]


def test_a_game_is_solved(robosim):
    played = robosim(
        "games",
        "run",
        FIXTURES / "game-v1.toml",
        "--selector",
        "coop",
        "--partner",
        "coop",
        "--json",
    )
    assert json.loads(played.out)["payoff"] == 4


@pytest.mark.parametrize(
    ("name", "selector", "digest"),
    [
        ("model-v1.npz", "alegaatr", "719ce59510f989b5"),
        ("plus-model-v1.npz", "alegaatr-plus", "e6e3f6a0fa923b88"),
    ],
)
def test_a_model_opens_whole_and_runs(name, selector, digest):
    model = api.load_model(FIXTURES / name)
    assert model.digest == digest
    assert api.run("one-stray", selector, models=[model]).episode.completed


@pytest.mark.parametrize("command", [["run"], ["batch"], ["games", "run"]])
def test_a_later_version_is_refused(robosim, tmp_path, command):
    (tmp_path / "later.toml").write_text("version = 2")
    assert "reads version 1, not 2; upgrade" in robosim(*command, tmp_path / "later.toml").err


def test_a_model_too_large_to_calculate_with_is_refused(robosim, tmp_path):
    header, arrays = MODEL_FORMAT.read(FIXTURES / "model-v1.npz")
    MODEL_FORMAT.write(
        tmp_path / "m.npz", header, arrays | {"veracity0": arrays["veracity0"] * 1e300}
    )
    assert "damaged" in robosim("run", "--model", tmp_path / "m.npz").err


@pytest.mark.parametrize("name", ["a\\u0000.toml", "x" * 300])
def test_a_name_that_no_file_can_have_is_refused(robosim, tmp_path, name):
    (tmp_path / "e.toml").write_text(f'scenarios = ["{name}"]')
    finished = robosim("batch", tmp_path / "e.toml", "--out", tmp_path / "out")
    assert finished.status == 2
    assert "scenarios[1]" in finished.err
