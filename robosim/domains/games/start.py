"""The selectors of the games by name, and where every interface starts a match."""

from dataclasses import replace
from functools import cache

from robosim.aat.choice import Selector
from robosim.aat.model import Model
from robosim.aat.run import Run
from robosim.aat.seeds import stream
from robosim.aat.selectors.baselines import BASELINE_KINDS
from robosim.aat.selectors.fixed import always
from robosim.aat.selectors.kinds import SelectorKind, SelectorSpec, Setup, parse_selector
from robosim.aat.selectors.variants import ALEGAATR_KINDS
from robosim.domains.games import opponents
from robosim.domains.games.alegaatr import implementation_one, implementation_two, seat_model
from robosim.domains.games.episode import PAPER_ROUNDS, GameEpisode, Match
from robosim.domains.games.game import Game
from robosim.domains.games.generators import GENERATORS, RANDOM_MOVES, generator_names
from robosim.domains.games.player import Seat
from robosim.domains.games.training import train

TEST_GROUP = (
    always(RANDOM_MOVES, "Any action, with equal chance"),
    SelectorKind("greedy-negative", "Bully while its total is positive", opponents.GreedyNegative),
    SelectorKind("coop-greedy", "Coop, and Bully one round in four", opponents.CoopGreedy),
    SelectorKind("round-number", "Coop for half the game, then Bully", opponents.RoundNumber),
)
"""Appendix A.3. They play outside the generators, so they serve as partners only."""


@cache
def selector_kinds(implementation: int) -> tuple[SelectorKind, ...]:
    build = implementation_one if implementation == 1 else implementation_two
    kinds = (
        *ALEGAATR_KINDS,
        *BASELINE_KINDS,
        SelectorKind("alegaatr", "The paper's selector for this implementation", build, Model),
        SelectorKind("bbl", "A best response to its belief", opponents.BeliefLearner),
        SelectorKind("eee", "The best mean so far, and at times any", opponents.eee),
        SelectorKind("spp", "S++: keeps what meets its aspiration", opponents.spp),
        SelectorKind("switch", "One generator, then another", opponents.Switch),
        *(always(name, GENERATORS[name][1]) for name in generator_names(implementation)),
    )
    return tuple({kind.name: kind for kind in kinds}.values())


@cache
def parse_player(text: str, implementation: int, partner: bool = False) -> SelectorSpec:
    return parse_selector(text, selector_kinds(implementation) + TEST_GROUP * partner)


def new_match(
    game: Game, implementation: int, seed: int, rounds: int | None = None, seat: int | None = None
) -> Match:
    """The seat is drawn by lot unless it is given."""
    index = int(stream(seed, "seats").integers(2)) if seat is None else seat
    return Match(Seat(game, implementation, index), rounds or PAPER_ROUNDS[implementation], seed)


def start_match(
    match: Match, selector: str, partner: str, model: Model | None = None
) -> Run[GameEpisode]:
    """With no `model`, a selector that needs one trains it, once for each process."""
    implementation, opposite = match.seat.implementation, replace(match, seat=match.seat.opposite)
    own = _build(parse_player(selector, implementation), match, "selector", model)
    other = _build(parse_player(partner, implementation, True), opposite, "partner", model)
    return Run(GameEpisode(match, other), own)


def _build(spec: SelectorSpec, match: Match, purpose: str, model: Model | None) -> Selector:
    seat = match.seat
    if spec.kind.model is not None:
        model = seat_model(model or train(seat.game, seat.implementation, 0), seat.index)
    # The rules and the length of a game are common knowledge, so every kind is briefed.
    return spec.build(Setup(match.repertoire, stream(match.seed, purpose), model, briefing=match))
