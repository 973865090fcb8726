"""One participant's way from consent to debrief. The store says where they are."""

from enum import Enum, auto

from robosim.files.versions import versions
from robosim.study.data.store import ENDED, PILOT, Row, Store
from robosim.study.design.plan import StudyPlan
from robosim.study.design.questions import AFTER, BEFORE, BETWEEN, Question
from robosim.study.sessions.trial import TRIALS, Trial, timestamp


class Screen(Enum):
    CONSENT = auto()
    INSTRUCTIONS = auto()
    TRIAL = auto()
    QUESTIONS = auto()
    DEBRIEF = auto()


class Session:
    def __init__(
        self,
        plan: StudyPlan,
        store: Store,
        name: str,
        kind: str,
        slot: int,
        replaces: str | None = None,
    ) -> None:
        """`kind` is person, pilot or scripted. A pilot follows `slot` without taking it."""
        self.plan, self.name, self.kind, self.slot = plan, name, kind, slot
        self._store, self._replaces, self._key = store, replaces, {"participant": name}
        self._planned = plan.trials(slot)

    @property
    def screen(self) -> Screen:
        enrolled = self._store.rows("participants", **self._key)
        if not enrolled:
            return Screen.CONSENT
        if self.questions:
            return Screen.QUESTIONS
        if not enrolled[0]["instructed"]:
            return Screen.INSTRUCTIONS
        return Screen.TRIAL if len(self._played()) < len(self._planned) else Screen.DEBRIEF

    @property
    def questions(self) -> list[Question]:
        """The questionnaire that is due, if any. A practice or a broken trial has none."""
        done = {each["time"] for each in self._store.rows("questionnaires", **self._key)}
        played = self._played()
        last = played[-1] if played else None
        due = {
            BEFORE: BEFORE not in done,
            BETWEEN: last and last["trial"] and last["state"] == ENDED and not last["questioned"],
            AFTER: AFTER not in done and len(played) == len(self._planned),
        }
        questionnaires = (self.plan.protocol.questions_at(when) for when in due if due[when])
        return next(filter(None, questionnaires), [])

    @property
    def debriefed(self) -> bool:
        return bool(self._store.rows("participants", **self._key, debriefed=True))

    def consent(self) -> None:
        """Nothing about a participant is stored before this."""
        with self._store.together():
            if self._replaces:
                self._store.change("participants", {"participant": self._replaces}, replaced=True)
            self._store.add(
                "participants",
                **self._key,
                role=self.kind,
                slot=None if self.kind == PILOT else self.slot,
                consented_at=timestamp(),
                settings=self.plan.settings,
                versions=versions(),
            )
            if self.kind == PILOT:
                self._store.add("pilots", **self._key, slot=self.slot)

    def finish_instructions(self) -> None:
        self._store.change("participants", self._key, instructed=True)

    def next_trial(self) -> Trial:
        """A trial that was ever started is never offered again."""
        planned = self._planned[len(self._played())]
        return TRIALS[self.plan.protocol.role](self.plan, self._store, self.name, planned)

    def answers(self) -> dict[str, str]:
        """So far, in the questionnaire that is due."""
        given = self._store.rows("answers", **self._about(self.questions[0].when))
        return {each["question"]: each["answer"] for each in given}

    def answer(self, question: str, answer: str) -> None:
        """An empty answer takes the last one back."""
        when = next(each.when for each in self.plan.protocol.questions if each.name == question)
        key = {**self._about(when), "question": question}
        if answer:
            self._store.put("answers", key, answer=answer)
        else:
            self._store.remove("answers", **key)

    def finish_questions(self) -> None:
        if (when := self.questions[0].when) == BETWEEN:
            self._store.change("trials", self._about(when), questioned=True)
        else:
            self._store.add("questionnaires", **self._key, time=when)

    def note_debriefed(self) -> None:
        self._store.change("participants", self._key, debriefed=True)

    def _played(self) -> list[Row]:
        return self._store.rows("trials", **self._key)

    def _about(self, when: str) -> Row:
        return {**self._key, "trial": self._played()[-1]["trial"] if when == BETWEEN else None}
