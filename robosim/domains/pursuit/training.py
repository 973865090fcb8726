"""The three training phases of section 5.1."""

from collections.abc import Iterator
from itertools import product

from robosim.aat.model import Model
from robosim.aat.run import Run
from robosim.aat.seeds import stream, training_seed
from robosim.aat.selectors.fixed import Always
from robosim.aat.training import Observation, fit_model
from robosim.domains.pursuit.episode import REPERTOIRE, TEAM_SIZE, Hunt, PursuitEpisode

SIZES = (5, 10)
SAMPLED_STEPS = 40
"""A few very long hunts would otherwise supply nearly all the samples."""


def train(runs: int, seed: int) -> Model:
    names, mates = REPERTOIRE.names, TEAM_SIZE - 1
    seen: list[Observation] = []
    for index, (size, phase, generator, _) in enumerate(
        product(SIZES, (1, 2, 3), names, range(runs))
    ):
        luck = training_seed(seed, index)
        drawn = [names[each] for each in stream(luck, "team").integers(len(names), size=mates)]
        team = {1: [generator] * mates, 2: drawn[:1] * mates, 3: drawn}[phase]
        seen += observe(Hunt(size, size, tuple(team), luck), generator, (size, phase) == (5, 1))
    return fit_model(REPERTOIRE, seen, {"runs": runs, "seed": seed})


def observe(hunt: Hunt, generator: str, measures_u: bool) -> Iterator[Observation]:
    run = Run(PursuitEpisode(hunt), Always(generator))
    run.advance_to(SAMPLED_STEPS)
    run.episode.advance(hunt.step_limit)
    for decision in run.decisions:
        left = run.episode.tick - decision.tick
        held = measures_u and decision.tick == 0
        yield Observation(generator, decision.situation.veracity, left, held)
