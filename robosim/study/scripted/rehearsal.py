"""Scripted operators go through the protocol, by the same session as people."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from robosim.aat.choice import Choice
from robosim.aat.seeds import stream
from robosim.core.domain import Domain
from robosim.core.simulator import Simulator
from robosim.domains.table.rules.clock import ticks
from robosim.errors import InputError
from robosim.lab.tables import made_folder
from robosim.study.data.outputs import clear, remove_outputs
from robosim.study.data.records import REHEARSAL
from robosim.study.data.store import SCRIPTED, STORE, open_store, sole_use
from robosim.study.design.plan import StudyPlan
from robosim.study.sessions.session import Screen, Session
from robosim.study.sessions.trial import RECORDINGS, Trial

SCRIPTS = {"solo": 2 / 3, "ask-first": 1 / 3}
"""With their chances. The paper's participants seldom had the robot ask."""
USUAL_REACTION = (0.8, 2.5)
"""The range of operators' median seconds from looking at the table to clicking."""

Progress = Callable[[Iterable[int], int], Iterable[int]]


def rehearse(folder: Path, domain: Domain, progress: Progress = lambda slots, _: slots) -> Path:
    """Fill every slot in the study's rehearsal folder, in place of the last rehearsal."""
    plan = StudyPlan(folder, domain)
    apart, total = made_folder(folder / REHEARSAL), plan.protocol.participants
    if not (apart / STORE).exists() and any(apart.glob("[!.]*")):
        raise InputError(f"{apart}: holds files that are not a rehearsal's; move them")
    with sole_use(apart), open_store(apart, durable=False) as store:
        if any(each["role"] != SCRIPTED for each in store.rows("participants")):
            raise InputError(f"{apart}: holds people's data, not a rehearsal; move it")
        remove_outputs(store)
        store.remove("participants")
        for each in apart.glob(f"{RECORDINGS}/{SCRIPTED}-*"):
            clear(each, RECORDINGS, within=apart)
        for slot in progress(range(1, total + 1), total):
            session = Session(plan, store, f"{SCRIPTED}-{slot:02}", SCRIPTED, slot)
            operate(session, stream(plan.protocol.seed, f"operator {slot}"))
    return apart


def operate(session: Session, rng: np.random.Generator) -> None:
    """Take the session from wherever it is to its end. Ratings are drawn at random."""
    script = str(rng.choice(list(SCRIPTS), p=list(SCRIPTS.values())))
    reaction = rng.uniform(*USUAL_REACTION)
    while (screen := session.screen) is not Screen.DEBRIEF:
        if screen is Screen.CONSENT:
            session.consent()
        elif screen is Screen.INSTRUCTIONS:
            session.finish_instructions()
        elif screen is Screen.TRIAL:
            _play(session.plan.simulator, session.next_trial(), script, reaction, rng)
        else:
            for each in session.plan.protocol.questions:
                rating = str(rng.integers(each.points) + 1)
                session.answer(each.name, rating if each.ends else "(scripted answer)")
            session.finish_questions()
    session.note_debriefed()


def _play(
    simulator: Simulator, trial: Trial, script: str, reaction: float, rng: np.random.Generator
) -> None:
    episode = trial.episode
    table = episode.environment
    selector = simulator.build_selector(table.catalog.selector(script), table, table.seat)
    trial.start()
    while trial.running:
        answer = selector.choose(episode.situation())
        wanted = answer.generator if isinstance(answer, Choice) else answer
        trial.advance(max(1, ticks(reaction * rng.lognormal(0, 0.4))))
        if wanted != trial.chosen:
            trial.click(wanted)
