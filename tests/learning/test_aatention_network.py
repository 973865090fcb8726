"""The network: every part of it counts, and padding and the order of slots do not."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robosim.learning.aatention.forward import Texts, check, read
from robosim.learning.aatention.network import Network, shipped_network
from robosim.learning.aatention.training.lessons import Batch, error
from robosim.learning.aatention.wording import Wording

WORDING = Wording(
    "Two players repeat a game.",
    {"kind": "Cooperates whatever happens", "harsh": "Punishes a partner who defects"},
    ["round", "partner's payoff", "kind move", "harsh move"],
)
RNG = np.random.default_rng(0)
VALUES, LEDGER = RNG.normal(size=(6, 4)), RNG.normal(size=(6, 2, 10))


def outputs(wording=WORDING, values=VALUES, change=lambda texts: texts):
    network = shipped_network().for_wordings([wording])
    reading = read(np, network.weights, change(wording.texts(network.words)))
    return check(np, network.weights, reading, values, LEDGER)


def test_every_block_gets_a_gradient():
    jax = pytest.importorskip("jax")
    from robosim.learning.aatention.training.fitting import LOSS

    network = Network.untrained(0).for_wordings([WORDING])
    batch = Batch(VALUES, LEDGER, np.where(np.eye(6, 2), np.nan, RNG.normal(size=(6, 2))))
    gradients = jax.jit(jax.grad(LOSS))(network.weights, WORDING.texts(network.words), batch)
    blocks = {name: np.abs(each) for name, each in gradients.items()}
    for name in ("text.attention.matrix", "state.attention.matrix"):
        parts = np.split(blocks.pop(name), 3, axis=1)
        blocks |= {f"{name} {part}": each for part, each in zip("qkv", parts, strict=True)}
    assert [name for name, each in blocks.items() if not each.max() > 1e-6] == []
    padding, *words = blocks["embedding"].max(axis=1)
    assert padding == 0 and min(words) > 0


@pytest.mark.parametrize(
    "change",
    [
        {"domain": "Hunters chase a stag."},
        {"generators": {**WORDING.generators, "kind": "Steals from the weakest"}},
        {"generators": {**WORDING.generators, "kind": "Happens whatever cooperates"}},
        {"names": ["time", *WORDING.names[1:]]},
    ],
)
def test_another_text_gives_other_checkers(change):
    assert np.abs(outputs(WORDING._replace(**change)) - outputs())[:, 0].max() > 0.005


@settings(max_examples=10)
@given(st.permutations(range(300)), st.integers(0, 90), st.floats(-5, 5))
def test_neither_padding_nor_the_order_of_slots_changes_the_checkers(slots, words, filling):
    def padded(texts):
        longer = [np.pad(each, ((0, 0), (0, words))) for each in texts[:3]]
        by_slot = (np.pad(each, ((0, 296), (0, 0)))[slots] for each in (*longer[1:], texts.owners))
        return Texts(longer[0], *by_slot)

    values = np.pad(VALUES, ((0, 0), (0, 296)), constant_values=filling)[:, slots]
    assert outputs(values=values, change=padded) == pytest.approx(outputs(), abs=1e-4)


def test_masked_checkers_cost_nothing():
    network = shipped_network().for_wordings([WORDING])
    targets = outputs()[..., :5]
    targets[:, 1, 2:] = np.nan

    def missed(targets):
        batch = Batch(VALUES, LEDGER, targets)
        return error(np, network.weights, WORDING.texts(network.words), batch)

    assert missed(targets) == 0
    assert missed(targets + 0.25) == pytest.approx(missed(outputs() + 0.25))
