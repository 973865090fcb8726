"""A scripted participant, who goes through the same session as a person."""

import math
from collections.abc import Iterable

import numpy as np

from robosim.study.design.questions import BETWEEN, MULTIPLE, NUMBER, SCALE, SINGLE, Question
from robosim.study.design.scripts import LONGEST, Traits
from robosim.study.scripted.players import play
from robosim.study.sessions.session import Screen, Session

TIMES = ("delay", "pace", "reaction")
FREE_TEXT = "(scripted answer)"


def play_through(session: Session, rng: np.random.Generator) -> None:
    """Take the session from wherever it is to its end."""
    protocol = session.plan.protocol
    scripts, leaning = protocol.rehearsal, rng.random()
    quirks = {trait: rng.normal(0, scripts.spread) for trait in Traits.model_fields}

    def traits_at(levels: Iterable[str]) -> Traits:
        planted = scripts.planted(levels).items()
        return Traits(**{trait: _varied(trait, usual, quirks[trait]) for trait, usual in planted})

    in_group = latest = traits_at(protocol.group(session.slot).values())
    while (screen := session.screen) is not Screen.DEBRIEF:
        if screen is Screen.CONSENT:
            session.consent()
        elif screen is Screen.INSTRUCTIONS:
            session.finish_instructions()
        elif screen is Screen.TRIAL:
            trial = session.next_trial()
            latest = traits_at(trial.planned.cell.levels.values())
            play(trial, latest, leaning, rng)
        else:
            for each in session.questions:
                traits = latest if each.when == BETWEEN else in_group
                session.answer(each.name, _answer(each, traits, rng))
            session.finish_questions()
    session.note_debriefed()


def _varied(trait: str, usual: float, quirk: float) -> float:
    """One participant's own value. A chance of 0 or 1 stays so."""
    if trait == "rating":
        return usual + quirk
    factor = math.exp(quirk)
    if trait in TIMES:
        return min(LONGEST, usual * factor)
    return usual * factor / (usual * factor + (1 - usual))


def _answer(question: Question, traits: Traits, rng: np.random.Generator) -> str:
    if question.expected:
        return _check_answer(question, rng.random() < traits.attention)
    if question.kind == SCALE:
        points = question.points
        score = round(rng.normal((points + 1) / 2 + traits.rating, points / 6))
        score = min(points, max(1, score))
        return str(points + 1 - score if question.reverse else score)
    if question.kind == SINGLE:
        return str(rng.choice(question.offered))
    if question.kind == MULTIPLE:
        return question.stored([each for each in question.offered if rng.random() < 0.5])
    if question.kind == NUMBER:
        low = min(0, question.max or 0) if question.min is None else question.min
        high = low + 100 if question.max is None else question.max
        return f"{min(high, max(low, round(rng.uniform(low, high)))):.15g}"
    return FREE_TEXT


def _check_answer(question: Question, attentive: bool) -> str:
    """One who is not attentive takes a wrong choice, or where there is none gives no answer."""
    answers = [question.stored([each]) for each in question.offered or question.expected or ()]
    if question.kind == MULTIPLE:
        answers.append(question.stored(question.expected or ()))
    return next((each for each in answers if question.passes(each) == attentive), "")
