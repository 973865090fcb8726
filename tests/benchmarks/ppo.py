"""Trains sb3-contrib's MaskablePPO as a peer for the benchmark. See docs/benchmark.md.

It runs in an environment of its own, with torch: `python -m tests.benchmarks.ppo --help`.
The settings are the library's, but for the discount, GAE's lambda, the minibatch and normalisation.
"""

import argparse
import shutil
import time
from pathlib import Path

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import robosim
from robosim.core.observation import Observer
from robosim.domains.table.selectors.teamwork import ARM_SECONDS_A_JOB
from robosim.lab.benchmark.suite import load_suite
from tests.benchmarks import ppo_selector

ENVIRONMENTS = 8
STEPS_AN_UPDATE, MINIBATCH = 2048, 256
DISCOUNT, GAE_LAMBDA = 0.995, 0.85


class Copy(ppo_selector.Ppo):
    """The policy as it stands, for the partners named `self`."""

    name = "copy"
    policy, sample = None, True
    __init__ = robosim.PolicySelector.__init__


class Shaped(gymnasium.Wrapper):
    """Adds the rise of a potential to the reward: at the table, of the work that is done."""

    def __init__(self, env, at_the_table, stall_guard):
        super().__init__(env)
        self.at_the_table, self.stall_guard = at_the_table, stall_guard

    def potential(self):
        episode = self.unwrapped.episode
        if self.at_the_table:
            return ARM_SECONDS_A_JOB * sum(episode.situation().earned.values())
        return episode.environment.potential(episode.agent.seat)

    def step(self, action):
        before = self.potential()
        observation, reward, *rest = self.env.step(action)
        return observation, reward + self.potential() - before, *rest

    def action_masks(self):
        env = self.unwrapped
        return ppo_selector.allowed(env.episode.situation(), env.generators, self.stall_guard)


class Checkpoints(BaseCallback):
    """Saves the policy after the first update past each CPU time, and stops after the last."""

    def __init__(self, stem, seconds, facts):
        super().__init__()
        self.stem, self.due, self.facts = stem, sorted(seconds), facts
        self.started = time.process_time()

    def _on_rollout_start(self):
        network, inputs = self.model.policy, self.training_env
        layers = [*network.mlp_extractor.policy_net[::2], network.action_net]
        Copy.policy = {
            **self.facts,
            "mean": inputs.obs_rms.mean,
            "sd": np.sqrt(inputs.obs_rms.var + inputs.epsilon),
            **{
                f"{name}{number}": values.numpy().copy()
                for number, layer in enumerate(layers)
                for name, values in layer.state_dict().items()
            },
        }
        spent = time.process_time() - self.started
        while self.due and spent >= self.due[0]:
            seconds = self.due.pop(0)
            path = f"{self.stem}-{seconds}s.npz"
            np.savez(path, seconds=seconds, **Copy.policy)
            print(f"{path}: {self.num_timesteps:,} steps in {spent:.1f} CPU s", flush=True)

    def _on_step(self):
        return bool(self.due)


def train(part, seconds, seed, stall_guard, out):
    def environment():
        env = gymnasium.make(
            "robosim/Domain-v0",
            domain=part.domain,
            scenario=part.scenario,
            curriculum=True,
            observation=Copy.observes,
            plugins=[Copy],
            copies=Copy.name,
            disable_env_checker=True,
        )
        return Shaped(env, part.domain == "table", stall_guard)

    torch.set_num_threads(1)
    vector = DummyVecEnv([environment] * ENVIRONMENTS)
    model = MaskablePPO(
        "MlpPolicy",
        VecNormalize(vector, clip_obs=ppo_selector.LARGEST_INPUT, gamma=DISCOUNT),
        n_steps=STEPS_AN_UPDATE // ENVIRONMENTS,
        batch_size=MINIBATCH,
        gamma=DISCOUNT,
        gae_lambda=GAE_LAMBDA,
        seed=seed,
    )
    sample = robosim.start(part.scenario, None, domain=part.domain).episode
    observer = Observer(sample.repertoire, sample.environment.features, Copy.observes)
    inputs = observer.names(sample.agent.view())
    facts = {"rules": sample.repertoire.rules, "inputs": inputs, "stall_guard": stall_guard}
    out.mkdir(parents=True, exist_ok=True)
    shutil.copy(ppo_selector.__file__, out / "selector.py")
    checkpoints = Checkpoints(out / part.name, seconds, facts)
    checkpoints.init_callback(model)
    checkpoints.on_rollout_start()  # The first worlds may already seat a copy.
    model.learn(10**12, checkpoints)


if __name__ == "__main__":
    parts = {part.name: part for part in load_suite().parts}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--seconds", type=int, nargs="+", default=[20, 40, 80])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stall-guard", action="store_true", help="mask stalled generators too")
    parser.add_argument("--out", type=Path, required=True)
    given = parser.parse_args()
    train(parts[given.part], given.seconds, given.seed, given.stall_guard, given.out)
