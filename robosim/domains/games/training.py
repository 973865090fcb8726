"""The training of appendix A.1.3 (Implementation I) and section 4.2.1 (Implementation II)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product

from robosim.aat.choice import Selector
from robosim.aat.model import Model
from robosim.aat.run import Run
from robosim.aat.seeds import stream, training_seed
from robosim.aat.selectors.baselines import RandomChoice
from robosim.aat.selectors.fixed import Always
from robosim.aat.selectors.kinds import Setup
from robosim.aat.training import Observation, fit_model
from robosim.domains.games.alegaatr import implementation_one, seat_model
from robosim.domains.games.episode import PAPER_ROUNDS, GameEpisode, Match, repertoire_of
from robosim.domains.games.game import SEATS, Game
from robosim.domains.games.opponents import Reactive
from robosim.domains.games.player import Seat

SWITCH_ROUNDS = range(0, 20, 2)
REPEATS = 3


@lru_cache(maxsize=16)
def train(game: Game, implementation: int, seed: int) -> Model:
    """Every lesson is given in both seats."""
    repertoire, numbers = repertoire_of(game, implementation), count()
    names = repertoire.names

    def lessons(repeats: range) -> Iterator[tuple[Match, str, str, int]]:
        for index, generator, other, repeat in product(SEATS, names, names, repeats):
            seat, luck = Seat(game, implementation, index), training_seed(seed, next(numbers))
            yield Match(seat, PAPER_ROUNDS[implementation], luck), generator, other, repeat

    seen: list[Observation] = []
    if implementation == 2:
        for match, generator, other, _ in lessons(range(REPEATS)):
            fickle = RandomChoice(Setup(repertoire, stream(match.seed, "partner")))
            seen += observe(match, Always(other), generator)
            seen += observe(match, fickle, generator)
        return fit_model(repertoire, seen, {"seed": seed})

    for match, generator, other, switch in lessons(SWITCH_ROUNDS):
        seen += observe(match, Always(other), generator, switch)
    for rule in Reactive.RULES:
        for match, generator, other, switch in lessons(SWITCH_ROUNDS):
            partner = Reactive(match.seat.opposite, rule, other, stream(match.seed, "partner"))
            seen += observe(match, partner, generator, switch)
    half_trained = fit_model(repertoire, seen)
    for match, generator, _, switch in lessons(SWITCH_ROUNDS):
        model = seat_model(half_trained, match.seat.opposite.index)
        peer = implementation_one(Setup(repertoire, stream(match.seed, "partner"), model))
        seen += observe(match, peer, generator, switch)
    return fit_model(repertoire, seen, {"seed": seed})


def observe(
    match: Match, partner: Selector, generator: str, switch: int = 0
) -> Iterator[Observation]:
    """Play a random generator for `switch` rounds, then `generator`, noting its mean from there."""
    names = match.seat.names
    first = names[stream(match.seed, "training").integers(len(names))]
    run = Run(GameEpisode(match, partner, reveal=True), Always(first))
    run.advance_to(switch)
    run.selector = Always(generator)
    total = run.finish().episode.situation().earned[generator]
    for decision in run.decisions[switch:]:
        situation = decision.situation
        assert situation.baselines is not None
        outcome = (total - situation.earned[generator]) / (match.rounds - decision.tick)
        purported = situation.baselines[names.index(generator)]
        yield Observation(generator, situation.veracity, outcome, baseline=purported)
