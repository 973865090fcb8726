"""A run's frames, packed as rows of numbers."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from robosim.domains.table.rules.frame import BlockFrame, Frame, Holder, LimbPose
from robosim.domains.table.rules.goals import NAMES, TARGETS
from robosim.domains.table.rules.survey import Anomaly
from robosim.files.archive import Arrays
from robosim.recording.film import TOLERANCE

# Stored files depend on the order of these three: add to their ends only.
HOLDERS = (None, Holder.GRIPPER, Holder.HAND, Holder.USER)
ANOMALIES = (
    Anomaly.OUT_OF_REACH,
    Anomaly.MISSING,
    Anomaly.UNGRIPPABLE,
    Anomaly.FLIPPED,
    Anomaly.OUTSIDE,
)
BELIEVED_NAMES = ("", *NAMES)

# A frame's row is tick, generator, speech, gripper (4) and hand (4).
TICK, GENERATOR, SPEECH, GRIPPER, HAND, FRAME_ROW = 0, 1, 2, 3, 7, 11
COLUMN_NAMES = ["the clock", "the generator", "the speech", *["the gripper"] * 4, *["the hand"] * 4]
# A block's row is tick, x, y, angle and state. A believed block's state also holds its name.
STATE, BLOCK_ROW = 4, 5
NAME_UNIT = 16 << len(ANOMALIES)
NO_BLOCK = -1

Rows = NDArray[np.float32]


class _Series:
    """Rows that each begin with their tick, from tick zero on."""

    def __init__(self, width: int, rows: Rows | None = None) -> None:
        self._width, self._numbers = width, array("f")
        if rows is not None:
            ticks = rows[:, TICK]
            in_order = ticks[0] == 0 and (np.diff(ticks) > 0).all()
            if not (rows.shape[1:] == (width,) and np.isfinite(rows).all() and in_order):
                raise ValueError("the frames do not line up")
            self._numbers.frombytes(rows.tobytes())

    def add(self, row: Sequence[float]) -> None:
        if self._numbers and self._numbers[-self._width] == row[TICK]:
            del self._numbers[-self._width :]
        self._numbers.extend(row)

    def around(self, tick: float) -> tuple[Sequence[float], Sequence[float]]:
        """The last row at or before `tick`, and the next if there is one."""
        numbers, width = self._numbers, self._width
        starts = range(0, len(numbers), width)
        start = starts[max(0, bisect_right(starts, tick, key=numbers.__getitem__) - 1)]
        row = numbers[start : start + width]
        return row, numbers[start + width : start + 2 * width] or row

    def rows(self) -> Rows:
        return np.array(self._numbers, np.float32).reshape(-1, self._width)


class TableFilm:
    """Frames a few ticks apart. Those in between are interpolated.

    Most blocks lie still, so a block gets a row only in the frames in which it changes.
    """

    def __init__(self) -> None:
        self._frames = _Series(FRAME_ROW)
        self._names: list[str] = []
        self._blocks: list[_Series] = []
        """One for each block, then as many again for the robot's belief, if it has one."""
        self._last: Sequence[BlockFrame | None] = ()
        self.words = [""]
        """Generator names and speech, which rows hold by position."""

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays) -> Self:
        film, rows = cls(), _stored_rows(arrays["frames"])
        film.words, named = list(map(str, header["words"])), rows[:, [GENERATOR, SPEECH]]
        film._frames = _Series(FRAME_ROW, rows[:, :FRAME_ROW])
        if "blocks" in header:
            film._names, changes = list(header["blocks"]), _stored_rows(arrays["blocks"])
            series = np.split(changes, np.flatnonzero(changes[:, TICK] == 0)[1 : 2 * len(NAMES)])
        else:
            film._names, series = list(TARGETS), list(_changes_in_wide_rows(rows))
        film._blocks = [_Series(BLOCK_ROW, each) for each in series]
        states = np.concatenate([each[:, STATE] for each in series])
        if not (
            0 <= named.min() <= named.max() < len(film.words)
            and len(set(NAMES).intersection(film._names)) == len(film._names)
            and len(series) in (len(film._names), 2 * len(film._names))
            and NO_BLOCK <= states.min() <= states.max() < NAME_UNIT * len(BELIEVED_NAMES)
        ):
            raise ValueError("the frames do not line up")
        return film

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        """By column, since most columns seldom change and so compress to almost nothing."""
        blocks = np.concatenate([each.rows() for each in self._blocks])
        arrays = {"frames": self._frames.rows().T.copy(), "blocks": blocks.T.copy()}
        return {"words": self.words, "blocks": self._names}, arrays

    def columns(self, tick: int, status: Mapping[str, Any]) -> dict[str, Any]:
        frame = self.at(tick)
        return {
            "placed": frame.placed,
            "bystander": status.get("bystander"),
            "speech": frame.speech,
        }

    def holds(self, holder: Holder) -> Iterator[tuple[int, int, str]]:
        """For each block that it has put down: the ticks of lifting and landing, and the name."""
        for name, series in zip(self._names, self._blocks, strict=False):
            rows = series.rows()
            held = rows[:, STATE].astype(int) & 3 == HOLDERS.index(holder)
            changes = rows[np.diff(held, prepend=False), TICK].astype(int).tolist()
            for lifted, put in zip(changes[::2], changes[1::2], strict=False):
                yield lifted, put, name

    def differences(self, other: Self) -> Iterator[tuple[int, str]]:
        if (self._names, len(self._blocks)) != (other._names, len(other._blocks)):
            yield 0, "the blocks"
            return
        found = list(self._frame_differences(other))
        for name, own, others in zip_longest(self._names, self._blocks, other._blocks):
            old, new = own.rows(), others.rows()
            ticks = np.union1d(old[:, TICK], new[:, TICK])
            old, new = (each[each[:, TICK].searchsorted(ticks, "right") - 1] for each in (old, new))
            differs = (abs(old - new)[:, 1:] > TOLERANCE).any(axis=1)
            found += [(int(tick), f"the {name or 'belief'}") for tick in ticks[differs][:1]]
        yield from sorted(found, key=lambda each: each[0])[:1]

    def _frame_differences(self, other: Self) -> Iterator[tuple[int, str]]:
        position = {word: index for index, word in enumerate(self.words)}
        as_here = np.array([position.get(word, -1) for word in other.words])
        old, new = self._frames.rows(), other._frames.rows()
        new[:, [GENERATOR, SPEECH]] = as_here[new[:, [GENERATOR, SPEECH]].astype(int)]
        shared = min(len(old), len(new))
        for row, column in np.argwhere(abs(old[:shared] - new[:shared]) > TOLERANCE)[:1]:
            yield int(min(old[row, TICK], new[row, TICK])), COLUMN_NAMES[column]
        if len(old) != len(new):
            yield int(max(old, new, key=len)[shared, TICK]), "the number of frames"

    def add(self, tick: int, frame: Frame) -> None:
        words = self._word(frame.generator or ""), self._word(frame.speech)
        self._frames.add([tick, *words, *frame.gripper, *frame.hand])
        blocks: list[BlockFrame | None] = list(frame.blocks)
        if frame.belief is not None:
            blocks += [*frame.belief, *[None] * (len(frame.blocks) - len(frame.belief))]
        if not self._blocks:
            self._names = [block.name for block in frame.blocks]
            self._blocks = [_Series(BLOCK_ROW) for _ in blocks]
        for at, block in enumerate(blocks):
            if not self._last or block != self._last[at]:
                self._blocks[at].add([tick, *_numbers(block, believed=at >= len(self._names))])
        self._last = blocks

    def at(self, tick: int) -> Frame:
        row, after = self._frames.around(tick)
        share = (tick - row[TICK]) / (after[TICK] - row[TICK]) if after is not row else 0.0
        blocks, belief = [], []
        for name, series in zip_longest(self._names, self._blocks):
            now, then = series.around(row[TICK])
            if name is None:
                if now[STATE] != NO_BLOCK:
                    belief.append(_block(BELIEVED_NAMES[int(now[STATE]) // NAME_UNIT], now))
            # A block that changes state may have jumped, so it is not moved part of the way.
            elif then[TICK] == after[TICK] and then[STATE] == now[STATE]:
                blocks.append(_block(name, _mixed(now, then, share)))
            else:
                blocks.append(_block(name, now))
        mixed = _mixed(row, after, share)
        return Frame(
            tick,
            tuple(blocks),
            LimbPose(*mixed[GRIPPER:HAND]),
            LimbPose(*mixed[HAND:]),
            self.words[int(row[GENERATOR])] or None,
            self.words[int(row[SPEECH])],
            tuple(belief) if len(self._blocks) > len(self._names) else None,
        )

    def _word(self, text: str) -> int:
        if text not in self.words:
            self.words.append(text)
        return self.words.index(text)


def _stored_rows(columns: NDArray[Any]) -> Rows:
    return columns.astype(np.float32, casting="equiv", copy=False).T


def _changes_in_wide_rows(rows: Rows) -> Iterator[Rows]:
    """Older files hold the paper's nine blocks, with four numbers each in every frame's row."""
    for start in range(FRAME_ROW, rows.shape[1], BLOCK_ROW - 1):
        own = rows[:, [TICK, *range(start, start + BLOCK_ROW - 1)]]
        yield own[np.append(True, (own[1:, 1:] != own[:-1, 1:]).any(axis=1))]


def _mixed(row: Sequence[float], after: Sequence[float], share: float) -> list[float]:
    return [a + (b - a) * share for a, b in zip(row, after, strict=True)]


def _numbers(block: BlockFrame | None, believed: bool) -> tuple[float, ...]:
    if block is None:
        return 0, 0, 0, NO_BLOCK
    state = HOLDERS.index(block.holder) + 4 * block.flipped + 8 * block.placed
    for anomaly in block.anomalies:
        state += 16 << ANOMALIES.index(anomaly)
    if believed:
        state += NAME_UNIT * BELIEVED_NAMES.index(block.name)
    return block.x, block.y, block.angle, state


def _block(name: str, row: Sequence[float]) -> BlockFrame:
    _, x, y, angle, _ = row
    state = int(row[STATE])
    anomalies = tuple(each for bit, each in enumerate(ANOMALIES) if state & 16 << bit)
    flipped, holder, placed = bool(state & 4), HOLDERS[state & 3], bool(state & 8)
    return BlockFrame(name, x, y, angle, flipped, holder, placed, anomalies)
