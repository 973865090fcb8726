"""What a bystander did in one trial, read from its recording."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from statistics import fmean
from typing import Any, NamedTuple, cast

import numpy as np

from robosim.domains.table.film import TableFilm
from robosim.domains.table.robot.generators.request_help import RequestHelp
from robosim.domains.table.robot.generators.request_setup import RequestSetup
from robosim.domains.table.rules.clock import DECISION_SECONDS, seconds, ticks
from robosim.domains.table.rules.frame import EventKind, Holder
from robosim.domains.table.rules.layout import Pose
from robosim.domains.table.rules.messages import Request
from robosim.domains.table.rules.survey import Block, survey
from robosim.domains.table.world.bystanders import FullyResponsive, HandMove, Scene, Temperament
from robosim.domains.table.world.fitted import asked_for, deciding_trait
from robosim.domains.table.world.hand import SHARE_CARRYING
from robosim.recording.history import Recording

GRACE = ticks(DECISION_SECONDS)
"""For so long after the robot's asking has stopped, a move still answers it."""
_WILLING = FullyResponsive(Temperament(1, 0, True), np.random.default_rng(0))
"""Tells whether a request leaves anything to do."""


class Move(NamedTuple):
    """In ticks."""

    begin: int
    end: int
    useful: bool


class Occasion(NamedTuple):
    """A moment at which a `Fitted` person would have made up their mind."""

    trait: str
    """The one that is the chance of moving."""
    follows_move: bool
    gap: float
    """Seconds from then to the end of the wait."""


class Wait(NamedTuple):
    """From the start or the end of a move, to the next move or the end of the trial."""

    occasions: tuple[Occasion, ...]
    follows_move: bool
    ends_in_move: bool


class Conduct:
    def __init__(self, recording: Recording) -> None:
        self._story, self._film = recording.story, cast(TableFilm, recording.film)
        self._task = self._story.scenario.build_task()
        self._decisions = [turn.tick for turn in self._story.turns]
        self._spoken = {each.tick for each in self._story.events if each.kind == EventKind.SPEECH}
        self.moves = sorted(self._move(*each) for each in self._film.holds(Holder.HAND))
        self.useful = [each for each in self.moves if each.useful]

    def answering(self) -> dict[str, Any]:
        """The trial's columns. A spell counts if it found the hand free and left time to answer."""
        spells, delays, asked = list(self._spells()), [], 0
        begins = [each.begin for each in self.useful]
        for at, (start, stop) in enumerate(spells):
            if any(each.begin < start < each.end for each in self.useful):
                continue
            until = min([stop + GRACE, *(later for later, _ in spells[at + 1 : at + 2])])
            answers = begins[bisect_left(begins, start) : bisect_left(begins, until)]
            delays += [seconds(each - start) for each in answers[:1]]
            asked += bool(answers) or start + GRACE <= self._story.end
        return {
            "times_asked": asked,
            "times_answered": len(delays),
            "answer_delay_s": round(fmean(delays), 2) if delays else None,
            "useful_moves": len(self.useful),
        }

    @cached_property
    def waits(self) -> list[Wait]:
        """A move that does not help counts as waiting, since a fitted person makes none."""
        waits = []
        for last, coming in zip([None, *self.useful], [*self.useful, None], strict=True):
            end = coming.begin if coming else self._story.end
            waits.append(Wait(tuple(self._occasions(last, end)), bool(last), bool(coming)))
        return waits

    def _occasions(self, last: Move | None, end: int) -> Iterator[Occasion]:
        first = 0 if last is None else bisect_right(self._decisions, last.end)
        moments = [(tick, None) for tick in self._decisions[first:] if tick <= end]
        own = [] if last is None else [(last.end, asked_for(self._request(last.begin)))]
        for tick, asked_at_last_move in (*own, *moments):
            request = self._request(tick)
            if _WILLING.next_move(self._scene(tick, request or Request())):
                trait = deciding_trait(asked_for(request), asked_at_last_move)
                yield Occasion(trait, bool(asked_at_last_move), seconds(max(0, end - tick)))

    def _move(self, lifted: int, put: int, name: str) -> Move:
        """The hand's path has fixed proportions, so its start follows from the time it carried."""
        begin = max(0, round(put - (put - lifted) / SHARE_CARRYING))
        # A frame is taken only every few ticks, which may put a prompt start before its cause.
        slack = 2 * self._story.clock.frame_ticks
        near = self._decisions[bisect_left(self._decisions, begin) :][:1]
        begin = next((tick for tick in near if tick <= begin + slack), begin)
        landed = next(each for each in self._film.at(put).blocks if each.name == name)
        move = HandMove(name, (landed.x, landed.y), landed.flipped)
        return Move(begin, put, move.is_useful(self._scene(begin).table))

    def _spells(self) -> Iterator[tuple[int, int]]:
        """The unbroken stretches in which the robot asked for anything."""
        periods = zip(self._decisions, [*self._decisions[1:], self._story.end], strict=False)
        for asking, run in groupby(periods, key=lambda period: period[0] in self._spoken):
            if asking:
                together = list(run)
                yield together[0][0], together[-1][1]

    def _request(self, tick: int) -> Request | None:
        """What the robot was asking, worked out again from the table as it lay when it spoke."""
        turn = self._story.turn_at(tick)
        if turn is None or turn.tick not in self._spoken:
            return None
        if turn.generator == RequestSetup.name:
            return Request()
        return RequestHelp().request(self._scene(turn.tick).table)

    def _scene(self, tick: int, request: Request | None = None) -> Scene:
        blocks = [
            Block(each.name, Pose(each.x, each.y, each.angle), each.flipped, bool(each.holder))
            for each in self._film.at(tick).blocks
        ]
        lying = (each for each in blocks if not each.held)
        floor = [each for each in lying if not self._task.on_table(*each.pose[:2])]
        return Scene(seconds(tick), request, survey(blocks, self._task), floor, ())
