import io
import json
import zipfile

import numpy as np
import pytest

from robosim.aat.model import MODEL_FORMAT
from tests.table.tables import SHIPPED


def test_a_trained_model_is_used_by_run_and_is_not_written_over(robosim, tmp_path):
    model = tmp_path / "small model.npz"
    train = ("train", "--out", model, "--worlds", 0, "--paces", 3, "--jobs", 1)
    assert robosim(*train).status == 0
    own = json.loads(robosim("run", "--model", model, "--json").out)
    shipped = json.loads(robosim("run", "--json").out)
    assert own["completed"]
    assert own["decisions"][0]["predictions"] != shipped["decisions"][0]["predictions"]
    again = robosim(*train)
    assert again.status == 2
    assert "--force" in again.err


def altered(header=(), arrays=()):
    shipped_header, shipped_arrays = MODEL_FORMAT.read(SHIPPED)
    return MODEL_FORMAT.pack(shipped_header | dict(header), shipped_arrays | dict(arrays))


def bomb():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.npy", bytes(30_000_000))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: altered({"rules": "older"}), "other world rules; make a new one: robosim train"),
        (lambda: altered({"checkers": []}), "or checkers; make a new one: robosim train"),
        (lambda: altered({"version": 99}), "upgrade robosim"),
        (lambda: altered({"kind": "recording"}), "is a recording, not a model"),
        (lambda: altered(arrays={"correction0": np.array([np.nan])}), "damaged"),
        (lambda: altered(arrays={"correction0": np.array([print])}), "damaged"),
        (lambda: altered()[:5000], "cut short"),
        (bomb, "unpacks to more than the limit"),
    ],
)
def test_a_model_that_does_not_fit_is_refused(robosim, tmp_path, content, message):
    model = tmp_path / "model.npz"
    model.write_bytes(content())
    finished = robosim("run", "--model", model)
    assert finished.status == 2
    assert f"{model}: " in finished.err
    assert message in finished.err
