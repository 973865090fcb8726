"""The comparison of section 5.2, as trials for the batch runner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from robosim.aat.model import Model
from robosim.domains.pursuit.episode import Hunt
from robosim.domains.pursuit.predators import PREDATORS
from robosim.domains.pursuit.start import draw_teammates, parse_size, shipped_model, start_hunt
from robosim.lab.job import EpisodeSpec, Row

PAPER_SELECTORS = ("alegaatr", *PREDATORS)
PAPER_SIZES = ("5", "10", "15")


@dataclass(frozen=True)
class Experiment:
    sizes: Sequence[str]
    teams: Sequence[str]
    selectors: Sequence[str]
    step_limit: int
    seed: int
    model: Model | None = None

    def settings(self) -> Row:
        return {**vars(self), "model": (self.model or shipped_model()).digest}

    def trials(self, count: int) -> Iterator[EpisodeSpec]:
        conditions = enumerate(product(self.sizes, self.teams))
        for (index, (size, team)), trial in product(conditions, range(count)):
            # Every hunt has its own seed, which all the selectors share.
            seed = ((self.seed + 1) * 10_000 + index) * 1_000_000 + trial
            for selector in self.selectors:
                yield {"size": size, "team": team, "selector": selector, "seed": seed}

    def play(self, trial: EpisodeSpec) -> Row:
        teammates = draw_teammates(trial["team"], trial["seed"])
        hunt = Hunt(*parse_size(trial["size"]), teammates, trial["seed"], self.step_limit)
        episode = start_hunt(hunt, trial["selector"], self.model).finish().episode
        return {
            "teammates": ",".join(teammates),
            "captured": episode.captured,
            "steps": episode.tick,
        }
