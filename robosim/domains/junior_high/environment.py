"""One game. A tick is a round."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from robosim.aat.model import Floats
from robosim.aat.run import Decision
from robosim.aat.seeds import stream
from robosim.core.catalog import Catalog
from robosim.core.environment import OUTCOME, SELF, Environment, Event
from robosim.core.measures import Clock
from robosim.domains.junior_high.cab import Plans
from robosim.domains.junior_high.engine import BEST_GROWTH, as_shares, settle
from robosim.domains.junior_high.genes import GENE_SETS, Genes
from robosim.domains.junior_high.knowledge import Knowledge, features
from robosim.domains.junior_high.network import Network
from robosim.domains.junior_high.scenario import JuniorHighScenario
from robosim.domains.junior_high.scripted import SCRIPTS


class JuniorHighEnvironment(Environment[JuniorHighScenario]):
    """A seat's reward is the change in its popularity. The agent has the last seat."""

    clock = Clock("round", seconds=1.2)
    features = staticmethod(features)

    def __init__(self, scenario: JuniorHighScenario, catalog: Catalog) -> None:
        super().__init__(scenario, catalog, dict(enumerate(scenario.others())))
        size, start = scenario.size, scenario.first_popularity()
        self.seat, self.limit = size - 1, scenario.length
        self.popularity, self.shares = start[None], np.zeros((0, size, size))
        self.network = Network(start, np.eye(size))
        self._genes = stream(scenario.seed, "genes").integers(101, size=(size, len(Genes._fields)))
        self._rng = stream(scenario.seed, "moves")
        self._luck = self._rng.random((size, 3, size))

    @property
    def completed(self) -> bool:
        return self.tick >= self.limit

    @property
    def score(self) -> float:
        return float(self.network.popularity[self.seat])

    def view(self, seat: int) -> Knowledge:
        sent, received = self.shares[:, seat].copy(), self.shares[:, :, seat].copy()
        return Knowledge(seat, self.network, self.popularity, sent, received, self._luck[seat])

    def bounds(self, seat: int) -> tuple[float, float]:
        gain = BEST_GROWTH * float(self.popularity[0].mean())
        return -gain, gain

    def baselines(self, seat: int) -> tuple[float, ...]:
        return (BEST_GROWTH * float(self.network.popularity[seat]),) * len(self.catalog.generators)

    def step(self, generators: Sequence[str | None]) -> Sequence[float]:
        given = self.scenario.moves[self.tick : self.tick + 1]
        move = as_shares(np.array(given[0]) if given else self._tokens(generators))
        self.shares = np.concatenate([self.shares, move[None]])
        after, influence = settle(self.shares, self.popularity)
        gains = after - self.popularity[-1]
        self.popularity = np.vstack([self.popularity, after])
        self.network = Network(after, influence, self.network)
        self._luck = self._rng.random(self._luck.shape)
        self.events.append(Event(self.tick + 1, OUTCOME, self._outcome(move[self.seat])))
        return list(gains.tolist())

    def _tokens(self, generators: Sequence[str | None]) -> Floats:
        """A seat that follows no generator keeps everything."""
        tokens, genes = np.eye(len(generators)), {}
        for seat, name in enumerate(generators):
            if name in SCRIPTS:
                tokens[seat] = SCRIPTS[name][0](self.view(seat))
            elif name is not None:
                genes[seat] = GENE_SETS.get(name, self._genes[seat] / 100)
        if genes:
            plans = Plans([self.view(seat) for seat in genes], np.array(list(genes.values())))
            tokens[list(genes)] = plans.shares
        return tokens

    def _outcome(self, shares: Floats) -> str:
        kept, stolen = shares[self.seat], np.maximum(-shares, 0).sum()
        uses = f"gave {1 - kept - stolen:z4.0%}, kept {kept:4.0%}, stole {stolen:4.0%}"
        return f"{uses}: popularity {self.score:.1f}"

    def frame(self) -> dict[str, Any]:
        """`shares` are the last round's, in percent. `groups` gives each group's first member."""
        last = self.shares[-1:].sum(axis=0)
        return {
            "round": self.tick,
            "rounds": self.limit,
            "popularity": self.network.popularity.round(2).tolist(),
            "before": self.popularity[-2:][0].round(2).tolist(),
            "shares": (100 * last).round().astype(int).tolist(),
            "groups": self.network.friends().argmax(axis=1).tolist(),
            "others": list(self.partners.values()),
            "given": 0 < self.tick <= len(self.scenario.moves),
        }

    def status(self) -> dict[str, str | float]:
        """The scenario may leave the number of players unsaid."""
        return {"players": self.scenario.size}

    def results(self) -> dict[str, Any]:
        """`copies_mean` is over the agent and all its copies."""
        final = self.network.popularity
        copies = [self.seat, *(seat for seat, name in self.partners.items() if name == SELF)]
        return {
            "rank": 1 + int((final > self.score + 1e-6).sum()),
            "society_mean": float(final.mean()),
            "copies_mean": float(final[copies].mean()),
        }

    def details(self, decisions: Sequence[Decision]) -> dict[str, Any]:
        return {
            "others": list(self.partners.values()),
            "first_popularity": self.popularity[0].tolist(),
            "popularity": self.popularity[1:].tolist(),
            "influence": self.network.influence.tolist(),
        }

    def conclusion(self) -> list[str]:
        results = self.results()
        place = f"place {results['rank']} of {self.scenario.size}"
        mean = f"the mean is {results['society_mean']:.1f}"
        return [f"Final popularity {self.score:.1f}, {place}; {mean}."]
