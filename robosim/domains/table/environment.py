"""One attempt at the table: with its senses, the only place where world and robot meet."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, cast

from robosim.aat.run import Decision
from robosim.aat.seeds import stream
from robosim.core.catalog import Catalog
from robosim.core.environment import Credit, Environment, Event, Obstacle
from robosim.domains.table.interventions import Put
from robosim.domains.table.observation import features
from robosim.domains.table.robot.generator import ArmGenerator, Generator, RequestGenerator
from robosim.domains.table.robot.knowledge import VIEW_PARTS, Knowledge, Move
from robosim.domains.table.robot.memory import Memory
from robosim.domains.table.robot.pushing import is_safe
from robosim.domains.table.robot.speech import worded
from robosim.domains.table.rules.clock import CLOCK, NEVER, TICKS_PER_SECOND, seconds, ticks
from robosim.domains.table.rules.frame import EventKind, Frame, Holder
from robosim.domains.table.rules.layout import BLOCK, GRIP_WITHIN, Point
from robosim.domains.table.rules.messages import Carry, Profile, Push
from robosim.domains.table.rules.survey import Survey, nearest
from robosim.domains.table.scenarios.scenario import BystanderPlan, Scenario
from robosim.domains.table.senses import Senses
from robosim.domains.table.training.privileged import privileged_features
from robosim.domains.table.world.bystanders import Temperament
from robosim.domains.table.world.people import Crowd, bystander_maker, profile_of
from robosim.domains.table.world.tabletop import Tabletop
from robosim.domains.table.world.world import World

LEAST_REAIM = 0.005
"""How far the belief must have shifted for the arm to correct its aim."""


class TableEnvironment(Environment[Scenario]):
    """The reward is minus the time. Generators are credited with work instead, as in the paper."""

    clock = CLOCK
    features = staticmethod(features)
    view_parts = VIEW_PARTS

    def __init__(self, scenario: Scenario, catalog: Catalog) -> None:
        super().__init__(scenario, catalog)
        self.limit = max(1, ticks(scenario.time_limit))
        self.task = task = scenario.build_task()
        self.clock = replace(CLOCK, decision_ticks=ticks(task.decision_period))
        person, errors = scenario.bystander, scenario.perception.errors()
        self.bystander_kind = person.kind
        drawn = person.person(scenario.seed)
        pace = (drawn or person).pace
        self._temperament = Temperament(pace, person.move_limit, person.within_reach)
        self.world = World(
            Tabletop(scenario.starting_blocks(), task, in_plain_view=errors is None),
            drawn.bystander if drawn else bystander_maker(person.kind, catalog),
            self._temperament,
            scenario.seed,
        )
        self.events = self.world.tabletop.events
        self._changes = sorted(person.changes, key=lambda change: change.at)
        self._senses = None if errors is None else Senses(self.world, errors, scenario.seed)
        seen = self._senses.table if self._senses else self.world.tabletop.seen
        self._memory = Memory(cast(Sequence[Generator], catalog.generators), seen)
        self._speech_draws = stream(scenario.seed, "speech")
        self._speech = ""
        self._idle_on: Survey | None = None
        self._apply_changes()
        self._knowledge: Knowledge
        self._take_stock()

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

    def obstacles(self, seat: int) -> dict[str, Obstacle]:
        """The robot's reasons. The window knows blocks by their true names, so those are given."""
        lying, obstacles = self.world.tabletop.survey.blocks, {}
        for name, (words, believed) in self._memory.reasons(self.world.arm.committed).items():
            blocks = filter(None, (nearest(lying, each.point) for each in believed))
            obstacles[name] = Obstacle(words, tuple(sorted({str(each.name) for each in blocks})))
        return obstacles

    def briefing(self, seat: int) -> tuple[BystanderPlan, Callable[[], Profile | None]]:
        return self.scenario.bystander, self._profile

    def _profile(self) -> Profile | None:
        return profile_of(self.world.bystander, self.tick / TICKS_PER_SECOND)

    def hidden(self, seat: int) -> dict[str, float]:
        return privileged_features(self.world, self._profile())

    def status(self) -> dict[str, str | float]:
        return {"bystander": self.bystander_kind, "pace": self._temperament.pace}

    def results(self) -> dict[str, Any]:
        results: dict[str, Any] = {"time_s": self.score, "blocks_placed": self.frame().placed}
        if isinstance(person := self.world.bystander, Crowd):
            results |= {
                "drawn_bystander": person.member.name,
                "drawn_pace": person.temperament.pace,
            }
        if (population := self.scenario.bystander.population) is not None:
            at = population.drawn(self.scenario.seed)
            results |= {"drawn_person": at + 1, "drawn_pace": population.people[at].pace}
        return results | self.world.costs.columns(self.tick, self.events)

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
        blocks, belief = world.block_frames(tick), self._senses.belief() if self._senses else None
        return Frame(tick, blocks, gripper, hand, self._memory.active, speech, belief)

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
        self._correct_aim()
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
                if self._senses and self._senses.look(self.tick):
                    self.react()
                # Nobody sees this second's knowledge if the next is sure to replace it.
                coming = next_second + TICKS_PER_SECOND
                self._take_stock(seen=until < coming or world.next_event <= coming)
            elif self.tick % self.clock.decision_ticks == 0:
                self._take_stock(second_ended=False)

    def react(self) -> None:
        """Let the robot take in what has changed, and start its next move if the arm is free."""
        memory, senses = self._memory, self._senses
        percepts = senses.percepts(self.tick) if senses else self.world.tabletop.percepts
        memory.pass_time(self.tick)
        for percept in percepts:
            memory.observe(percept)
        if percepts and self._push_turned_unsafe():
            memory.move = None
            self.world.arm.rest(self.tick)
        if percepts:  # Not at every call, or the timing would tell of deeds that it has not seen.
            self._correct_aim()
        percepts.clear()
        generator = memory.generators.get(memory.active or "")
        arm_is_free = memory.move is None and self._idle_on is not memory.table
        if arm_is_free and isinstance(generator, ArmGenerator):
            command = generator.plan(memory.table, self._gripper())
            if command is None:
                self._idle_on = memory.table
            else:
                self._begin(Move(generator.name, command, memory.table))

    def _begin(self, move: Move) -> None:
        self._memory.begin(move)
        self.world.arm.begin(self.tick, move.command)

    def _correct_aim(self) -> None:
        """Follow the belief on the way to a block; when coming down, only to avoid a miss."""
        move, table, arm = self._memory.move, self._memory.table, self.world.arm
        if self._senses is None or move is None or arm.committed or arm.has_failed:
            return
        command = move.command
        block = nearest(table.resting, command.source)
        if isinstance(command, Carry) and block is not None:
            least = LEAST_REAIM if arm.limb.pose(self.tick).height == 1 else GRIP_WITHIN
            if least < math.dist(block.point, command.source) < BLOCK:
                self._begin(Move(move.generator, replace(command, source=block.point), table))

    def _push_turned_unsafe(self) -> bool:
        """The person may put a block in its path while the arm is on its way."""
        move = self._memory.move
        if move is None or self.world.arm.committed or not isinstance(move.command, Push):
            return False
        return not is_safe(self._memory.table, move.command)

    def change_bystander(self, kind: str | None = None, pace: float | None = None) -> None:
        """The same kind stays the same person: a tired one is not rested by a change of pace."""
        person = self.world.bystander
        self._temperament = replace(self._temperament, pace=pace or self._temperament.pace)
        if kind is not None and kind != self.bystander_kind:
            self.bystander_kind = kind
            self.world.bystander = bystander_maker(kind, self.catalog)(
                self._temperament, person.rng
            )
        elif pace is not None:
            person.temperament = self._temperament

    def _apply_changes(self) -> None:
        while self._changes and ticks(self._changes[0].at) <= self.tick:
            change = self._changes.pop(0)
            self.change_bystander(change.kind, change.pace)

    def _speak(self) -> None:
        memory, request = self._memory, None
        generator = memory.generators.get(memory.active or "")
        previous, self._speech = self._speech, ""
        if isinstance(generator, RequestGenerator) and (request := generator.request(memory.table)):
            count = len(self.task.targets)
            lines = [worded(line, count) for line in generator.lines(request, memory.conduct())]
            lines = [line for line in lines if line != previous] or lines
            self._speech = lines[int(self._speech_draws.random() * len(lines))]
            self.events.append(Event(self.tick, EventKind.SPEECH, self._speech))
            memory.last_request = generator.name
        self.world.hear(self.tick, request)

    def _take_stock(self, second_ended: bool = True, seen: bool = True) -> None:
        memory = self._memory
        memory.pass_time(self.tick)
        if second_ended:
            memory.end_second(self._gripper)
        if seen:
            self._knowledge = memory.knowledge(self._gripper(), self.world.arm.committed)

    def _gripper(self) -> Point:
        return self.world.arm.limb.pose(self.tick)[:2]
