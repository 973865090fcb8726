"""The three training phases of section 5.1."""

from collections.abc import Iterator
from itertools import product

from robosim.aat.model import Model
from robosim.aat.seeds import stream, training_seed
from robosim.aat.training import Observation, fit_model
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.domains.pursuit.scenario import TEAM_SIZE, PursuitScenario

SIZES = ("5x5", "10x10")
RUNS = 100
SAMPLED_STEPS = 40
"""A few very long hunts would otherwise supply nearly all the samples."""


def train(training: Training) -> Model:
    """`worlds` counts the hunts for each grid, phase and generator. U is from the first grid."""
    training.allow(varied_keys=["size"])
    repertoire, mates = training.catalog.repertoire, TEAM_SIZE - 1
    names, runs, sizes = repertoire.names, training.worlds or RUNS, training.values("size") or SIZES
    tasks = []
    for index, (size, phase, name, _) in enumerate(product(sizes, (1, 2, 3), names, range(runs))):
        seed = training_seed(training.seed, index)
        drawn = [names[each] for each in stream(seed, "team").integers(len(names), size=mates)]
        team = ",".join({1: [name] * mates, 2: drawn[:1] * mates, 3: drawn}[phase])
        hunt = training.scenario.model_copy(update={"size": size, "team": team, "seed": seed})
        tasks.append((training.simulator, hunt, name, (size, phase) == (sizes[0], 1)))
    return fit_model(
        repertoire, training.map(observe, tasks), {"runs": runs, "seed": training.seed}
    )


def observe(
    simulator: Simulator, hunt: PursuitScenario, generator: str, measures_u: bool
) -> Iterator[Observation]:
    run = simulator.start(hunt, generator)
    run.advance_to(SAMPLED_STEPS)
    run.episode.advance(hunt.step_limit)
    for decision in run.decisions:
        left = run.episode.tick - decision.tick
        held = measures_u and decision.tick == 0
        yield Observation(generator, decision.situation.veracity, left, held)
