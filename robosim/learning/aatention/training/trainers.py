"""From experience to a network, and from a network to a model for one domain."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from robosim.core.training import Progress, Training
from robosim.files.extras import require_extra
from robosim.learning.aatention.examples import Examples
from robosim.learning.aatention.forward import LEARNED
from robosim.learning.aatention.model import FrozenModel, TunedModel
from robosim.learning.aatention.network import Network, shipped_network
from robosim.learning.aatention.training.experience import Target, collect
from robosim.learning.aatention.training.lessons import Lesson


def teach(
    sources: Mapping[str, Examples],
    seed: int,
    steps: int | None = None,
    progress: Progress = Training.progress,
) -> Network:
    """A new network that predicts the checkers or the returns of each source."""
    from robosim.learning.aatention.training.fitting import TEACHING, fit

    outputs = max(LEARNED, *(each.returns[0, 0].size for each in sources.values()))
    network = Network.untrained(seed, outputs)
    network = network.for_wordings(each.wording for each in sources.values())
    schedule = TEACHING._replace(steps=steps or TEACHING.steps * len(sources))
    network = fit(network, list(sources.values()), schedule, seed, progress)
    errors = {
        name: round(Lesson.of(network, each).relative_error(network.weights), 3)
        for name, each in sources.items()
    }
    network = replace(network, training={**network.training, "errors": errors})
    return Network.from_arrays(*network.contents())


def frozen(training: Training, network: Network, examples: Examples) -> FrozenModel:
    settings = {"worlds": int(examples.episodes[-1]) + 1, "seed": training.seed}
    narrow = network.for_play(examples.wording)
    return FrozenModel(training.catalog.repertoire, narrow, examples, settings)


def tuned(model: FrozenModel, seed: int, progress: Progress = Training.progress) -> TunedModel:
    from robosim.learning.aatention.training.fitting import TUNING, fit

    network = fit(model.network, [model.examples], TUNING, seed, progress)
    network = network.for_play(model.examples.wording)
    return TunedModel(model.repertoire, network, model.examples, model.training)


def train_frozen(training: Training) -> FrozenModel:
    network = Network.open(Path(training.warm_start)) if training.warm_start else shipped_network()
    return frozen(training, network, collect(training, Target.RETURNS).examples())


def train_tuned(training: Training) -> TunedModel:
    require_extra("train", "tuning the network")
    return tuned(train_frozen(training), training.seed, training.progress)
