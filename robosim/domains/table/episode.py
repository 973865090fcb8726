"""One attempt at the table: it joins the world and the robot, and owns the clock."""

from dataclasses import replace

from robosim.aat.episode import Situation
from robosim.aat.seeds import stream
from robosim.domains.table.catalog import Catalog
from robosim.domains.table.robot.generator import ArmGenerator, RequestGenerator
from robosim.domains.table.robot.knowledge import Knowledge, Move
from robosim.domains.table.robot.memory import Memory
from robosim.domains.table.rules.clock import (
    DECISION_SECONDS,
    NEVER,
    TICKS_PER_SECOND,
    seconds,
    ticks,
)
from robosim.domains.table.rules.frame import Event, EventKind, Frame
from robosim.domains.table.rules.survey import Survey
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.world.bystanders import Temperament
from robosim.domains.table.world.world import World


class TableEpisode:
    ticks_per_decision = ticks(DECISION_SECONDS)

    def __init__(self, scenario: Scenario, catalog: Catalog) -> None:
        self.scenario = scenario
        self.catalog = catalog
        self.repertoire = catalog.repertoire
        self.tick = 0
        self.limit = max(1, ticks(scenario.time_limit))
        person = scenario.bystander
        self.bystander_kind = person.kind
        self.world = World(
            scenario.starting_blocks(),
            catalog.bystanders[person.kind],
            Temperament(person.pace, person.move_limit, person.within_reach),
            scenario.seed,
        )
        self._changes = sorted(person.changes, key=lambda change: change.at)
        self._memory = Memory(catalog.generators, self.world.tabletop.seen)
        self._speech_draws = stream(scenario.seed, "speech")
        self._speech = ""
        self._idle_on: Survey | None = None
        self._situation: Situation | None = None
        self._apply_changes()
        self._knowledge = self._take_stock()

    @property
    def time(self) -> float:
        return seconds(self.tick)

    @property
    def completed(self) -> bool:
        return self.world.tabletop.survey.finished

    @property
    def over(self) -> bool:
        return self.world.tabletop.survey.finished or self.tick >= self.limit

    @property
    def events(self) -> list[Event]:
        return self.world.tabletop.events

    def situation(self) -> Situation:
        if self._situation is None or self._situation.time != self.time:
            self._situation = self._assess()
        return self._situation

    def frame(self) -> Frame:
        world, tick = self.world, self.tick
        gripper, hand = world.arm.limb.pose(tick), world.hand.limb.pose(tick)
        speech = "" if self.completed else self._speech
        return Frame(tick, world.block_frames(tick), gripper, hand, self._memory.active, speech)

    def follow(self, generator: str | None) -> None:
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
        world, until = self.world, min(until, self.limit)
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
        self._situation = None
        for percept in percepts:
            memory.observe(percept)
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

    def change_bystander(self, kind: str | None = None, pace: float | None = None) -> None:
        temperament = self.world.bystander.temperament
        self.bystander_kind = kind or self.bystander_kind
        self.world.change_bystander(
            self.catalog.bystanders[self.bystander_kind],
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

    def _assess(self) -> Situation:
        knowledge, memory = self._knowledge, self._memory
        return Situation(
            time=self.time,
            veracity=tuple([checker.check(knowledge) for checker in self.catalog.checkers]),
            active=memory.active,
            earned=dict(memory.earned),
            used=knowledge.used,
            without_work=memory.without_work(self.world.arm.committed),
            stalled=memory.stalled(),
            view=knowledge,
        )
