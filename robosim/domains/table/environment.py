"""One attempt at the table: the only place where the world and the robot meet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from robosim.aat.run import Decision
from robosim.aat.seeds import stream
from robosim.core.catalog import Catalog
from robosim.core.environment import Credit, Environment, Event
from robosim.domains.table.interventions import Put
from robosim.domains.table.robot.features import features
from robosim.domains.table.robot.generator import ArmGenerator, Generator, RequestGenerator
from robosim.domains.table.robot.knowledge import Knowledge, Move
from robosim.domains.table.robot.memory import Memory
from robosim.domains.table.robot.pushing import is_safe
from robosim.domains.table.rules.clock import CLOCK, NEVER, TICKS_PER_SECOND, seconds, ticks
from robosim.domains.table.rules.frame import EventKind, Frame, Holder
from robosim.domains.table.rules.messages import Push
from robosim.domains.table.rules.survey import Survey
from robosim.domains.table.scenarios.scenario import BystanderPlan, Scenario
from robosim.domains.table.world.bystanders import Temperament
from robosim.domains.table.world.world import World


class TableEnvironment(Environment[Scenario]):
    """The reward is minus the time. Generators are credited with work instead, as in the paper."""

    clock = CLOCK
    features = staticmethod(features)

    def __init__(self, scenario: Scenario, catalog: Catalog) -> None:
        super().__init__(scenario, catalog)
        self.limit = max(1, ticks(scenario.time_limit))
        person = scenario.bystander
        self.bystander_kind = person.kind
        self.world = World(
            scenario.starting_blocks(),
            catalog.partners[person.kind],
            Temperament(person.pace, person.move_limit, person.within_reach),
            scenario.seed,
        )
        self.events = self.world.tabletop.events
        self._changes = sorted(person.changes, key=lambda change: change.at)
        self._memory = Memory(
            cast(Sequence[Generator], catalog.generators), self.world.tabletop.seen
        )
        self._speech_draws = stream(scenario.seed, "speech")
        self._speech = ""
        self._idle_on: Survey | None = None
        self._apply_changes()
        self._knowledge = self._take_stock()

    @property
    def completed(self) -> bool:
        return self.world.tabletop.survey.finished

    @property
    def score(self) -> float:
        return seconds(self.tick)

    def reward(self, seat: int) -> float:
        return -self.tick / TICKS_PER_SECOND

    def view(self, seat: int) -> Knowledge:
        return self._knowledge

    def credit(self, seat: int) -> Credit:
        return dict(self._memory.earned), self._knowledge.used

    def guards(self, seat: int) -> tuple[frozenset[str], frozenset[str]]:
        return self._memory.without_work(self.world.arm.committed), self._memory.stalled()

    def briefing(self, seat: int) -> BystanderPlan:
        return self.scenario.bystander

    def status(self) -> dict[str, str | float]:
        return {"bystander": self.bystander_kind, "pace": self.world.bystander.temperament.pace}

    def results(self) -> dict[str, Any]:
        return {"time_s": self.score, "blocks_placed": self.frame().placed}

    def details(self, decisions: Sequence[Decision]) -> dict[str, Any]:
        return {"bystander": self.scenario.bystander.kind, "left_undone": self.frame().left_undone}

    def conclusion(self) -> list[str]:
        if self.completed:
            return [f"Finished in {self.score:.1f} s."]
        left = (f"  {block}" for block in self.frame().left_undone)
        return [f"Not finished at the limit of {self.score:g} s. Left undone:", *left]

    def unfinished_inputs(self) -> list[Put]:
        held = (each for each in self.frame().blocks if each.holder is Holder.USER)
        return [Put(each.name, each.x, each.y, each.flipped) for each in held]

    def frame(self) -> Frame:
        world, tick = self.world, self.tick
        gripper, hand = world.arm.limb.pose(tick), world.hand.limb.pose(tick)
        speech = "" if self.completed else self._speech
        return Frame(tick, world.block_frames(tick), gripper, hand, self._memory.active, speech)

    def follow(self, seat: int, generator: str | None) -> None:
        self.following[seat] = generator
        memory, arm = self._memory, self.world.arm
        memory.pass_time(self.tick)
        if generator != memory.active:
            memory.active, self._idle_on = generator, None
            if memory.move is not None and not arm.committed:
                memory.move = None
                arm.rest(self.tick)
        self._speak()
        self.react()

    def advance(self, until: int) -> None:
        world = self.world
        while self.tick < until and not world.tabletop.survey.finished:
            next_second = (self.tick // TICKS_PER_SECOND + 1) * TICKS_PER_SECOND
            next_change = ticks(self._changes[0].at) if self._changes else NEVER
            next_event = world.next_event
            self.tick = min(next_event, next_second, next_change, until)
            if self.tick == next_change:
                self._apply_changes()
            if self.tick == next_event:
                world.happen(self.tick)
                self.react()
            if self.tick == next_second:
                world.prompt_bystander(self.tick)
                self._knowledge = self._take_stock()

    def react(self) -> None:
        """Let the robot take in what has changed, and start its next move if the arm is free."""
        memory, percepts = self._memory, self.world.tabletop.percepts
        memory.pass_time(self.tick)
        for percept in percepts:
            memory.observe(percept)
        if percepts and self._push_turned_unsafe():
            memory.move = None
            self.world.arm.rest(self.tick)
        percepts.clear()
        generator = memory.generators.get(memory.active or "")
        arm_is_free = memory.move is None and self._idle_on is not memory.table
        if arm_is_free and isinstance(generator, ArmGenerator):
            command = generator.plan(memory.table, self.world.arm.limb.pose(self.tick)[:2])
            if command is None:
                self._idle_on = memory.table
            else:
                memory.move = Move(generator.name, command, memory.table)
                self.world.arm.begin(self.tick, command)

    def _push_turned_unsafe(self) -> bool:
        """The person may put a block in its path while the arm is on its way."""
        move = self._memory.move
        if move is None or self.world.arm.committed or not isinstance(move.command, Push):
            return False
        return not is_safe(self._memory.table, move.command)

    def change_bystander(self, kind: str | None = None, pace: float | None = None) -> None:
        temperament = self.world.bystander.temperament
        self.bystander_kind = kind or self.bystander_kind
        self.world.change_bystander(
            self.catalog.partners[self.bystander_kind],
            replace(temperament, pace=pace or temperament.pace),
        )

    def _apply_changes(self) -> None:
        while self._changes and ticks(self._changes[0].at) <= self.tick:
            change = self._changes.pop(0)
            self.change_bystander(change.kind, change.pace)

    def _speak(self) -> None:
        memory, world = self._memory, self.world
        generator = memory.generators.get(memory.active or "")
        world.request, previous, self._speech = None, self._speech, ""
        if isinstance(generator, RequestGenerator) and (request := generator.request(memory.table)):
            lines = generator.lines(request, memory.conduct())
            lines = [line for line in lines if line != previous] or lines
            self._speech = lines[int(self._speech_draws.random() * len(lines))]
            self.events.append(Event(self.tick, EventKind.SPEECH, self._speech))
            world.request, memory.last_request = request, generator.name
            world.prompt_bystander(self.tick)

    def _take_stock(self) -> Knowledge:
        arm = self.world.arm
        self._memory.pass_time(self.tick)
        return self._memory.take_stock(arm.limb.pose(self.tick)[:2], arm.committed)
