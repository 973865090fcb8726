"""What the plot draws of a run, kept up as the run grows."""

import math
from typing import NamedTuple

import numpy as np

from robosim.aat.model import Floats
from robosim.lab.figures.differences import Flags, differences, lie_close
from robosim.recording.history import Story, Turn, count_until


class Record(NamedTuple):
    """A record (eq. 5) that kept the best prediction from being followed."""

    tick: int
    generator: int
    value: float


class Lines(NamedTuple):
    values: Floats
    """A row a unit of time: each generator's prediction, then the time-left interval."""
    set_aside: Flags
    records: list[Record]
    relative: bool = False
    """Whether each value is less the best of its time."""


class PlotData:
    def __init__(self, story: Story) -> None:
        self.story, self._names = story, story.repertoire.names
        self._values = np.empty((0, len(self._names) + 2))
        self._flags = np.zeros((1, len(self._names)), bool)
        """A row from each of `_ticks` on."""
        self._ticks = np.array([-1])
        self._records: list[Record] = []
        self._turns = 0
        self._minimise = False
        self._close: dict[int, bool] = {}

    def lines(self, told: int, relative: bool | None = None) -> Lines:
        """Up to the tick `told`. Unless `relative` is given, it is so where curves lie close."""
        self._catch_up()
        story, count = self.story, count_until(self.story.readings, told)
        values, flags = self._values[:count], self._set_aside(count)
        flags &= np.isfinite(values[:, :-2])
        records = self._records[: count_until(self._records, told)]
        if not np.isfinite(values).any():
            return Lines(values[:0], flags[:0], [])
        if not (self._lie_close() if relative is None else relative):
            return Lines(values, flags, records)
        apart = np.full_like(values, math.nan)
        apart[:, :-2] = differences(values[:, :-2], flags, self._minimise)
        shifts = apart - values
        for at, (tick, column, value) in enumerate(records):
            shift = shifts[min(count - 1, tick // story.clock.ticks), column]
            records[at] = Record(tick, column, value + shift)
        return Lines(apart, flags, records, True)

    def _lie_close(self) -> bool:
        """Judged anew only when the run has doubled, so that the plot seldom changes its form."""
        count = len(self._values) if self.story.over else 1 << len(self._values).bit_length() - 1
        key = count if self._turns else 0
        if key not in self._close:
            self._close[key] = lie_close(self._values[:count, :-2], self._set_aside(count))
        return self._close[key]

    def _set_aside(self, count: int) -> Flags:
        ticks = np.arange(count) * self.story.clock.ticks
        return self._flags[np.searchsorted(self._ticks, ticks, "right") - 1]

    def _catch_up(self) -> None:
        story, names, rows = self.story, self._names, []
        for reading in story.readings[len(self._values) :]:
            row = [math.nan] * (len(names) + 2)
            if forecast := reading.forecast:
                self._minimise = forecast.minimise
                row[:-2] = (forecast.values.get(name, math.nan) for name in names)
                row[-2:] = forecast.time_left[::2] if forecast.time_left else row[-2:]
            rows.append(row)
        if rows:
            self._values = np.vstack((self._values, rows))
        if turns := story.turns[self._turns :]:
            self._turns, ticks = len(story.turns), [turn.tick for turn in turns]
            self._flags = np.vstack((self._flags, story.set_aside_at(ticks)))
            self._ticks = np.append(self._ticks, ticks)
            self._records += [each for turn in turns for each in self._deciding_records(turn)]

    def _deciding_records(self, turn: Turn) -> list[Record]:
        choice = turn.choice
        if choice is None or choice.forecast is None or not choice.records:
            return []
        values, best = choice.forecast.values, min if choice.forecast.minimise else max
        running = [name for name in values if name not in choice.set_aside]
        top = best(running, key=values.__getitem__, default=choice.generator)
        pair = () if top == choice.generator else (top, choice.generator)
        judged = (name for name in pair if name in choice.records)
        return [Record(turn.tick, self._names.index(name), choice.records[name]) for name in judged]
