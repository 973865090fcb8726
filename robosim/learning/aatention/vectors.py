"""What stands in for hand-written checkers: the network's outputs, or a control's."""

from enum import StrEnum

import numpy as np

from robosim.aat.seeds import stream
from robosim.learning.aatention.examples import Examples
from robosim.learning.aatention.forward import LEARNED, check, read
from robosim.learning.aatention.neighbours import Vectors
from robosim.learning.aatention.network import Network
from robosim.learning.layers import Singles


class Source(StrEnum):
    LEARNED = "learned"
    OBSERVATION = "observation"
    PROJECTION = "projection"
    UNTRAINED = "untrained"
    SHUFFLED_TEXTS = "shuffled-texts"


UNCHECKED = Source.OBSERVATION, Source.PROJECTION
"""The controls that have no network."""


def vectors_from(source: Source, network: Network, examples: Examples) -> Vectors:
    """All get the same standardised inputs."""
    seed, wording = network.training["seed"], examples.wording
    if source in UNCHECKED:
        size = len(examples.names), LEARNED
        matrix = stream(seed, "projection").normal(size=size).astype(np.float32)

        def shared(inputs: Singles) -> Singles:
            rows = inputs @ matrix if source is Source.PROJECTION else inputs
            return rows[:, None].repeat(len(examples.generators), axis=1)

        return shared
    if source is Source.UNTRAINED:
        network = Network.untrained(seed).for_wordings([wording])
    if source is Source.SHUFFLED_TEXTS:
        wording = wording.shuffled(stream(seed, "texts"))
        network = network.for_wordings([wording])
    weights = network.weights
    reading = read(np, weights, wording.texts(network.words))
    return lambda inputs: check(np, weights, reading, *examples.parts(inputs))
