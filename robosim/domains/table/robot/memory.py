"""What the robot keeps from what it has seen and done, and who gets the credit."""

from collections.abc import Callable, Sequence

from robosim.domains.table.robot.generator import Conduct, Generator, Reason, RequestGenerator
from robosim.domains.table.robot.knowledge import Knowledge, Move
from robosim.domains.table.robot.sightings import Sightings
from robosim.domains.table.rules.clock import NEVER, TICKS_PER_SECOND, ticks
from robosim.domains.table.rules.layout import Point
from robosim.domains.table.rules.messages import Cause, Command, Outcome, Percept, Push
from robosim.domains.table.rules.survey import Survey, nearest

GOODWILL_RATE = 0.1  # λ. Five seconds after a setback, goodwill is still below one half.
PATIENCE_SECONDS = 15
CONDUCT_SECONDS = 7
MAX_FRUITLESS_PUSHES = 6


class Memory:
    def __init__(self, generators: Sequence[Generator], table: Survey) -> None:
        self.generators = {generator.name: generator for generator in generators}
        self._requests = {g.name: g for g in generators if isinstance(g, RequestGenerator)}
        self.table = self._last_gaze = table
        self.active: str | None = None
        self.move: Move | None = None
        self.last_request: str | None = None
        self.earned = dict.fromkeys(self.generators, 0.0)
        self._tick = 0
        self._lifted_on: str | None = None
        self._used = dict.fromkeys(self.generators, 0)
        self._achieved = dict.fromkeys(self.generators, 0)
        self._changes = self._changes_at_plan = 0
        """How often the table has changed. A correction that alters no verdict is no change."""
        self._failed_at: dict[str, int] = {}
        self._failed: dict[str, Command] = {}
        self._last_mover: str | None = None
        self._lowest_backlog = table.backlog
        self._pushers: tuple[str, ...] = ()
        """Who made each push since the backlog was at its lowest or the person last acted."""
        self._answered_at = dict.fromkeys(self._requests, 0)
        self._person_acted_at = dict.fromkeys(self._requests, 0)
        """Both on the request's own clock, which runs only while it asks."""
        self._goodwill = self._full_goodwill = dict.fromkeys(self._requests, 1.0)
        self._setbacks: set[str] = set()
        self._helped = self._harmed = 0
        self._conduct = (-NEVER, Conduct.IDLE)
        self._sightings = Sightings()
        self._working: tuple[Survey | None, list[str]] = None, []
        """The last table that was asked about, and the generators that have work on it."""

    def pass_time(self, tick: int) -> None:
        """Charge the time since the last call. Call it before anything else changes."""
        elapsed, self._tick = tick - self._tick, tick
        if self.move is not None:
            self._used[self.move.generator] += elapsed
        if self.active is not None and (self.move is None or self.active in self._requests):
            self._used[self.active] += elapsed

    def begin(self, move: Move) -> None:
        self.move, self._changes_at_plan = move, self._changes

    def observe(self, percept: Percept) -> None:
        before, (self.table, cause, outcome) = self.table, percept
        if cause is Cause.CORRECTION:
            self._changes += _verdicts(before) != _verdicts(self.table)
            return
        self._changes += before is not self.table
        if cause is Cause.PERSON:
            self._note_person(before, self.table)
        elif cause is Cause.LAST_MOVE and self._last_mover is not None:
            self._credit(self._last_mover, before, self.table)
        elif self.move is not None:
            self._credit(self.move.generator, before, self.table)
            if outcome is not None:
                self._end_move(self.move, outcome)
        if cause is Cause.PERSON or self.table.backlog < self._lowest_backlog:
            self._lowest_backlog, self._pushers = self.table.backlog, ()

    def _end_move(self, move: Move, outcome: Outcome) -> None:
        if outcome is Outcome.FAILED:
            self._failed_at[move.generator] = self._changes_at_plan
            self._failed[move.generator] = move.command
        if isinstance(move.command, Push):
            self._pushers += (move.generator,)
        self.move, self._last_mover = None, move.generator

    def end_second(self, gripper: Callable[[], Point]) -> None:
        """The once-a-second update behind the checkers."""
        table = self.table
        if table is not self._last_gaze and (self.move is None or table.task.in_centre(*gripper())):
            self._last_gaze = table
        if self._setbacks or self._goodwill != self._full_goodwill:
            rate = GOODWILL_RATE
            self._goodwill = {
                name: rate * value if name in self._setbacks else value + rate * (1 - value)
                for name, value in self._goodwill.items()
            }
            self._setbacks.clear()
        if self.active in self._requests:
            now = self._tick / TICKS_PER_SECOND
            self._sightings = self._sightings.after_speaking(now - 1, now)

    def knowledge(self, gripper: Point, committed: bool) -> Knowledge:
        used = self._used
        return Knowledge(
            self.table,
            self._last_gaze,
            gripper,
            self.move,
            committed,
            self._helped,
            self._harmed,
            {name: time / TICKS_PER_SECOND for name, time in used.items()},
            self._achieved,
            {name: (used[name] - at) / TICKS_PER_SECOND for name, at in self._answered_at.items()},
            self._goodwill,
            self._sightings,
            self._tick / TICKS_PER_SECOND,
        )

    def without_work(self, committed: bool) -> frozenset[str]:
        if (table := self.table) is not self._working[0]:
            self._working = (
                table,
                [n for n, each in self.generators.items() if each.has_work(table)],
            )
        working = set(self._working[1])
        # A committed move ends whoever is chosen, so it is no claim on an arm that others want.
        if self.move is not None and not (committed and working - self._requests.keys()):
            working.add(self.move.generator)
        return frozenset(self.generators.keys() - working.difference(self._going_to_and_fro()))

    def stalled(self) -> frozenset[str]:
        # Retrying the same block on an unchanged table is still the same stall.
        arms = [name for name, changes in self._failed_at.items() if changes == self._changes]
        requests = [
            name
            for name, acted_at in self._person_acted_at.items()
            if self._used[name] - acted_at >= PATIENCE_SECONDS * TICKS_PER_SECOND
        ]
        return frozenset(arms + requests + self._going_to_and_fro())

    def reasons(self, committed: bool) -> dict[str, Reason]:
        """For each generator that has no work or is stalled."""
        table = self.table
        reasons = {name: self._why_stalled(name) for name in sorted(self.stalled())}
        for name in sorted(self.without_work(committed).difference(self._going_to_and_fro())):
            reasons[name] = self.generators[name].why_no_work(table)
        return reasons

    def _why_stalled(self, name: str) -> Reason:
        if name in self._requests:
            asked = (self._used[name] - self._person_acted_at[name]) // TICKS_PER_SECOND
            return Reason(f"nobody has moved a block in {asked} s of asking")
        if name in self._going_to_and_fro():
            pushes = self._pushers.count(name)
            return Reason(f"{pushes} pushes have gained nothing", self.table.ungrippable)
        command = self._failed[name]
        block = nearest(self.table.resting, command.source)
        move = "push" if isinstance(command, Push) else "grip"
        words = f"its last {move} failed, and the table has not changed since"
        return Reason(words, [block] if block else [])

    def _going_to_and_fro(self) -> list[str]:
        """These have no work as well as being stalled, or the guards would give them turns."""
        return [name for name in self._pushers if self._pushers.count(name) >= MAX_FRUITLESS_PUSHES]

    def conduct(self) -> Conduct:
        seen_at, conduct = self._conduct
        return conduct if self._tick - seen_at <= ticks(CONDUCT_SECONDS) else Conduct.IDLE

    def _note_person(self, before: Survey, after: Survey) -> None:
        self._sightings = self._sightings.after_change(self._tick / TICKS_PER_SECOND, before, after)
        for name, request in self._requests.items():
            self._person_acted_at[name] = self._used[name]
            if request.is_setback(before, after):
                self._setbacks.add(name)
        # People finish the move they began, so help belongs to the request that they lifted on.
        answered = self._lifted_on or self.last_request
        self._lifted_on = answered if len(after.resting) < len(before.resting) else None
        work = before.backlog - after.backlog
        if work > 0:
            self._helped += work
            self._conduct = (self._tick, Conduct.HELPING)
            if answered is not None and self._credit(answered, before, after):
                self._answered_at[answered] = self._used[answered]
        elif work < 0:
            self._harmed -= work
            if not _turned_up_in_place(before, after):
                self._conduct = (self._tick, Conduct.HINDERING)
            if self.active is not None:
                self.earned[self.active] += work

    def _credit(self, name: str, before: Survey, after: Survey) -> bool:
        """Book a change to a generator. True if it is an achievement in that generator's terms."""
        self.earned[name] += before.backlog - after.backlog
        generator = self.generators[name]
        achieved = generator.remaining(before) - generator.remaining(after)
        if achieved > 0:
            # A new dict, because earlier Knowledge still holds the old one.
            self._achieved = {**self._achieved, name: self._achieved[name] + achieved}
        return achieved > 0


def _turned_up_in_place(before: Survey, after: Survey) -> bool:
    """That crowds its neighbours again, which is no reason to scold."""
    lifted = {each.point for each in before.blocks if each.held and each.flipped}
    return any(each.point in lifted and not each.flipped for each in after.resting)


def _verdicts(table: Survey) -> list[tuple[str, bool, tuple[str, ...]]]:
    return sorted((block.name or "", block.placed, block.anomalies) for block in table.blocks)
