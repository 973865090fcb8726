"""What the network is to learn from one domain, and its error there."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from robosim.learning.aatention.examples import Examples
from robosim.learning.aatention.forward import Texts, check, predict, read
from robosim.learning.aatention.network import Network
from robosim.learning.layers import Array, Weights

CHECKER_WEIGHT = 16.0
"""A checker's spread is about a quarter, and a standardised return's is 1."""
LEVEL_WEIGHT = 0.1
"""Of an error in returns that all generators share, which changes no choice."""
MOST_CHECKED = 1500
"""Of the held-out states, while training."""


class Batch(NamedTuple):
    values: Array
    ledger: Array
    targets: Array
    """Returns, (S, G), or checkers, (S, G, outputs). NaN is masked."""


def error(xp: Any, weights: Weights, texts: Texts, batch: Batch) -> Array:
    outputs = check(xp, weights, read(xp, weights, texts), batch.values, batch.ledger)
    if batch.targets.ndim == outputs.ndim:
        return _missed(xp, outputs[..., : batch.targets.shape[-1]], batch.targets)
    return _missed(xp, predict(xp, weights, outputs), batch.targets)


def _missed(xp: Any, answers: Array, targets: Array) -> Array:
    known = ~xp.isnan(targets)
    misses = (answers - xp.where(known, targets, 0)) * known
    if targets.ndim == 3:
        return CHECKER_WEIGHT * (misses**2).sum() / known.sum()
    level = known * misses.sum(axis=1, keepdims=True) / known.sum(axis=1, keepdims=True)
    return ((misses - level) ** 2 + LEVEL_WEIGHT * level**2).sum() / known.sum()


@dataclass(frozen=True, eq=False)
class Lesson:
    """Whole episodes are held out, before any shuffling."""

    texts: Texts
    taught: Batch
    held_out: Batch

    @classmethod
    def of(cls, network: Network, examples: Examples) -> Self:
        targets = examples.targets if examples.returns.ndim == 2 else examples.returns
        whole, cut = Batch(*examples.parts(examples.inputs), targets), examples.cut
        texts = examples.wording.texts(network.words)
        return cls(texts, _rows(whole, slice(cut)), _rows(whole, slice(cut, None)))

    def draw(self, rng: np.random.Generator, size: int, hidden: float) -> tuple[Texts, Batch]:
        """With the slots shuffled, and the share `hidden` of the values set to their mean."""
        batch = _rows(self.taught, rng.integers(len(self.taught.values), size=size))
        slots = rng.permutation(len(self.texts.names))
        texts = Texts(self.texts.descriptions, *(each[slots] for each in self.texts[1:]))
        values, ledger = (
            each * (rng.random(each.shape, np.float32) >= hidden) / np.float32(1 - hidden)
            for each in (batch.values[:, slots], batch.ledger)
        )
        return texts, Batch(values, ledger, batch.targets)

    def held_out_error(self, weights: Weights) -> float:
        step = 1 + len(self.held_out.values) // MOST_CHECKED
        return float(error(np, weights, self.texts, _rows(self.held_out, slice(None, None, step))))

    def relative_error(self, weights: Weights) -> float:
        """The held-out error, over that of always answering with each generator's means."""
        targets = self.held_out.targets
        means = np.ma.masked_invalid(self.taught.targets).mean(axis=0).filled(0)
        plain = float(_missed(np, means, targets))
        return float(error(np, weights, self.texts, self.held_out)) / plain if plain else np.nan


def _rows(batch: Batch, which: Any) -> Batch:
    return Batch(*(each[which] for each in batch))
