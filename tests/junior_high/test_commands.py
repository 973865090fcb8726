import json
from statistics import fmean

import pandas as pd
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

import robosim as api
from robosim.gui.views.base import Moment
from robosim.gui.views.junior_high import NetworkView
from robosim.gui.widgets.shapes import picture_of


def test_training_repeats_the_shipped_models_first_game_and_its_model_plays(robosim, tmp_path):
    path = tmp_path / "model.npz"
    assert robosim("junior-high", "train", "--worlds", 1, "--jobs", 1, "--out", path).status == 0
    new, shipped = (api.load_model(each, domain="junior-high") for each in (path, None))
    for mine, theirs in zip(new.samples, shipped.samples, strict=True):
        assert mine.correction == pytest.approx(theirs.correction[: len(mine.correction)])
        assert mine.veracity == pytest.approx(theirs.veracity[: len(mine.veracity)], abs=2e-3)
    summary = json.loads(
        robosim("junior-high", "run", "--model", path, "--json", "--rounds", 2).out
    )
    assert len(summary["decisions"][-1]["predictions"]) == 8


def test_alegaatr_is_ahead_of_a_bandit_among_five():
    def mean(selector):
        keys = {"domain": "junior-high", "society": "cabs", "players": 5, "rounds": 15}
        return fmean(api.run(selector=selector, seed=n, **keys).episode.score for n in range(5))

    assert mean("alegaatr") > mean("eee")


def test_a_batch_reports_adaptability(robosim, tmp_path, undrawn_figures):
    (experiment := tmp_path / "partners.toml").write_text(
        'worlds = 1\nsocieties = ["keeper", "thief", "self", "ally,self", "ally"]'
    )
    options = ("--selectors", "keeper", "--jobs", 1, "--out", tmp_path / "out")
    assert robosim("junior-high", "batch", experiment, *options).status == 0
    scores = pd.read_csv(tmp_path / "out/tables/adaptability.csv").set_index("measure")["mean"]
    assert scores["Competitive"] == pytest.approx(1, abs=1e-5)
    assert 73.97 / 397.49 < scores["Adaptability"] == scores["Cooperative"] < 0.6


def test_pointing_at_a_player_brings_out_its_arrows(qtbot):
    episode = api.run("feud", "ally", domain="junior-high", rounds=1).episode
    qtbot.addWidget(view := NetworkView())
    view.resize(660, 500)
    view.show_moment(Moment(episode.scenario, episode.clock, 1, episode.frame()))
    with qtbot.waitExposed(view):
        view.show()
    pictures = []
    for point in (QPoint(2, 2), QPoint(228, 228), QPoint(228, 62)):  # The last is player 2's seat.
        QTest.mouseMove(view.windowHandle(), point)
        pictures.append(picture_of(view).tobytes())
    assert pictures[0] == pictures[1] != pictures[2]
    assert view.accessibleDescription() == "Scripted round · Popularity 0"


def test_training_takes_varied_keys_and_refuses_set_ones():
    keys = {"domain": "junior-high", "worlds": 1, "jobs": 1}
    model = api.train(vary={"players": [2], "assassins": [0], "society": ["keeper"]}, **keys)
    assert set(api.training_samples(model)["size"]) == {round(2 / 12, 3)}
    with pytest.raises(api.InputError, match="players"):
        api.train(players=4, **keys)
