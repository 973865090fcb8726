"""The robot's belief, from its looks and from what its arm feels. It never sees the truth."""

import math
from collections.abc import Iterable, Iterator, Sequence

from robosim.domains.table.robot.perception.matching import GATE, assign_names, match
from robosim.domains.table.robot.perception.track import MEMORY_LOOKS, Track, Whereabouts
from robosim.domains.table.rules.layout import (
    BLOCK,
    DROP_SCATTER,
    HALF,
    Point,
    Pose,
    between,
)
from robosim.domains.table.rules.messages import (
    Carry,
    Cause,
    Command,
    Detection,
    Outcome,
    Percept,
    Push,
    SensorErrors,
    Touch,
)
from robosim.domains.table.rules.survey import Block, Survey, survey
from robosim.domains.table.rules.task import Task

LEAST_NOISE = 1e-4
FALSE_ALARMS = 3e-4
"""The chance, at a look, of taking a run of misses for a lifted block."""
LEAST_FIRST_LOOKS = 3
LOOKS_IN_HAND = 12
"""After so many more, a lifted block is taken to be on the floor."""
LEAST_CORRECTION = 0.45
"""In standard deviations of a look. Reporting less would only make the robot plan again."""
BENEFIT_OF_DOUBT = 3.0
"""Within so many standard deviations of its target, a block is taken to be right on it."""
RETRIES = 3
BERTH_A_FAILURE = 0.003
LOOKS_BEFORE_DOUBT = 3


class Tracker:
    """One track for each block. A change that the arm cannot explain is the person's."""

    def __init__(self, task: Task, errors: SensorErrors) -> None:
        self._task, self._trusts_names = task, not errors.mistakes
        self._noise = max(errors.noise, LEAST_NOISE)
        self._variance = self._noise**2
        self._tracks = [Track() for _ in task.targets]
        self._reported: list[Block | None] = [None] * len(self._tracks)
        self._looks_to_miss = 1
        while len(self._tracks) * errors.misses**self._looks_to_miss > FALSE_ALARMS:
            self._looks_to_miss += 1
        self._pushing = False
        self._looks_since_finished = 0
        self.table = survey((), task)

    @property
    def first_looks(self) -> int:
        """How many it takes before the clock starts, to have seen every block."""
        return max(LEAST_FIRST_LOOKS, self._looks_to_miss)

    def see(self, seen: Sequence[Detection]) -> list[Percept]:
        if self._pushing:
            return []  # Blocks on the move would only blur their tracks.
        self._update(seen)
        self._doubt_if_finished()
        return list(self._report(Cause.LAST_MOVE))

    def feel(self, touch: Touch, command: Command) -> list[Percept]:
        if touch is Touch.PUSHING:
            self._pushing = True
        elif touch is Touch.GRIPPED:
            self._grip(command.source)
        elif isinstance(command, Carry):
            self._release(command)
        return list(self._report(Cause.ARM))

    def end_move(
        self, outcome: Outcome, command: Command, seen: Sequence[Detection]
    ) -> list[Percept]:
        self._pushing = False
        if isinstance(command, Push):
            self._disturb_along(command)
        elif outcome is Outcome.FAILED:
            outcome = self._learn_from_failure(command.source)
        self._update(seen)
        return [*self._report(Cause.ARM), Percept(self.table, Cause.ARM, outcome)]

    def _grip(self, point: Point) -> None:
        """Whatever it believed, it now holds a block, and the nearest track must be that one."""
        track = min(
            self._tracks,
            key=lambda each: (
                2 * BLOCK if each.where is Whereabouts.LOST else math.dist(each.point, point)
            ),
        )
        track.put(point, self._variance)
        track.where, track.changed_by = Whereabouts.GRIPPER, Cause.ARM
        assign_names(self._tracks, self._task.targets)

    def _release(self, carry: Carry) -> None:
        point = self._task.within_reach(carry.destination)
        scatter = DROP_SCATTER if carry.drop else 0.0
        for track in self._lying():
            if max(abs(track.x - point[0]), abs(track.y - point[1])) < BLOCK + scatter:
                self._disturb(track, HALF / 2)
        for track in self._tracks:
            if track.where is Whereabouts.GRIPPER:
                track.put(point, max(scatter**2 / 3, self._variance / MEMORY_LOOKS))
                track.angle, track.disturbed, track.changed_by = 0.0, carry.drop, Cause.ARM

    def _disturb_along(self, push: Push) -> None:
        """The blocks beside the gripper's path, and those that a chain of them could reach."""
        length = math.dist(push.source, push.destination)
        path = [between(push.source, push.destination, step / 10) for step in range(11)]
        rest = self._lying()
        for point in path:
            for track in [each for each in rest if math.dist(each.point, point) < 1.5 * BLOCK]:
                rest.remove(track)
                self._disturb(track, length / 2)
                if math.dist(track.point, push.destination) < length + BLOCK:
                    path.append(track.point)

    def _disturb(self, track: Track, spread: float) -> None:
        track.put(track.point, track.variance + spread**2)
        track.disturbed = True

    def _learn_from_failure(self, point: Point) -> Outcome:
        """A grip that should have worked was aimed badly, or had less room than it seemed."""
        track = min(self._lying(), key=lambda each: math.dist(each.point, point), default=None)
        if track is None or math.dist(track.point, point) > BLOCK:
            return Outcome.FAILED
        believed = min(self.table.resting, key=lambda each: math.dist(each.point, point))
        if not believed.grippable or track.failed_grips >= RETRIES:
            return Outcome.FAILED
        track.failed_grips += 1
        track.variance = max(track.variance, self._variance / 4)
        return Outcome.MISAIMED

    def _update(self, seen: Sequence[Detection]) -> None:
        variance = self._variance
        in_place, moved, unseen = match(self._tracks, seen, variance, self._trusts_names)
        for track, (name, pose) in moved:
            # A near miss of the gate is more likely noise than the person.
            far = math.dist(track.point, pose[:2]) > 1.5 * GATE * self._noise
            if far or track.where is not Whereabouts.TABLE:
                track.changed_by = Cause.ARM if track.disturbed else Cause.PERSON
                if name != track.name:
                    track.votes.clear()
                track.put(pose[:2], math.inf)
            else:
                track.variance = max(track.variance, variance / 4)
        renamed = False
        for track, (name, (x, y, angle)) in in_place + moved:
            if track.disturbed:
                track.changed_by, track.disturbed = Cause.ARM, False
            elif track.where is Whereabouts.HAND or track.flipped != (name is None):
                track.changed_by = Cause.PERSON
                track.put((x, y), math.inf)
            if track.variance == math.inf:
                track.variance = variance
            else:
                track.refine(x, y, variance)
            track.unseen, track.angle, track.flipped = 0, angle, name is None
            if name is None:
                track.votes.clear()
            else:
                track.vote(name)
            renamed |= name != track.name or track.changed_by is not None
        for track in unseen:
            self._miss(track)
        if renamed:
            assign_names(self._tracks, self._task.targets)

    def _miss(self, track: Track) -> None:
        track.unseen += 1
        if track.where is Whereabouts.TABLE and track.unseen >= self._looks_to_miss:
            if track.disturbed:
                track.where, track.changed_by, track.disturbed = Whereabouts.LOST, Cause.ARM, False
            else:
                track.where, track.changed_by = Whereabouts.HAND, Cause.PERSON
        elif track.where is Whereabouts.HAND and track.unseen > self._looks_to_miss + LOOKS_IN_HAND:
            track.where, track.changed_by = Whereabouts.LOST, Cause.PERSON

    def _doubt_if_finished(self) -> None:
        """The run would have ended if it were, so the block furthest from its target is off it."""
        self._looks_since_finished = self._looks_since_finished + 1 if self.table.finished else 0
        named = [track for track in self._lying() if track.name is not None]
        if self._looks_since_finished > LOOKS_BEFORE_DOUBT and named:
            targets = self._task.targets
            suspect = max(named, key=lambda each: math.dist(each.point, targets[str(each.name)]))
            suspect.doubted = True

    def _lying(self) -> list[Track]:
        return [track for track in self._tracks if track.where is Whereabouts.TABLE]

    def _report(self, arm: Cause) -> Iterator[Percept]:
        """A percept for each cause of change, so that each gets only its own credit."""
        changes: dict[tuple[Cause, bool], list[int]] = {}
        for at, track in enumerate(self._tracks):
            if cause := track.changed_by or self._correction(track, self._reported[at]):
                lifted = track.where is Whereabouts.HAND and cause is Cause.PERSON
                changes.setdefault((cause, lifted), []).append(at)
                track.changed_by = None
        for cause, lifted in sorted(changes, key=lambda key: (-key[0].value, key[1])):
            for at in changes[cause, lifted]:
                self._reported[at] = self._believed(self._tracks[at])
            self.table = self._survey(filter(None, self._reported))
            yield Percept(self.table, arm if cause is Cause.ARM else cause)

    def _correction(self, track: Track, reported: Block | None) -> Cause | None:
        if reported is None:
            return None
        name, (x, y, angle), _, _, berth, doubted = reported
        if (name, angle, berth) != (track.name, track.angle, BERTH_A_FAILURE * track.failed_grips):
            return Cause.CORRECTION
        if doubted != track.doubted:
            return Cause.CORRECTION
        least = LEAST_CORRECTION * self._noise
        if math.hypot(track.x - x, track.y - y) < least:
            return None
        return Cause.CORRECTION if math.dist(self._place(track), (x, y)) >= least else None

    def _believed(self, track: Track) -> Block | None:
        if track.where is Whereabouts.LOST:
            return None
        held, berth = track.where is not Whereabouts.TABLE, BERTH_A_FAILURE * track.failed_grips
        pose = Pose(*self._place(track), track.angle)
        return Block(track.name, pose, track.flipped, held, berth, track.doubted)

    def _place(self, track: Track) -> Point:
        task, point = self._task, track.point
        settled = track.where is Whereabouts.TABLE and not (track.disturbed or track.doubted)
        if track.name is not None and settled:
            target = task.targets[track.name]
            if math.dist(point, target) ** 2 < BENEFIT_OF_DOUBT**2 * track.variance:
                point = target
        return min(max(point[0], 0), task.width), min(max(point[1], 0), task.depth)

    def _survey(self, blocks: Iterable[Block]) -> Survey:
        return survey(sorted(blocks, key=lambda block: block.pose), self._task)
