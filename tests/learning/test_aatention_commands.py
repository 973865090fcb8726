"""The three selectors and their training, through the command line."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import robosim as api
from robosim.aat.model import MODEL_FORMAT
from robosim.domains import BUILT_IN, find_domain
from robosim.files.extras import has_extra
from robosim.learning.aatention.network import Network

VARIANTS = ("alegaaatr", "alegaaattr", "smalegaaatr")
DOORS = ("--plugin", Path(__file__).with_name("doors.py"))
FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(autouse=has_extra("train"))
def brief_tuning(monkeypatch):
    from robosim.learning.aatention.training import fitting

    monkeypatch.setattr(fitting, "TUNING", fitting.TUNING._replace(steps=120))


def doors_score(robosim, selector, *options):
    """Of 200, and a random choice earns half."""
    words = ("--selector", selector, "--set", "length=200", "--json")
    done = robosim("doors", "run", *words, *options, *DOORS)
    assert done.err == ""
    return json.loads(done.out)["score"]


def test_a_domain_with_no_checkers_is_played_well_at_once(robosim):
    assert doors_score(robosim, "alegaaatr") > 150
    assert doors_score(robosim, "alegaaatr:checkers=observation") > 130
    refused = robosim("doors", "run", "--selector", "smalegaaatr", *DOORS)
    assert "doors train --selector smalegaaatr" in refused.err


def test_a_network_of_ones_own_is_trained_tuned_and_played(robosim, tmp_path):
    pytest.importorskip("jax")
    network, model, common = tmp_path / "n.npz", tmp_path / "m.npz", (*DOORS, "--jobs", 1)
    teach = ("aatention", "train", "--domains", "doors", "--out", network, *common)
    assert "--target returns" in robosim(*teach).err
    taught = robosim(*teach, "--target", "returns", "--steps", 100, "--seed", 4)
    assert float(taught.out.split("doors: ")[1].split()[0]) < 0.5
    tune = ("doors", "train", "--selector", "alegaaattr", "--warm-start", network)
    assert robosim(*tune, "--out", model, *common).status == 0
    assert MODEL_FORMAT.read(model)[0]["network"] == Network.open(network).training
    for selector in VARIANTS[1:]:
        assert doors_score(robosim, selector, "--model", model) > 180


@pytest.mark.parametrize("domain", BUILT_IN)
def test_no_hand_written_checker_is_read(domain):
    run = api.start(selector="smalegaaatr", domain=domain, seed=2)
    for _ in range(5):
        situation = run.episode.situation()
        blind = replace(situation, veracity=None)
        assert run.fork().selector.choose(blind) == run.fork().selector.choose(situation)
        run.step()


def test_the_shipped_selectors_answer_a_bully_and_a_pushover_as_they_should():
    def payoff(selector, partner):
        return api.run(selector=selector, domain="games", partner=partner, seed=1).episode.score

    for selector in VARIANTS:
        assert payoff(selector, "bullied") > 4
        assert payoff(selector, "bully") > -1.5


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--domains", "chess"), "unknown domain"),
        (("--domains", "games:chess"), "unknown scenario"),
        (("--domains", " , "), "names none"),
        (("--steps", 0), "--steps"),
    ],
)
def test_bad_options_are_refused(robosim, tmp_path, words, message):
    pytest.importorskip("jax")
    refused = robosim("aatention", "train", "--out", tmp_path / "n.npz", *words)
    assert (refused.status, list(tmp_path.iterdir())) == (2, [])
    assert message in refused.err.lower()


@pytest.mark.parametrize(
    "damage",
    [
        lambda header, arrays: header.update(words=header["words"][:-1]),
        lambda header, arrays: header.update(domain="Words that it has never met"),
        lambda header, arrays: header.update(network={"seed": "none"}),
        lambda header, arrays: header.update(outputs=10**9),
        lambda header, arrays: arrays.update(weights=arrays["weights"] * np.nan),
        lambda header, arrays: arrays.update(returns=arrays["returns"][1:]),
        lambda header, arrays: arrays.update(returns=arrays["returns"] * np.nan),
    ],
)
def test_a_damaged_model_is_refused(robosim, tmp_path, damage):
    header, arrays = MODEL_FORMAT.read(find_domain("pursuit").model_folder / "alegaaatr.npz")
    damage(header, arrays)
    MODEL_FORMAT.write(tmp_path / "m.npz", header, arrays)
    refused = robosim("pursuit", "run", "--selector", "alegaaatr", "--model", tmp_path / "m.npz")
    assert "damaged" in refused.err


def test_files_of_format_version_1_open_whole():
    """Never make them anew."""
    doors = {"domain": "doors", "plugins": [DOORS[1]]}
    model = api.load_model(FIXTURES / "aatention-model-v1.npz", **doors)
    assert model.digest == "df01380230c2d6f5"
    for selector, predicted in (("alegaaattr", [1, 0.6]), ("smalegaaatr", [0.9813, 0.5911])):
        run = api.start(selector=selector, models=[model], **doors)
        values = run.selector.forecast(run.episode.situation()).values
        assert list(values.values()) == pytest.approx(predicted, abs=1e-3)
    network = Network.open(FIXTURES / "aatention-network-v1.npz")
    assert network.weights["output.bias"][:2] == pytest.approx([-0.04874, -0.02928], abs=1e-5)


def test_an_untried_request_is_given_a_chance():
    def requests(selector):
        runs = (api.run(selector=selector, bystander="unresponsive", seed=n) for n in range(3))
        return sum(any(e.generator == "request-help" for e in run.decisions[:4]) for run in runs)

    assert requests("smalegaaatr") > requests("smalegaaatr:optimism=0")
