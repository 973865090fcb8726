"""A run's frames, packed as rows of numbers."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from robosim.domains.table.rules.frame import BlockFrame, Frame, Holder, LimbPose
from robosim.domains.table.rules.layout import TARGETS
from robosim.domains.table.rules.survey import Anomaly
from robosim.files.archive import Arrays
from robosim.recording.film import TOLERANCE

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


COLUMN_NAMES = ["the clock", "the generator", "the speech"] + [
    f"the {part}" for part in ("gripper", "hand", *TARGETS) for _ in range(4)
]
CHUNK = 20_000
"""Rows that are worked on at once, so that the longest film is never copied whole."""


class TableFilm:
    """Frames a few ticks apart. Those in between are interpolated."""

    def __init__(self) -> None:
        self._numbers = array("f")
        self.words = [""]
        """Generator names and speech, which rows hold by position."""

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays) -> Self:
        film, rows = cls(), arrays["frames"].astype(np.float32, casting="equiv", copy=False).T
        film.words, named = list(map(str, header["words"])), rows[:, [GENERATOR, SPEECH]]
        if not (
            rows.shape[1:] == (ROW,)
            and np.isfinite(rows).all()
            and rows[0, TICK] == 0
            and (np.diff(rows[:, TICK]) > 0).all()
            and 0 <= named.min() <= named.max() < len(film.words)
        ):
            raise ValueError("the frames do not line up")
        for start in range(0, len(rows), CHUNK):
            film._numbers.frombytes(rows[start : start + CHUNK].tobytes())
        return film

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        """By column, since most columns seldom change and so compress to almost nothing."""
        rows = np.frombuffer(self._numbers, np.float32).reshape(-1, ROW)
        return {"words": self.words}, {"frames": rows.T.copy()}

    def __len__(self) -> int:
        return len(self._numbers) // ROW

    def columns(self, tick: int, status: Mapping[str, Any]) -> dict[str, Any]:
        frame = self.at(tick)
        return {
            "placed": frame.placed,
            "bystander": status.get("bystander"),
            "speech": frame.speech,
        }

    def differences(self, other: Self) -> Iterator[tuple[int, str]]:
        position = {word: index for index, word in enumerate(self.words)}
        as_here = np.array([position.get(word, -1) for word in other.words])
        shared = min(len(self), len(other))
        for start in range(0, shared, CHUNK):
            old, new = (each.rows(start, min(shared, start + CHUNK)) for each in (self, other))
            new[:, [GENERATOR, SPEECH]] = as_here[new[:, [GENERATOR, SPEECH]].astype(int)]
            for row, column in np.argwhere(abs(old - new) > TOLERANCE)[:1]:
                yield int(min(old[row, TICK], new[row, TICK])), COLUMN_NAMES[column]
                return
        if len(self) != len(other):
            extra = max(self, other, key=len).rows(shared, shared + 1)
            yield int(extra[0, TICK]), "the number of frames"

    def rows(self, start: int, stop: int) -> NDArray[np.float32]:
        return np.array(self._numbers[start * ROW : stop * ROW], np.float32).reshape(-1, ROW)

    def add(self, tick: int, frame: Frame) -> None:
        if self._numbers and self._numbers[-ROW] == tick:
            del self._numbers[-ROW:]
        row = [tick, self._word(frame.generator or ""), self._word(frame.speech)]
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
