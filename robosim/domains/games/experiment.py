"""The comparisons of sections 4.1.2 and 4.2.2, as trials for the batch runner."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from robosim.domains.games.game import BLOCK_DILEMMA, Game
from robosim.domains.games.generators import generator_names
from robosim.domains.games.start import TEST_GROUP, new_match, start_match
from robosim.domains.games.summary import outcome, round_rows
from robosim.lab.job import EpisodeSpec, Row

BASELINES = ("bbl", "eee", "spp")
PAPER_SELECTORS = ("alegaatr", *BASELINES)
PAPER_GAMES = {
    1: (BLOCK_DILEMMA, "prisoners-dilemma-i", "chicken-i"),
    2: (BLOCK_DILEMMA, "chicken", "coordination", "matching-pennies", "prisoners-dilemma"),
}
EXAMPLE = "example"
EXAMPLES = {
    "prisoners-dilemma-i": ("alegaatr", "cfr", "switch"),
    BLOCK_DILEMMA: ("alegaatr", "bullied", "switch"),
}
"""The partners of the paper's figure 1."""


def partner_groups(implementation: int, selector: str) -> dict[str, Sequence[str]]:
    if implementation == 1:
        return {"round-robin": PAPER_SELECTORS}
    return {
        "train": generator_names(implementation),
        "test": [kind.name for kind in TEST_GROUP],
        "self-play": [selector],
        "learners": BASELINES,
    }


@dataclass(frozen=True)
class Experiment:
    games: Mapping[int, Mapping[str, Game]]
    """By implementation, then by name."""
    selectors: Mapping[int, Sequence[str]]
    seed: int

    def settings(self) -> Row:
        games = {
            number: {name: each.fingerprint for name, each in some.items()}
            for number, some in self.games.items()
        }
        return {"games": games, "selectors": dict(self.selectors), "seed": self.seed}

    def trials(self, count: int) -> Iterator[EpisodeSpec]:
        first_seed = (self.seed + 1) * 1_000_000
        for implementation, games in self.games.items():
            for game in games:
                for selector, group, partner, repeats in self._pairings(
                    implementation, game, count
                ):
                    for seed in range(first_seed, first_seed + repeats):
                        yield {
                            "implementation": implementation,
                            "game": game,
                            "group": group,
                            "selector": selector,
                            "partner": partner,
                            "seed": seed,
                        }

    def _pairings(
        self, implementation: int, game: str, count: int
    ) -> Iterator[tuple[str, str, str, int]]:
        for selector in self.selectors[implementation]:
            for group, partners in partner_groups(implementation, selector).items():
                yield from ((selector, group, partner, count) for partner in partners)
        if implementation == 1:
            yield from (("alegaatr", EXAMPLE, partner, 1) for partner in EXAMPLES.get(game, ()))

    def play(self, trial: EpisodeSpec) -> Row:
        implementation = trial["implementation"]
        match = new_match(self.games[implementation][trial["game"]], implementation, trial["seed"])
        run = start_match(match, trial["selector"], trial["partner"]).finish()
        rounds = round_rows(run) if trial["group"] == EXAMPLE else None
        return {**outcome(run.episode), "_rounds": rounds}
