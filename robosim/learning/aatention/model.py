"""What the selectors have learned in one domain, and its file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

import numpy as np

from robosim.aat.model import TrainedModel, fit_stamp
from robosim.aat.repertoire import Repertoire
from robosim.files.archive import Arrays
from robosim.learning.aatention.examples import Examples
from robosim.learning.aatention.forward import predict
from robosim.learning.aatention.neighbours import Neighbours, Vectors
from robosim.learning.aatention.network import Network
from robosim.learning.aatention.vectors import Source, vectors_from
from robosim.learning.layers import Singles

TRAINERS = "robosim.learning.aatention.training.trainers"


@dataclass(frozen=True, eq=False)
class FrozenModel(TrainedModel):
    """A network as it was taught elsewhere, and examples from this domain."""

    kind = "alegaaatr"
    trainer = f"{TRAINERS}:train_frozen"
    repertoire: Repertoire
    network: Network
    examples: Examples
    training: Mapping[str, Any] = field(default_factory=dict)
    """The settings that made it."""

    @lru_cache(maxsize=16)  # noqa: B019
    def vectors(self, source: Source) -> Vectors:
        return vectors_from(source, self.network, self.examples)

    @lru_cache(maxsize=16)  # noqa: B019
    def neighbours(self, source: Source) -> Neighbours:
        return Neighbours(self.examples, self.vectors(source))

    def head(self, vectors: Singles, which: list[int]) -> Singles:
        """The returns of the generators at `which`, from one state's learned checkers."""
        return self.examples.as_returns(predict(np, self.network.weights, vectors[which]))

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        (words, weights), (texts, rows) = self.network.contents(), self.examples.contents()
        stamp = {**fit_stamp(self.repertoire), "selector": self.kind}
        return {**stamp, **words, **texts, "training": dict(self.training)}, {**weights, **rows}

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays, repertoire: Repertoire) -> Self:
        network, examples = (
            Network.from_arrays(header, arrays),
            Examples.from_arrays(header, arrays),
        )
        if tuple(examples.generators) != repertoire.names:
            raise ValueError("the generators do not line up")
        model = cls(repertoire, network, examples, dict(header["training"]))
        model.vectors(Source.LEARNED)(
            examples.inputs[:1]
        )  # A missing word fails here, not in play.
        return model


class TunedModel(FrozenModel):
    """Its network and head have been fitted to the examples' returns."""

    kind = "smalegaaatr"
    trainer = f"{TRAINERS}:train_tuned"
    quick_to_train = False
