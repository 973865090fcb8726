"""States of one domain as the network takes them, each with what the generators then earned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from robosim.aat.sharing import Shared
from robosim.core.ledger_summary import OF_A_GENERATOR
from robosim.files.archive import Arrays, checked_array
from robosim.learning.aatention.wording import Wording
from robosim.learning.layers import Scale, Singles

STEPS_A_DEVIATION = 8
"""Standardised inputs are kept this coarsely, so that models stay small."""
HELD_OUT = 0.2
LARGEST = 1e15


@dataclass(frozen=True, eq=False)
class Examples(Shared):
    """The arrays have a row for each state, in the order of play."""

    domain: str
    generators: Mapping[str, str]
    """Each one's description, by its name."""
    names: Sequence[str]
    """Of the inputs: each generator's row of the ledger's summary, then the state values."""
    scale: Scale
    """Fitted in this domain."""
    episodes: NDArray[np.int32]
    steps: NDArray[np.int8]
    returns: Singles
    """A column for each generator, in the unit of Û. It is NaN where that one was not tried.

    To teach checkers, each generator has a row of them in place of its return."""

    @property
    def wording(self) -> Wording:
        return Wording(self.domain, self.generators, self.names[self._ledger :])

    @property
    def inputs(self) -> Singles:
        """Standardised."""
        return self.steps.astype(np.float32) / np.float32(STEPS_A_DEVIATION)

    def parts(self, inputs: Singles) -> tuple[Singles, Singles]:
        """The state values, and the ledger with a row for each generator."""
        ledger = inputs[:, : self._ledger].reshape(len(inputs), len(self.generators), -1)
        return inputs[:, self._ledger :], ledger

    @cached_property
    def cut(self) -> int:
        """The row at which the held-out episodes begin. A lone episode is cut in time."""
        row = min(round((1 - HELD_OUT) * len(self.episodes)), len(self.episodes) - 1)
        return int(np.searchsorted(self.episodes, self.episodes[row])) or row

    @cached_property
    def levels(self) -> Singles:
        """Each state's mean return. It changes no choice."""
        return np.nanmean(self.returns, axis=1, keepdims=True)

    @cached_property
    def advantages(self) -> Singles:
        return self.returns - self.levels

    @cached_property
    def doubts(self) -> dict[str, float]:
        """By how much each generator's first returns spread more than the median one's do."""
        used = self.parts(self.inputs)[1][..., OF_A_GENERATOR.index("time used")]
        first = np.ma.masked_where((used > used.min()) | np.isnan(self.returns), self.returns)
        spreads = first.std(axis=0).filled(0)
        excess = np.maximum(spreads - np.median(spreads), 0)
        return dict(zip(self.generators, excess.tolist(), strict=True))

    @cached_property
    def _spreads(self) -> tuple[float, float, float]:
        of_advantages = float(np.nanstd(self.advantages)) or 1.0
        return (
            of_advantages,
            max(float(self.levels.std()), of_advantages),
            float(self.levels.mean()),
        )

    @property
    def targets(self) -> Singles:
        """For the head. Levels are shrunk, or they would drown the differences that matter."""
        of_advantages, of_levels, mean = self._spreads
        return self.advantages / of_advantages + (self.levels - mean) / of_levels

    def as_returns(self, targets: Singles) -> Singles:
        """From the head's answers for the generators that have work in one state."""
        (of_advantages, of_levels, mean), level = self._spreads, targets.mean()
        return (targets - level) * of_advantages + level * of_levels + mean

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        texts = {"domain": self.domain, "generators": dict(self.generators)}
        # An input changes little from one state to the next, so columns pack better than rows.
        rows = {"steps": np.ascontiguousarray(self.steps.T), "returns": self.returns}
        arrays = {**self.scale._asdict(), "episodes": self.episodes, **rows}
        return texts | {"inputs": list(self.names)}, arrays

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays) -> Self:
        """Raises LookupError, TypeError or ValueError for contents that are damaged."""
        generators = {name: str(text) for name, text in dict(header["generators"]).items()}
        names, returns = list(map(str, header["inputs"])), arrays["returns"]
        scale = Scale(*(checked_array(arrays[key], np.float32, LARGEST) for key in Scale._fields))
        episodes = arrays["episodes"].astype(np.int32, casting="equiv")
        steps = np.ascontiguousarray(arrays["steps"].astype(np.int8, casting="equiv").T)
        checked_array(returns[~np.isnan(returns)], np.float32, LARGEST)
        (states,), inputs = episodes.shape, len(names)
        shapes = steps.shape, returns.shape, scale.mean.shape, scale.factor.shape
        if shapes != ((states, inputs), (states, len(generators)), (inputs,), (inputs,)):
            raise ValueError("the arrays do not line up")
        if states < 2 or np.isnan(returns).all(axis=1).any() or (np.diff(episodes) < 0).any():
            raise ValueError("states are missing or out of order")
        return cls(str(header["domain"]), generators, names, scale, episodes, steps, returns)

    def rows(self, which: Any) -> Self:
        arrays = ("episodes", "steps", "returns")
        return replace(self, **{name: getattr(self, name)[which] for name in arrays})

    @property
    def _ledger(self) -> int:
        return len(self.generators) * len(OF_A_GENERATOR)
