"""The policies that `ppo.py` saves beside a copy of this file, as a plug-in. It needs no torch."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import robosim
from robosim.core.observation import action_mask

LAYERS = 3
LARGEST_INPUT = 10.0


def allowed(situation, names, stall_guard):
    """A wary person needs more asking than the stall guard allows, so it may be left off."""
    guarded = situation if stall_guard else replace(situation, stalled=frozenset())
    return action_mask(guarded, names).astype(bool)


@cache
def saved_policy(rules, share):
    """The checkpoint for these rules at a share of the longest training."""
    saved = (dict(np.load(path)) for path in Path(__file__).parent.glob("*.npz"))
    by_seconds = {int(each["seconds"]): each for each in saved if each["rules"] == rules}
    if (seconds := round(share * max(by_seconds, default=0))) not in by_seconds:
        raise robosim.InputError("no such checkpoint was saved for this part")
    return by_seconds[seconds]


class Ppo(robosim.PolicySelector):
    name = "ppo"
    description = "MaskablePPO after a `share` of its training; with `sample` it draws its actions"
    observes = "all"

    def __init__(self, setup, *, share: float = 1.0, sample: bool = False):
        super().__init__(setup)
        self.policy, self.sample = saved_policy(setup.repertoire.rules, share), sample
        if self._observer.names(setup.view) != self.policy["inputs"].tolist():
            raise robosim.InputError("the policy was trained on another observation")

    def choose(self, situation):
        self.allowed = allowed(situation, self.setup.repertoire.names, self.policy["stall_guard"])
        return super().choose(situation)

    def act(self, observation, action_mask):
        policy = self.policy
        signal = ((observation - policy["mean"]) / policy["sd"]).clip(-LARGEST_INPUT, LARGEST_INPUT)
        for layer in range(LAYERS):
            signal = policy[f"weight{layer}"] @ (np.tanh(signal) if layer else signal)
            signal += policy[f"bias{layer}"]
        if self.sample:
            signal += self.setup.rng.gumbel(size=len(signal))
        return int(np.where(self.allowed, signal, -np.inf).argmax())
