"""Sliding blocks, by pymunk.

A copied Space does not go on like its original, so none is kept: each contact is simulated to
rest at once, and what remains is plain data that can be drawn, skipped over or forked.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

import pymunk

from robosim.domains.table.rules.clock import TICKS_PER_SECOND
from robosim.domains.table.rules.layout import (
    BLOCK,
    PUSHER_DEPTH,
    PUSHER_WIDTH,
    Point,
    Pose,
    overlap,
)
from robosim.domains.table.rules.task import Task

MASS = 0.1
TABLE_FRICTION_FORCE = 0.5 * MASS * 9.81
TABLE_FRICTION_TORQUE = TABLE_FRICTION_FORCE * 0.383 * BLOCK  # A square's mean radius.
CONTACT_FRICTION = 0.4
SLOP = 0.0002
SKIN = 0.0003  # More than half the slop, so that blocks in resting contact do not overlap.
STILL = 2e-5
MAX_SETTLING_TICKS = 10 * TICKS_PER_SECOND

Tracks = dict[str, list[Pose]]


def slide(task: Task, poses: Mapping[str, Pose], pusher_path: Sequence[Point] = ()) -> Tracks:
    """The pose at each tick, until all rest apart, of each block that moves."""
    scene = _Scene(task, poses)
    if pusher_path:
        scene.push(pusher_path)
    for _ in range(MAX_SETTLING_TICKS):
        scene.step()
        if scene.at_rest():
            break
    return {name: track[1:] for name, track in scene.tracks.items() if track[-1] != track[0]}


class _Scene:
    """Reading a pose costs as much as a step, so a block's track waits until it is touched."""

    def __init__(self, task: Task, poses: Mapping[str, Pose]) -> None:
        self._on_table = task.on_table
        self.tracks: Tracks = {name: [pose] for name, pose in poses.items()}
        self._space = pymunk.Space()
        self._space.collision_slop = SLOP
        self._space.collision_bias = 0.7**TICKS_PER_SECOND
        self._space.solver_mode = pymunk.SolverMode.BASELINE
        self._bodies = {name: self._add_block(pose) for name, pose in poses.items()}
        self._steps = 0
        self._touched: list[str] = []
        self._contacts: list[pymunk.Body] = []
        self._space.on_collision(begin=_note_contact, data=self._contacts)

    def push(self, path: Sequence[Point]) -> None:
        pusher = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        pusher.position = x, y = path[0]
        shape = pymunk.Poly.create_box(pusher, (PUSHER_WIDTH, PUSHER_DEPTH))
        shape.friction = CONTACT_FRICTION
        self._space.add(pusher, shape)
        for next_x, next_y in path[1:]:
            pusher.velocity = (next_x - x) * TICKS_PER_SECOND, (next_y - y) * TICKS_PER_SECOND
            x, y = next_x, next_y
            self.step()
        self._space.remove(pusher, shape)

    def step(self) -> None:
        self._space.step(1 / TICKS_PER_SECOND)
        if self._contacts:
            self._follow_contacts()
        self._steps += 1
        for name in self._touched:
            track, body = self.tracks[name], self._bodies.get(name)
            if body is None:
                track.append(track[-1])
                continue
            x, y = body.position
            track.append(Pose(x, y, body.angle))
            if not self._on_table(x, y):
                self._space.remove(*body.constraints, *body.shapes, self._bodies.pop(name))

    def at_rest(self) -> bool:
        tracks = [self.tracks[name] for name in self._bodies]
        return all(
            abs(now - before) < STILL
            for track in tracks
            if len(track) > 1
            for now, before in zip(track[-1], track[-2], strict=True)
        ) and not any(overlap(first[-1], second[-1]) for first, second in combinations(tracks, 2))

    def _follow_contacts(self) -> None:
        for name, body in self._bodies.items():
            if body in self._contacts and name not in self._touched:
                self._touched.append(name)
                self.tracks[name] *= self._steps + 1
        self._contacts.clear()

    def _add_block(self, pose: Pose) -> pymunk.Body:
        body = pymunk.Body(MASS, MASS * BLOCK**2 / 6)
        body.position, body.angle = (pose.x, pose.y), pose.angle
        shape = pymunk.Poly.create_box(body, (BLOCK, BLOCK), radius=SKIN)
        shape.friction = CONTACT_FRICTION
        # Table friction: joints that resist motion up to a limit and never pull back.
        sliding = pymunk.PivotJoint(self._space.static_body, body, (0, 0), (0, 0))
        turning = pymunk.GearJoint(self._space.static_body, body, 0, 1)
        sliding.max_bias = turning.max_bias = 0
        sliding.max_force, turning.max_force = TABLE_FRICTION_FORCE, TABLE_FRICTION_TORQUE
        self._space.add(body, shape, sliding, turning)
        return body


def _note_contact(arbiter: pymunk.Arbiter, _: pymunk.Space, contacts: list[pymunk.Body]) -> None:
    contacts += arbiter.bodies
