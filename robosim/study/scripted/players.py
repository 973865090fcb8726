"""A script for each role. It has only the inputs that the window gives a person."""

import numpy as np

from robosim.aat.choice import Choice, Selector
from robosim.core.agent import Agent
from robosim.domains.table.interventions import Reach
from robosim.domains.table.rules.clock import TICKS_PER_SECOND, ticks
from robosim.domains.table.world.fitted import Person
from robosim.study.design.scripts import Traits
from robosim.study.sessions.outcomes import participants_seat
from robosim.study.sessions.trial import BystanderTrial, OperatorTrial, PartnerTrial, Trial

SUMS_A_SECOND, RIGHT_SUMS = 0.3, 0.9


def play(trial: Trial, traits: Traits, leaning: float, rng: np.random.Generator) -> None:
    """`leaning`, from 0 to 1, is the participant's own in all trials: the lower, the sooner
    an operator asks."""
    trial.start()
    match trial:
        case OperatorTrial():
            _operate(trial, "ask-first" if leaning < traits.asking else "solo", traits, rng)
        case BystanderTrial():
            _stand_by(trial, traits, rng)
        case PartnerTrial():
            _take_turns(trial, traits, rng)


def _operate(trial: OperatorTrial, script: str, traits: Traits, rng: np.random.Generator) -> None:
    agent = trial.episode.agent
    selector = _selector(trial, script, agent)
    while trial.running:
        wanted = _wish(selector, agent)
        trial.advance(max(1, ticks(traits.reaction * rng.lognormal(0, 0.4))))
        if wanted != trial.chosen:
            trial.click(wanted)


def _stand_by(trial: BystanderTrial, traits: Traits, rng: np.random.Generator) -> None:
    """Looks up once a second, just after the robot's decision, and at the end of each move."""
    episode = trial.episode
    world = episode.environment.world
    hand = world.bystander.temperament
    pace = max(traits.pace, hand.pace)
    own = traits.model_dump(include={"willingness", "delay", "tiring"})
    person = Person(**own, pace=pace, pause=pace - hand.pace).bystander(hand, rng)
    while trial.running:
        look = episode.tick + 1 + -episode.tick % TICKS_PER_SECOND
        due = world.hand.limb.due if trial.pending else look
        trial.advance(max(1, min(look, due) - episode.tick))
        if trial.pending:
            continue
        if move := person.next_move(world.scene(episode.tick)):
            trial.reach(Reach(move.block, *move.to, move.flipped))
        elif trial.can_answer and rng.random() < SUMS_A_SECOND:
            _, choices, right = trial.sum
            trial.answer(right if rng.random() < RIGHT_SUMS else int(rng.choice(choices)))


def _take_turns(trial: PartnerTrial, traits: Traits, rng: np.random.Generator) -> None:
    """Plays as the scenario's own partner would, or else as the selector, but for mistakes."""
    episode, own = trial.episode, trial.planned.cell.selector
    environment = episode.environment
    seat = participants_seat(environment)
    agent = next(each for each in episode.agents if each.seat == seat)
    partners = trial.plan.simulator(trial.planned.cell).partners(environment, own)
    selector = _selector(trial, str(partners.get(seat, own)), agent)
    while trial.running:
        if episode.tick % episode.ticks_per_decision == 0:
            generator = _wish(selector, agent)
        if not trial.moves:
            trial.wait()
        elif rng.random() < traits.mistakes:
            trial.move(str(rng.choice(trial.moves)))
        else:
            trial.move(environment.usual_move(generator, rng))


def _selector(trial: Trial, name: str, agent: Agent) -> Selector:
    environment = trial.episode.environment
    spec = environment.catalog.selector(name)
    return trial.plan.simulator(trial.planned.cell).build_selector(spec, environment, agent.seat)


def _wish(selector: Selector, agent: Agent) -> str:
    answer = selector.choose(agent.situation())
    return answer.generator if isinstance(answer, Choice) else answer
