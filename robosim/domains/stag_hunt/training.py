"""Training in two phases, as in the paper: on a scripted selector's hunts, then on its own."""

import copy
from collections.abc import Iterator, Sequence
from itertools import cycle, product

from robosim.aat.model import Model
from robosim.aat.seeds import training_seed
from robosim.aat.training import Observation, fit_model
from robosim.core.environment import SELF
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.domains.stag_hunt.scenario import StagHuntScenario

WORLDS = 1200
SIZES = ("10x10", "13x13")
STEADY_PARTNERS = ("team-aware-stag", "greedy-hare")
"""Those of the first phase. With wavering ones too, it learns to open with the hare, and then its
copies never show each other that they would hunt the stag."""
PARTNERS = (*STEADY_PARTNERS, "recent", SELF)
SAMPLED_STEPS = 8
STEP_LIMIT = 200


def train(training: Training) -> Model:
    """`worlds` counts the hunts of each phase."""
    training.allow(varied_keys=["size", "partners"])
    worlds, domain = training.worlds or WORLDS, training.simulator.domain
    sizes, partners = training.values("size") or SIZES, training.values("partners")

    def phase(
        number: int, simulator: Simulator, selector: str, partners: Sequence[str]
    ) -> list[Observation]:
        tasks = []
        for index, (size, names) in zip(range(worlds), cycle(product(sizes, partners))):
            seed = training_seed(training.seed, 2 * index + number)
            keys = {"size": size, "partners": names, "seed": seed, "step_limit": STEP_LIMIT}
            tasks.append((simulator, training.scenario.model_copy(update=keys), selector))
        return list(training.map(observe, tasks))

    repertoire, settings = training.catalog.repertoire, {"worlds": worlds, "seed": training.seed}
    first = phase(0, training.simulator, "recent", STEADY_PARTNERS)
    fitted = Simulator(domain, [fit_model(repertoire, first)])
    second = phase(1, fitted, Model.kind, partners or PARTNERS)
    return fit_model(repertoire, first + second, settings)


def observe(simulator: Simulator, hunt: StagHuntScenario, selector: str) -> Iterator[Observation]:
    """At each of the first steps, what each generator would earn if it were held to the end."""
    run = simulator.start(hunt, selector)
    episode = run.episode
    while not episode.over and episode.tick < SAMPLED_STEPS:
        situation = episode.situation()
        for name, baseline in zip(episode.repertoire.names, situation.baselines or (), strict=True):
            fork = copy.deepcopy(episode)
            fork.follow(name)
            fork.advance(hunt.step_limit)
            yield Observation(name, situation.veracity, fork.reward, baseline=baseline)
        run.step()
