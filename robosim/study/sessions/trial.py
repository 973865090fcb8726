"""One trial in each role. Every input goes to the store before it reaches the run."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from robosim.aat.inputs import Steer
from robosim.core.domain import Domain
from robosim.core.episode import UserMove
from robosim.domains.table.interventions import Reach
from robosim.domains.table.world.bystanders import HandMove
from robosim.recording.recorder import Recorder
from robosim.study.data.store import CLOSED, ENDED, RUNNING, Store
from robosim.study.design.plan import PlannedTrial, StudyPlan
from robosim.study.design.protocol import AT_ONCE, BYSTANDER, OPERATOR, PARTNER
from robosim.study.sessions.outcomes import outcome_of, save, trial_outcome
from robosim.study.sessions.side_task import side_results, sums

SAVE_EVERY = 5
"""Seconds at the table."""
SMOOTH_GAP = 0.25
"""Seconds between two pictures. Whatever is over this counts as lag."""


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def replaces_selector(role: str, domain: Domain, scenario: Any) -> bool:
    """Whether the participant does the selector's own job, and so has it as a matched opponent."""
    if role == PARTNER:
        return not domain.environment(scenario, domain.catalog_of(scenario)).partners
    return role == OPERATOR


class Trial:
    """Any opponent plays the world at once. The participant's run begins at `start`."""

    def __init__(
        self, plan: StudyPlan, store: Store, participant: str, planned: PlannedTrial
    ) -> None:
        self.planned, self.plan, self._store = planned, plan, store
        self._key = {"participant": participant, "trial": planned.number}
        cell, role = planned.cell, plan.protocol.role
        named = {"name": f"{participant}, trial {planned.number}", "description": ""}
        scenario, simulator = planned.scenario.model_copy(update=named), plan.simulator(cell)
        self._opponent, selector = None, cell.selector
        if matched := replaces_selector(role, plan.domain, scenario):
            opponent = Recorder(simulator, scenario, selector).finish()
            save(opponent, store, self._key, opponent=True)
            self._opponent = outcome_of(opponent, role)
        playing = cell.advice or not matched
        self.recorder = Recorder(simulator, scenario, selector if playing else None)
        if cell.advice:
            self.recorder.send(Steer(None))
        self.episode = self.recorder.run.episode
        self.running = False
        self._lag = 0.0

    def start(self) -> None:
        planned = self.planned
        self._store.add(
            "trials",
            **self._key,
            condition=planned.cell.label,
            world_number=planned.world_number,
            world=planned.world,
            scenario=self.episode.scenario.model_dump(mode="json"),
            started_at=timestamp(),
            opponent=self._opponent,
            state=RUNNING,
        )
        self.running = True

    def advance(self, count: int, waited: float = 0.0) -> None:
        """`waited` is the real time since the last call."""
        if not self.running:
            return
        self._lag += max(0.0, waited - SMOOTH_GAP)
        before, spell = self.episode.tick, self._ticks_between_saves()
        self.recorder.advance_to(before + count)
        if self.episode.over:
            self.stop()
        elif self.episode.tick // spell > before // spell:
            self._note_progress()

    def stop(self) -> None:
        """Store the outcome. A trial that is stopped before its end is flagged as broken."""
        if self.running:
            self.running = False
            role, cell = self.plan.protocol.role, self.planned.cell
            outcome = trial_outcome(self.recorder, role, cell, self._store, self._key)
            self._note_progress(state=ENDED if self.episode.over else CLOSED, outcome=outcome)
            save(self.recorder, self._store, self._key)

    def _ticks_between_saves(self) -> int:
        return SAVE_EVERY * self.episode.clock.ticks

    def _note(self, table: str, **values: object) -> None:
        with self._store.together():
            self._store.add(table, **self._key, tick=self.episode.tick, **values)
            self._note_progress()

    def _move(self, move: Any) -> None:
        self._note("moves", made_at=timestamp(), input=asdict(move))
        self.recorder.send(move)

    def _note_progress(self, **more: object) -> None:
        lag = round(self._lag, 2)
        self._store.change("trials", self._key, tick=self.episode.tick, lag_s=lag, **more)


class OperatorTrial(Trial):
    chosen: str | None = None

    def click(self, generator: str) -> None:
        if self.running:
            self._note("clicks", generator=generator)
            self.recorder.send(Steer(generator, self.plan.protocol.clicks == AT_ONCE))
            self.chosen = generator


class BystanderTrial(Trial):
    """One hand does both the moves and the side task, so helping takes time from the sums."""

    def __init__(
        self, plan: StudyPlan, store: Store, participant: str, planned: PlannedTrial
    ) -> None:
        super().__init__(plan, store, participant, planned)
        self._sums = sums(planned.scenario.seed)
        self.sum, self.side_score = next(self._sums), 0

    @property
    def pending(self) -> list[HandMove]:
        """The hand's move under way, and the one that waits."""
        world = self.episode.environment.world
        return [each for each in (world.hand.move, world.waiting_move) if each]

    @property
    def can_answer(self) -> bool:
        return self.running and self.planned.cell.side_task and not self.pending

    def reach(self, move: Reach) -> None:
        if self.running:
            self._move(move)

    def answer(self, choice: int) -> None:
        if self.can_answer:
            problem, _, right = self.sum
            self._note("side_answers", problem=problem, answer=choice, correct=choice == right)
            given = self._store.rows("side_answers", **self._key)
            self.sum, self.side_score = next(self._sums), side_results(given)["side_score"]


class PartnerTrial(Trial):
    """Time stands still while it is the participant's turn."""

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(self.episode.environment.user_moves()) if self.running else ()

    def move(self, move: str) -> None:
        if move in self.moves:
            self._move(UserMove(move))
            self.advance(1)

    def wait(self) -> None:
        """Let a tick pass in which the participant has no move."""
        if not self.moves:
            self.advance(1)

    def _ticks_between_saves(self) -> int:
        """So that a crash takes back no earnings that the participant has seen."""
        return 1


TRIALS: dict[str, type[Trial]] = {
    OPERATOR: OperatorTrial,
    BYSTANDER: BystanderTrial,
    PARTNER: PartnerTrial,
}
