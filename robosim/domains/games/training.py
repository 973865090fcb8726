"""The training of appendix A.1.3 (Implementation I) and section 4.2.1 (Implementation II)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, product

from robosim.aat.choice import Selector
from robosim.aat.episode import Situation
from robosim.aat.model import Model
from robosim.aat.run import Run
from robosim.aat.seeds import stream, training_seed
from robosim.aat.selectors.fixed import Always
from robosim.aat.training import Observation, fit_model
from robosim.core.agent import Agent
from robosim.core.episode import DomainEpisode
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.domains.games.environment import GameEnvironment
from robosim.domains.games.game import SEATS
from robosim.domains.games.player import Seat, long_run
from robosim.domains.games.scenario import GameScenario
from robosim.domains.games.selectors import best_of, keep_or_draw

SWITCH_ROUNDS = range(0, 20, 2)
REPEATS = 3
REACTION_CHANCE = 0.4

Lesson = tuple[GameScenario, str, str, int]
"""A match, the generator observed, the partner's, and the round at which the agent takes it up."""


def train(training: Training) -> Model:
    """Every lesson is given in both seats. `worlds` is how often."""
    training.allow(set_keys=["rules", "rows", "columns", "payoffs", "implementation"])
    repertoire, numbers = training.catalog.repertoire, count()
    names, settings = repertoire.names, {"seed": training.seed}

    def given(
        partners: Sequence[str], switches: Iterable[int], simulator: Simulator = training.simulator
    ) -> list[Observation]:
        tasks = []
        for seat, generator in product(SEATS, names):
            lessons = []
            for other, switch in product(names, switches):
                keys = {"seat": seat + 1, "seed": training_seed(training.seed, next(numbers))}
                lessons.append(
                    (training.scenario.model_copy(update=keys), generator, other, switch)
                )
            tasks.append((simulator, lessons, partners))
        return list(training.map(_observe_all, tasks))

    if training.scenario.implementation == 2:
        seen = given(["fixed", "random"], [0] * (training.worlds or REPEATS))
        return fit_model(repertoire, seen, settings)
    switches = [*SWITCH_ROUNDS] * (training.worlds or 1)
    seen = [each for kind in ("fixed", *Reactive.RULES) for each in given([kind], switches)]
    half_trained = Simulator(training.simulator.domain, [fit_model(repertoire, seen)])
    return fit_model(repertoire, seen + given(["alegaatr"], switches, half_trained), settings)


def _observe_all(
    simulator: Simulator, lessons: Iterable[Lesson], partners: Sequence[str]
) -> Iterator[Observation]:
    for (scenario, generator, other, switch), kind in product(lessons, partners):
        catalog = simulator.domain.catalog_of(scenario)
        game = GameEnvironment(scenario, catalog)
        partner: Selector = Always(other)
        if kind in Reactive.RULES:
            partner = Reactive(game, kind, other)
        elif kind != "fixed":
            partner = simulator.build_selector(catalog.selector(kind), game, game.other, "partner")
        agent = Agent(game, game.other, catalog.repertoire, partner)
        yield from _observe(DomainEpisode(game, [agent]), generator, switch)


def _observe(episode: DomainEpisode, generator: str, switch: int) -> Iterator[Observation]:
    """Play a random generator for `switch` rounds, then `generator`, noting its mean from there."""
    names = episode.repertoire.names
    run = Run(
        episode, Always(names[stream(episode.scenario.seed, "training").integers(len(names))])
    )
    run.advance_to(switch * episode.ticks_per_decision)
    run.selector = Always(generator)
    end = run.finish().episode.situation()
    assert end.baselines is not None
    purported = end.share(end.baselines[names.index(generator)])
    for decision in run.decisions[switch:]:
        now = decision.situation
        mean = (end.earned[generator] - now.earned[generator]) / (end.time - now.time)
        yield Observation(generator, now.veracity, end.share(mean), baseline=purported)


class Reactive:
    """Appendix A.1.3. It is told the agent's generator, so it serves in training only."""

    RULES = ("stationary", "cournot", "fair", "stackelberg")

    def __init__(self, game: GameEnvironment, rule: str, first: str) -> None:
        self._game, self._rule, self._first = game, rule, first
        self._rng = stream(game.scenario.seed, "partner")

    def choose(self, situation: Situation) -> str:
        if situation.active is None or self._rng.random() >= REACTION_CHANCE:
            return situation.active or self._first
        best = _reactions(
            situation.view.seat, self._rule, self._game.played_by[-1][self._game.seat]
        )
        return keep_or_draw(situation.active, best, self._rng)


@cache
def _reactions(seat: Seat, rule: str, agents: str) -> list[str]:
    def worth(own: str) -> float:
        """What `own` pays against the generator that the agent is expected to answer it with."""
        replies = best_of(seat, lambda reply: long_run(seat.opposite, reply, own))
        match rule:
            case "stationary":
                replies = [agents]
            case "cournot":
                replies = [agents] if agents in replies else replies[:1]
            case "fair":
                content = long_run(seat.opposite, agents, own) >= seat.opposite.purported("cfr")
                replies = [agents if content else "cfr"]
        return max(long_run(seat, own, reply) for reply in replies)

    return best_of(seat, worth)
