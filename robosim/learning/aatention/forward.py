"""The network's weights and its forward pass. `xp` is numpy in play, and jax.numpy in training.

Shapes are given in S states, G generators, N slots of state values and L words of a text.
"""

from typing import Any, NamedTuple

import numpy as np

from robosim.core.ledger_summary import OF_A_GENERATOR
from robosim.learning.layers import (
    Array,
    Singles,
    Weights,
    dense,
    new_dense,
    new_perceptron,
    perceptron,
)

WORD, TOKEN, WIDTH = 24, 12, 56
"""The numbers that stand for a word, for a state value, and for a generator in a state."""
MAX_OUTPUTS = 100
LEARNED = 32
"""The first outputs. They are the learned checkers in a new domain, and all that the head reads."""
TRUNK_LAYERS = 2
HEAD_WIDTH = 32
MASKED = -1e9


class Texts(NamedTuple):
    """Each word as its row of the embedding. Row 0 is padding."""

    descriptions: Array
    """(G + 1, L): each generator's, then the domain's."""
    names: Array
    """(N, L): each state value's. A slot with no name is padding."""
    roles: Array
    """(N, L): the names with "own" for the generator that they mention."""
    owners: Array
    """(N, G): 1 where a name mentions a generator."""


class Reading(NamedTuple):
    """All that follows from the texts alone, so that play works it out once."""

    words: Array
    word_bias: Array
    generators: Array
    queries: Array
    slopes: Array
    offsets: Array
    direct: Array
    owned: Array
    present: Array


def new_weights(rng: np.random.Generator, outputs: int) -> dict[str, Singles]:
    """All but the embedding, whose rows depend on the texts."""
    sizes = {
        "text.attention": (WORD, 3 * WORD),
        "text.generator": (WORD, WIDTH),
        "name.token": (WORD, 2 * TOKEN),
        "name.direct": (WORD, WIDTH),
        "name.owned": (WORD, WIDTH),
        "state.attention": (TOKEN, 3 * TOKEN),
        "ledger.own": (len(OF_A_GENERATOR), WIDTH),
        "ledger.all": (WIDTH, WIDTH),
        "cross.text_query": (WORD, TOKEN),
        "cross.from_state": (TOKEN, WIDTH),
        "cross.state_query": (WIDTH, WORD),
        "cross.from_generator": (WORD, WIDTH),
        "cross.from_domain": (WORD, WIDTH),
        **{f"trunk.{at}": (WIDTH, WIDTH) for at in range(TRUNK_LAYERS)},
        "output": (WIDTH, outputs),
    }
    weights: dict[str, Singles] = {}
    for name, size in sizes.items():
        weights |= new_dense(rng, name, *size, gain=0.4 if name.startswith("cross.from") else 1)
    return weights | new_perceptron(rng, "head.", (LEARNED, HEAD_WIDTH, 1), last_gain=0.1)


def read(xp: Any, weights: Weights, texts: Texts) -> Reading:
    """Self-attention over each description. A state value is known by its name, not its slot."""
    written = texts.descriptions > 0
    bias = xp.where(written, 0, MASKED).astype(np.float32)
    words = weights["embedding"][texts.descriptions] + _positions(written.shape[1])
    query, key, value = _thirds(dense(weights, "text.attention", words))
    scores = query @ key.swapaxes(1, 2) / WORD**0.5 + bias[:, None]
    words = _normalised(xp, words + _softmax(xp, scores) @ value)
    gist = _normalised(xp, (words * written[..., None]).sum(axis=1))[:-1]

    names, roles = (
        _normalised(xp, (weights["embedding"][each] * (each > 0)[..., None]).sum(axis=1))
        for each in (texts.names, texts.roles)
    )
    present = (texts.names[:, :1] > 0).astype(np.float32)
    token, owners = dense(weights, "name.token", names), texts.owners * present
    shares = owners / xp.sqrt(1 + owners.sum(axis=0))
    owned = shares[..., None] * dense(weights, "name.owned", roles)[:, None]
    return Reading(
        words,
        bias,
        dense(weights, "text.generator", gist),
        dense(weights, "cross.text_query", gist) / TOKEN**0.5,
        token[:, :TOKEN],
        token[:, TOKEN:],
        dense(weights, "name.direct", names) * present / xp.sqrt(present.sum()),
        owned.reshape(len(owned), -1),
        present,
    )


def check(xp: Any, weights: Weights, reading: Reading, values: Array, ledger: Array) -> Array:
    """The sigmoid outputs, (S, G, outputs), from standardised `values` (S, N) and `ledger`."""
    tokens = xp.maximum(values[..., None] * reading.slopes + reading.offsets, 0)
    tokens = tokens + _attend_linearly(xp, weights, tokens, reading.present)
    own = dense(weights, "ledger.own", ledger) + reading.generators
    own = xp.maximum(own + (values @ reading.owned).reshape(own.shape), 0)
    state = values @ reading.direct + dense(weights, "ledger.all", own.mean(axis=1))

    # Cross-attention, both ways: each generator's text looks at the state, and the state at
    # the words of both texts.
    scores = reading.queries @ tokens.swapaxes(1, 2) + MASKED * (1 - reading.present.T)
    seen = _softmax(xp, scores) @ tokens
    query = dense(weights, "cross.state_query", state) / WORD**0.5
    scores = query @ reading.words.swapaxes(1, 2) + reading.word_bias[:, None]
    told = (_softmax(xp, scores) @ reading.words).swapaxes(0, 1)

    shared = state + dense(weights, "cross.from_domain", told[:, -1])
    hidden = own + shared[:, None] + dense(weights, "cross.from_state", seen)
    hidden = hidden + dense(weights, "cross.from_generator", told[:, :-1])
    for at in range(TRUNK_LAYERS):
        hidden = hidden + xp.maximum(dense(weights, f"trunk.{at}", hidden), 0)
    return 0.5 + 0.5 * xp.tanh(dense(weights, "output", _normalised(xp, hidden)) / 2)


def predict(xp: Any, weights: Weights, checkers: Array) -> Array:
    """The head: a generator's standardised return, from its learned checkers alone."""
    return perceptron(xp, weights, "head.", 4 * checkers[..., :LEARNED] - 2)[..., 0]


def _attend_linearly(xp: Any, weights: Weights, tokens: Array, present: Array) -> Array:
    """Self-attention with a product of positive features in place of the softmax.

    After Katharopoulos et al. (2020). Its cost grows with N, where a softmax's grows with N².
    """
    query, key, value = _thirds(dense(weights, "state.attention", tokens))
    query, key = xp.maximum(query, 0) + 0.01, (xp.maximum(key, 0) + 0.01) * present
    return query @ (key.swapaxes(1, 2) @ value) / (query @ key.sum(axis=1)[..., None])


def _thirds(joined: Array) -> tuple[Array, Array, Array]:
    width = joined.shape[-1] // 3
    return joined[..., :width], joined[..., width:-width], joined[..., -width:]


def _softmax(xp: Any, scores: Array) -> Array:
    raised = xp.exp(scores - scores.max(axis=-1, keepdims=True))
    return raised / raised.sum(axis=-1, keepdims=True)


def _normalised(xp: Any, vectors: Array) -> Array:
    return vectors / xp.sqrt((vectors * vectors).mean(axis=-1, keepdims=True) + 1e-6)


def _positions(count: int) -> Array:
    angles = np.arange(count)[:, None] / 100 ** np.linspace(0, 1, WORD // 2)
    return (0.3 * np.hstack([np.sin(angles), np.cos(angles)])).astype(np.float32)
