from pathlib import Path
from statistics import fmean

import pytest

import robosim as api

TOY = Path(__file__).parents[1] / "contracts" / "toy.py"
TRAIN = ("race", "train", "--plugin", TOY, "--selector", "alegaatr-plus", "--jobs", 1)


def test_it_learns_a_users_domain_better_than_the_selector_that_it_first_imitates(
    robosim, tmp_path
):
    pytest.importorskip("jax")
    done = robosim(*TRAIN, "--warm-start", "random", "--worlds", 1500, "--out", tmp_path / "m.npz")
    assert done.status == 0
    options = {"domain": "race", "plugins": [TOY], "length": 40}
    learned = api.run(selector="alegaatr-plus", models=[tmp_path / "m.npz"], **options)
    assert learned.episode.score > 1.03 * api.run(selector="dash", **options).episode.score
    assert fmean(each.generator == "walk" for each in learned.decisions) > 0.1


def test_training_names_what_it_lacks(robosim, tmp_path, monkeypatch):
    pytest.importorskip("jax")
    assert "at least 20" in robosim(*TRAIN, "--worlds", 3, "--out", tmp_path / "m.npz").err
    monkeypatch.setattr("robosim.files.extras.find_spec", lambda module: None)
    assert 'pip install ".[train]"' in robosim(*TRAIN, "--out", tmp_path / "m.npz").err
    assert not any(tmp_path.iterdir())
