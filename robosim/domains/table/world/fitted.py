"""A simulated person with the traits that can be measured in a study."""

from dataclasses import replace
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from robosim.domains.table.rules.messages import Request
from robosim.domains.table.world.bystanders import FullyResponsive, HandMove, Scene, Temperament
from robosim.files.schema import Number, Schema

Chance = Annotated[Number, Field(ge=0, le=1)]
Wait = Annotated[Number, Field(ge=0, le=600)]
QUICKEST_MOVE = 0.1
Pace = Annotated[Number, Field(ge=QUICKEST_MOVE, le=600)]
DELAY_SPREAD = 0.3
"""The standard deviation of a delay's logarithm."""
EARLY = 0.5
"""A bystander is asked once a second, so they begin at the second nearest to when they are due."""

HELP, SETUP, UNASKED, GOING_ON = "willingness", "setup_willingness", "initiative", "persistence"
"""What a person may be about to do, each by the name of the trait that is its chance."""


def asked_for(request: Request | None) -> str:
    if request is None:
        return UNASKED
    return SETUP if request.anomaly is None else HELP


def deciding_trait(asked: str, asked_at_last_move: str | None) -> str:
    """`asked_at_last_move` is None unless a move has just ended."""
    return GOING_ON if asked == asked_at_last_move != UNASKED else asked


class Fitted(FullyResponsive):
    """Makes up their mind at each of the robot's decisions, and at the end of each own move.

    The chance that they then move a block is `willingness` if the robot asks for help with an
    anomaly, `setup_willingness` (the same, unless given) if it asks for the setup, and `initiative`
    if it asks nothing. It is `persistence` if it still asks what it did when their last move began.

    They begin `delay` seconds after the robot's words, on average, or `pause` seconds after their
    last move, even if the robot has stopped asking by then. The pause is part of the pace. After
    each move they give up for good by the chance `tiring`.
    """

    name = "fitted"

    def __init__(
        self,
        temperament: Temperament,
        rng: np.random.Generator,
        *,
        willingness: Chance = 0.7,
        setup_willingness: Chance | None = None,
        initiative: Chance = 0.0,
        persistence: Chance = 1.0,
        delay: Wait = 2.0,
        pause: Wait = 0.0,
        tiring: Chance = 0.0,
    ) -> None:
        super().__init__(temperament, rng)
        setup = willingness if setup_willingness is None else setup_willingness
        self.chances = {HELP: willingness, SETUP: setup, UNASKED: initiative, GOING_ON: persistence}
        self._delay, self._pause, self._tiring = delay, pause, tiring
        self._heard_at: float | None = None
        self._asked_at_last_move: str | None = None
        self._intent: tuple[float, Request] | None = None
        """When they are due to begin, and on what."""
        self._early = 0.0
        """By how much the last move began too soon. The next pause makes up for it."""

    @property
    def move_seconds(self) -> float:
        return max(QUICKEST_MOVE, self.temperament.pace - self._pause)

    def next_move(self, scene: Scene) -> HandMove | None:
        if self._intent is None and (self._asked_at_last_move or scene.heard_at != self._heard_at):
            self._make_up_mind(scene)
        self._heard_at, self._asked_at_last_move = scene.heard_at, None
        if self._intent is None or self._intent[0] > scene.time + EARLY:
            return None
        (due, work), self._intent = self._intent, None
        if move := self._move_for(work, scene):
            self._asked_at_last_move, self._early = asked_for(scene.request), due - scene.time
            if self.rng.random() < self._tiring:
                self.chances = dict.fromkeys(self.chances, 0.0)
        return move

    def _make_up_mind(self, scene: Scene) -> None:
        trait = deciding_trait(asked_for(scene.request), self._asked_at_last_move)
        work = scene.request or Request()
        if self.rng.random() >= self.chances[trait] or not self._move_for(work, scene):
            return
        if self._asked_at_last_move or scene.heard_at is None:
            self._intent = scene.time + self._pause + self._early, work
        else:
            factor = self.rng.lognormal(-(DELAY_SPREAD**2) / 2, DELAY_SPREAD)
            self._intent = scene.heard_at + self._delay * factor, work

    def _move_for(self, request: Request, scene: Scene) -> HandMove | None:
        return super().next_move(replace(scene, request=request))


class Person(Schema):
    """The traits of one `Fitted` bystander."""

    willingness: Chance
    setup_willingness: Chance | None = None
    initiative: Chance = 0.0
    persistence: Chance = 1.0
    delay: Wait
    pace: Pace
    pause: Wait = 0.0
    tiring: Chance = 0.0

    @model_validator(mode="after")
    def _leaves_time_to_move(self) -> Self:
        if self.pause >= self.pace:
            raise ValueError("the pause is part of the pace, so it should be less")
        return self

    def bystander(self, temperament: Temperament, rng: np.random.Generator) -> Fitted:
        traits = self.model_dump(exclude={"pace"})
        return Fitted(replace(temperament, pace=self.pace), rng, **traits)
