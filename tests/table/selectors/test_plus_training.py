"""Training alegaatr-plus, and its model file."""

import json
import subprocess
import sys

import numpy as np
import pytest

from robosim import load_model
from robosim.aat.model import MODEL_FORMAT
from robosim.aat.seeds import MAX_SEED
from robosim.domains.table.catalog import CATALOG
from robosim.domains.table.training.plus.adam import adam, new_network
from robosim.domains.table.training.plus.curriculum import PlusCurriculum
from tests.table.tables import PAPER_PEOPLE, SHIPPED_PLUS

RUN = ("run", "--selector", "alegaatr-plus")


def test_a_trained_model_is_used_by_run(robosim, tmp_path):
    model = tmp_path / "plus.npz"
    options = ("--worlds", 20, "--paces", "2,6", "--jobs", 1)
    trained = robosim("train", "--selector", "AlegAATr_Plus", "--out", model, *options)
    assert load_model(model).digest in trained.out
    own, shipped = (json.loads(robosim(*RUN, "--json", *m).out) for m in (("--model", model), ()))
    assert own["completed"]
    assert own["decisions"][0]["predictions"] != shipped["decisions"][0]["predictions"]


@pytest.mark.parametrize(
    ("options", "message"),
    [(("--selector", "solo"), "alegaatr-plus"), ((*RUN[1:], "--worlds", 3), "worlds")],
)
def test_training_that_cannot_work_is_refused(robosim, tmp_path, options, message):
    finished = robosim("train", "--out", tmp_path / "model.npz", *options)
    assert finished.status == 2
    assert message in finished.err
    assert not list(tmp_path.iterdir())


def test_the_curriculum_is_varied_and_keeps_the_evaluation_out():
    worlds = [PlusCurriculum().scenario(index, CATALOG) for index in range(400)]
    paces = [world.bystander.pace for world in worlds]
    assert min(world.seed for world in worlds) > MAX_SEED
    assert min(paces) < 2 and max(paces) > 10
    assert not [pace for pace in paces if abs(pace - 4) < 0.4]
    assert {world.bystander.kind for world in worlds} == set(PAPER_PEOPLE)
    assert {world.needs_help for world in worlds} == {False, True}
    assert {len(world.bystander.changes) for world in worlds} == {0, 1}


def test_the_shipped_model_comes_from_the_default_curriculum():
    shipped = load_model(SHIPPED_PLUS)
    assert shipped.training == PlusCurriculum().model_dump(mode="json")


def test_descent_fits_a_curve_that_no_line_can():
    rng = np.random.default_rng(0)
    inputs = rng.uniform(-1, 1, (1000, 2)).astype(np.float32)
    wanted = np.abs(inputs[:, :1] - inputs[:, 1:])

    def batch(picked):
        return inputs[picked], lambda outputs: outputs - wanted[picked]

    start = new_network((2, 16, 8, 1), rng)
    fitted = adam(start, batch, len(inputs), rng, epochs=100, rate=0.02, decay=0)
    assert np.abs(fitted(inputs) - wanted).mean() < 0.02


@pytest.mark.parametrize(
    ("header", "arrays", "message"),
    [
        ({"rules": "older"}, {}, "make a new one: robosim train --selector alegaatr-plus"),
        ({"delays": 10**9}, {}, "damaged"),
        ({"delays": "four"}, {}, "damaged"),
        ({}, {"delay0_biases2": np.float32([np.nan])}, "damaged"),
        ({}, {"time_left_weights0": np.zeros((3, 3), np.float32)}, "damaged"),
    ],
)
def test_a_model_that_does_not_fit_is_refused(robosim, tmp_path, header, arrays, message):
    shipped_header, shipped_arrays = MODEL_FORMAT.read(SHIPPED_PLUS)
    model = tmp_path / "model.npz"
    MODEL_FORMAT.write(model, shipped_header | header, shipped_arrays | arrays)
    finished = robosim(*RUN, "--model", model)
    assert finished.status == 2
    assert message in finished.err


def test_running_it_needs_no_scikit_learn():
    command = [sys.executable, "-X", "importtime", "-m", "robosim", *RUN]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "plus.selector" in imported
    assert "sklearn" not in imported
