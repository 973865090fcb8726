"""One trial: its clicks go to the store before they reach the robot."""

from datetime import UTC, datetime
from pathlib import Path

from robosim.aat.inputs import Steer
from robosim.core.domain import Domain
from robosim.core.simulator import Simulator
from robosim.domains.table.robot.generator import RequestGenerator
from robosim.domains.table.rules.clock import DECISION_SECONDS, seconds, ticks
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.files.schema import validate
from robosim.lab.tables import made_folder
from robosim.recording.file import SUFFIX, save_recording
from robosim.recording.history import Sent
from robosim.recording.recorder import Recorder
from robosim.study.data.store import CLOSED, CRASHED, ENDED, RUNNING, Row, Store
from robosim.study.design.plan import PlannedTrial, StudyPlan, physics_of
from robosim.study.design.protocol import AT_ONCE

RECORDINGS = "recordings"
SAVE_EVERY = ticks(DECISION_SECONDS)
SMOOTH_GAP = 0.25
"""Seconds between two pictures. Whatever is over this counts as lag."""


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def recording_path(participant: str, trial: int, opponent: bool = False) -> Path:
    """The path of a trial's recording, relative to the study's folder."""
    stem = f"trial-{trial}-opponent" if opponent else f"trial-{trial}"
    return Path(RECORDINGS, participant, stem + SUFFIX)


class Trial:
    """One round. The opponent plays its world at once; the participant's run begins at `start`."""

    def __init__(
        self, plan: StudyPlan, store: Store, participant: str, planned: PlannedTrial
    ) -> None:
        self.planned, self._store, self._plan = planned, store, plan
        self._participant = participant
        self._key = {"participant": participant, "trial": planned.number}
        named = {"name": f"{participant}, trial {planned.number}", "description": ""}
        scenario = planned.scenario.model_copy(update=named)
        opponent = Recorder(plan.simulator, scenario, plan.opponent).finish()
        _save(opponent, store, participant, planned.number, opponent=True)
        self._opponent = outcome_of(opponent)
        adviser = plan.opponent if plan.protocol.advice else None
        self.recorder = Recorder(plan.simulator, scenario, adviser)
        if adviser:
            self.recorder.send(Steer(None))
        self.episode = self.recorder.run.episode
        self.chosen: str | None = None
        self.running = False
        self._lag = 0.0

    def start(self) -> None:
        planned = self.planned
        self._store.add(
            "trials",
            **self._key,
            condition=planned.condition,
            world_number=planned.world_number,
            world=planned.world,
            scenario=self.episode.scenario.model_dump(mode="json"),
            started_at=timestamp(),
            opponent=self._opponent,
            state=RUNNING,
        )
        self.running = True

    def click(self, generator: str) -> None:
        if not self.running:
            return
        with self._store.together():
            self._store.add("clicks", **self._key, tick=self.episode.tick, generator=generator)
            self._note_progress()
        self.recorder.send(Steer(generator, self._plan.protocol.clicks == AT_ONCE))
        self.chosen = generator

    def advance(self, count: int, waited: float = 0.0) -> None:
        """`waited` is the real time since the last call."""
        if not self.running:
            return
        self._lag += max(0.0, waited - SMOOTH_GAP)
        before = self.episode.tick
        self.recorder.advance_to(before + count)
        if self.episode.over:
            self.stop()
        elif self.episode.tick // SAVE_EVERY > before // SAVE_EVERY:
            self._note_progress()

    def stop(self) -> None:
        """Store the outcome. A trial that is stopped before its end is flagged as broken."""
        if self.running:
            self.running = False
            state = ENDED if self.episode.over else CLOSED
            self._note_progress(state=state, outcome=outcome_of(self.recorder))
            _save(self.recorder, self._store, self._participant, self.planned.number)

    def _note_progress(self, **more: object) -> None:
        lag = round(self._lag, 2)
        self._store.change("trials", self._key, tick=self.episode.tick, lag_s=lag, **more)


def recover(store: Store, domain: Domain) -> None:
    """Flag the trials that a crash left running, and rebuild lost recordings from their clicks.

    The caller has sole use of the folder.
    """
    if store.rows("trials", state=RUNNING):
        store.change("trials", {"state": RUNNING}, state=CRASHED)
    for trial in store.rows("trials"):
        name, number = trial["participant"], trial["trial"]
        if (store.folder / recording_path(name, number)).exists():
            continue
        settings = store.rows("participants", participant=name)[0]["settings"]
        if settings != settings | physics_of(domain):
            continue  # It waits for a command that is given the same plug-ins.
        key, timing = {"participant": name, "trial": number}, settings["protocol"]["clicks"]
        clicks = (
            Sent(each["tick"], Steer(each["generator"], timing == AT_ONCE))
            for each in store.rows("clicks", **key)
        )
        scenario = validate(Scenario, trial["scenario"], store.folder, domain.catalog)
        rebuilt = Recorder(Simulator(domain), scenario, None).replay(clicks, trial["tick"])
        if trial["outcome"] is None:
            store.change("trials", key, outcome=outcome_of(rebuilt))
        _save(rebuilt, store, name, number)


def _save(played: Recorder, store: Store, name: str, trial: int, opponent: bool = False) -> None:
    path = store.folder / recording_path(name, trial, opponent)
    made_folder(path.parent)
    save_recording(played.recording, path)


def outcome_of(played: Recorder) -> Row:
    episode = played.run.episode
    asking = {
        g.name for g in episode.environment.catalog.generators if isinstance(g, RequestGenerator)
    }
    stretches = [each for each in played.story.stretches(episode.tick) if each.generator]
    requests = [each for each in stretches if each.generator in asking]
    return {
        "completed": episode.completed,
        "time_s": episode.time,
        "blocks_placed": episode.frame().placed,
        "switches": max(0, len(stretches) - 1),
        "requests": len(requests),
        "asking_s": seconds(sum(each.end - each.start for each in requests)),
        **{
            f"used_{name}_s": seconds(
                sum(s.end - s.start for s in stretches if s.generator == name)
            )
            for name in episode.repertoire.names
        },
    }
