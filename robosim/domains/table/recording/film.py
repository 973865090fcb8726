"""A run's frames, packed as rows of numbers."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from robosim.domains.table.rules.frame import BlockFrame, Frame, Holder, LimbPose
from robosim.domains.table.rules.layout import TARGETS
from robosim.domains.table.rules.survey import Anomaly

TICKS_PER_FRAME = 3

# Stored files depend on the order of these two: add to their ends only.
HOLDERS = (None, Holder.GRIPPER, Holder.HAND, Holder.USER)
ANOMALIES = (
    Anomaly.OUT_OF_REACH,
    Anomaly.MISSING,
    Anomaly.UNGRIPPABLE,
    Anomaly.FLIPPED,
    Anomaly.OUTSIDE,
)

# A row is tick, generator, speech, gripper (4), hand (4), and x, y, angle, state for each block.
TICK, GENERATOR, SPEECH, GRIPPER, HAND, BLOCKS = 0, 1, 2, 3, 7, 11
ROW = BLOCKS + 4 * len(TARGETS)


class Film:
    """Frames a few ticks apart. Those in between are interpolated."""

    def __init__(self, rows: bytes = b"", words: Iterable[str] = ("",)) -> None:
        self._numbers = array("f", rows)
        self.words = list(words)
        """Generator names and speech, which rows hold by position."""

    def __len__(self) -> int:
        return len(self._numbers) // ROW

    def rows(self) -> NDArray[np.float32]:
        return np.array(self._numbers, np.float32).reshape(-1, ROW)

    def add(self, frame: Frame) -> None:
        """A frame at the tick of the last one takes its place."""
        if self._numbers and self._numbers[-ROW] == frame.tick:
            del self._numbers[-ROW:]
        row = [frame.tick, self._word(frame.generator or ""), self._word(frame.speech)]
        numbers: list[float] = [*row, *frame.gripper, *frame.hand]
        for block in frame.blocks:
            numbers += (block.x, block.y, block.angle, _state(block))
        self._numbers.extend(numbers)

    def at(self, tick: int) -> Frame:
        numbers = self._numbers
        passed = bisect_right(range(len(self)), tick, key=lambda row: int(numbers[row * ROW]))
        index = max(0, passed - 1)
        row = numbers[index * ROW : (index + 1) * ROW]
        after = numbers[(index + 1) * ROW : (index + 2) * ROW] or row
        share = (tick - row[TICK]) / (after[TICK] - row[TICK]) if after is not row else 0.0
        mixed = [a + (b - a) * share for a, b in zip(row, after, strict=True)]
        blocks = []
        for name, at in zip(TARGETS, range(BLOCKS, ROW, 4), strict=True):
            state = int(row[at + 3])
            # A block that changes state may have jumped, so it is not moved part of the way.
            x, y, angle = (mixed if state == after[at + 3] else row)[at : at + 3]
            anomalies = tuple(each for bit, each in enumerate(ANOMALIES) if state & 16 << bit)
            flipped, holder, placed = bool(state & 4), HOLDERS[state & 3], bool(state & 8)
            blocks.append(BlockFrame(name, x, y, angle, flipped, holder, placed, anomalies))
        return Frame(
            tick,
            tuple(blocks),
            LimbPose(*mixed[GRIPPER:HAND]),
            LimbPose(*mixed[HAND:BLOCKS]),
            self.words[int(row[GENERATOR])] or None,
            self.words[int(row[SPEECH])],
        )

    def _word(self, text: str) -> int:
        if text not in self.words:
            self.words.append(text)
        return self.words.index(text)


def _state(block: BlockFrame) -> int:
    state = HOLDERS.index(block.holder) + 4 * block.flipped + 8 * block.placed
    for anomaly in block.anomalies:
        state += 16 << ANOMALIES.index(anomaly)
    return state
