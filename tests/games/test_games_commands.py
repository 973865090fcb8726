import json
import re
import shlex
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import robosim as api

LOPSIDED = """rows = ["up", "down"]
columns = ["left", "middle", "right"]
payoffs = [[[4, 100], [0, 0], [1, 300]], [[2, 200], [3, 50], [0, 0]]]
"""


@pytest.fixture
def lopsided(tmp_path):
    path = tmp_path / "lopsided.toml"
    path.write_text(LOPSIDED)
    return path


def test_run_prints_each_round_and_the_means(robosim):
    out = robosim("games", "run", "Chicken", "--selector", "bully", "--partner", "bullied").out
    assert out.count("straight (3) against swerve (-1)") == 50
    assert re.search(r"Mean payoff 3.00 a round in seat [12]; the partner's -1.00.\n$", out)


def test_a_trained_model_plays_a_users_game_as_training_on_demand_does(robosim, lopsided, tmp_path):
    model, plot = tmp_path / "model.npz", tmp_path / "plot.svg"
    assert robosim("games", "train", lopsided, "--jobs", 1, "--out", model).status == 0
    command = ("games", "run", lopsided, "--seat", 2, "--partner", "bullied", "--json")
    result = json.loads(robosim(*command, "--model", model, "--plot", plot).out)
    assert result == json.loads(robosim(*command).out)
    assert result["payoff"] > 250
    assert all(0 <= value <= 300 for value in result["rounds"][2]["predictions"].values())
    assert "Coop-Punish" in plot.read_text()
    assert "already exists" in robosim(*command, "--plot", plot).err
    assert "robosim games train" in robosim("games", "run", "chicken", "--model", model).err


def test_a_shipped_model_is_what_training_gives_today():
    fresh, shipped = api.train(domain="games", jobs=1), api.load_model(domain="games")
    for new, old in zip(fresh.samples, shipped.samples, strict=True):
        assert np.allclose(new.veracity, old.veracity, atol=1e-6)
        assert np.allclose(new.correction, old.correction, atol=1e-6)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        (", [1, 300]]", "]", "2 rows of 3 pairs"),
        ("[4, 100]", "[4]", "payoffs[1][1]"),
        ("[4, 100]", "[4, nan]", "finite"),
        ('"down"', '"up"', "two actions have one name"),
        ("columns", "colums", "did you mean 'columns'"),
    ],
)
def test_a_bad_game_file_is_refused_with_advice(robosim, lopsided, old, new, advice):
    lopsided.write_text(LOPSIDED.replace(old, new))
    result = robosim("games", "run", lopsided)
    assert result.status == 2
    assert "lopsided.toml" in result.err
    assert advice in result.err


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["chiken"], "did you mean 'chicken'"),
        (["--selector", "solo"], "unknown selector"),
        (["--partner", "coop-punsh"], "did you mean 'coop-punish'"),
    ],
)
def test_a_bad_option_is_refused_with_advice(robosim, arguments, advice):
    result = robosim("games", "run", *arguments)
    assert result.status == 2
    assert advice in result.err


@pytest.mark.usefixtures("no_workers")
def test_a_batch_reports_table_3_from_episodes_that_run_repeats(robosim, tmp_path, undrawn_figures):
    options = ("--implementation", 2, "--selectors", "bully,coop", "--trials", 2, "--jobs", 1)
    assert robosim("games", "batch", "chicken", *options, "--out", tmp_path).status == 0
    rows = pd.read_csv(tmp_path / "episodes.csv")
    assert len(rows) == 2 * 2 * (7 + 4 + 1 + 4)
    leads = pd.read_csv(tmp_path / "tables" / "table-3.csv").set_index("group")["difference"]
    assert leads["self-play"] == pytest.approx((-5 - 1) / 8)
    last = rows.iloc[-1]
    pairing = ("--selector", last.selector, "--partner", last.partner, "--seed", last.seed)
    again = json.loads(robosim("games", "run", "chicken", *pairing, "--json").out)
    assert again["payoff"] == pytest.approx(last.payoff)
    assert json.loads(robosim(*shlex.split(last.command)[1:], "--json").out) == again


@pytest.mark.usefixtures("no_workers")
def test_in_the_learners_group_each_algorithm_meets_the_other_three(
    robosim, tmp_path, undrawn_figures
):
    options = ("--implementation", 2, "--rounds", 2, "--worlds", 1, "--jobs", 1)
    assert robosim("games", "batch", "chicken", *options, "--out", tmp_path).status == 0
    rows = pd.read_csv(tmp_path / "episodes.csv").query("group == 'learners'")
    met = sorted(zip(rows.selector, rows.partner, strict=True))
    assert met == list(permutations(["alegaatr", "bbl", "eee", "spp"], 2))


def test_a_selector_with_no_predictions_is_plotted_as_such(robosim, tmp_path):
    assert robosim("games", "run", "--selector", "bbl", "--plot", tmp_path / "a.svg").status == 0
    assert "No predictions" in (tmp_path / "a.svg").read_text(encoding="utf-8")
