"""One participant's way from consent to debrief. The store says where they are."""

from enum import Enum, auto

from robosim.files.versions import versions
from robosim.study.data.store import ENDED, PILOT, Store
from robosim.study.design.plan import StudyPlan
from robosim.study.sessions.trial import Trial, timestamp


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
        role: str,
        slot: int,
        replaces: str | None = None,
    ) -> None:
        """A pilot follows the order of `slot` without taking it."""
        self.plan, self.name, self.role, self.slot = plan, name, role, slot
        self._store, self._replaces, self._key = store, replaces, {"participant": name}

    @property
    def screen(self) -> Screen:
        enrolled = self._store.rows("participants", **self._key)
        if not enrolled:
            return Screen.CONSENT
        if not enrolled[0]["instructed"]:
            return Screen.INSTRUCTIONS
        played = self._store.rows("trials", **self._key)
        for last in played[-1:] if self.plan.protocol.questions else ():
            if last["trial"] and last["state"] == ENDED and not last["questioned"]:
                return Screen.QUESTIONS
        return Screen.TRIAL if len(played) < len(self.plan.trials(self.slot)) else Screen.DEBRIEF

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
                role=self.role,
                slot=None if self.role == PILOT else self.slot,
                consented_at=timestamp(),
                settings=self.plan.settings,
                versions=versions(),
            )

    def finish_instructions(self) -> None:
        self._store.change("participants", self._key, instructed=True)

    def next_trial(self) -> Trial:
        """A trial that was ever started is never offered again."""
        planned = self.plan.trials(self.slot)[len(self._store.rows("trials", **self._key))]
        return Trial(self.plan, self._store, self.name, planned)

    def answers(self) -> dict[str, str]:
        """So far, about the last trial."""
        given = self._store.rows("answers", **self._last_trial())
        return {each["question"]: each["answer"] for each in given}

    def answer(self, question: str, answer: str) -> None:
        self._store.put("answers", {**self._last_trial(), "question": question}, answer=answer)

    def finish_questions(self) -> None:
        self._store.change("trials", self._last_trial(), questioned=True)

    def note_debriefed(self) -> None:
        self._store.change("participants", self._key, debriefed=True)

    def _last_trial(self) -> dict[str, object]:
        return {**self._key, "trial": self._store.rows("trials", **self._key)[-1]["trial"]}
