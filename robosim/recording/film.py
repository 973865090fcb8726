"""How a recording keeps its frames."""

import json
import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any, Protocol, Self

import numpy as np

from robosim.core.domain import Domain
from robosim.files.archive import Arrays

TOLERANCE = 1e-6
"""Far below anything visible, and above the rounding that differs between processors."""


class Film(Protocol):
    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays) -> Self:
        """Raises LookupError, TypeError or ValueError for contents that are damaged."""

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        """Its part of the file's header, and its arrays."""

    def add(self, tick: int, frame: Any) -> None:
        """A frame at the tick of the last one takes its place."""

    def at(self, tick: int) -> Any: ...

    def columns(self, tick: int, status: Mapping[str, Any]) -> dict[str, Any]:
        """What a spreadsheet shows of that moment."""

    def differences(self, other: Any) -> Iterator[tuple[int, str]]:
        """The first tick at which another film differs, if there is one, and in what."""


class JsonFilm:
    """Frames of any plain data, a line of JSON each."""

    def __init__(self) -> None:
        self._ticks: list[int] = []
        self._lines: list[bytes] = []

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays) -> Self:
        film, ticks = cls(), arrays["ticks"].astype(np.int64, casting="equiv")
        text = arrays["frames"].tobytes()
        if ticks.shape != (text.count(b"\n") + 1,) or ticks[0] or (np.diff(ticks) <= 0).any():
            raise ValueError("the frames do not line up")
        film._ticks, film._lines = ticks.tolist(), text.split(b"\n")
        for line in film._lines:
            json.loads(line)
        return film

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        frames = np.frombuffer(b"\n".join(self._lines), np.uint8)
        return {}, {"ticks": np.array(self._ticks, np.int64), "frames": frames}

    def add(self, tick: int, frame: Any) -> None:
        if self._ticks[-1:] == [tick]:
            del self._ticks[-1], self._lines[-1]
        self._ticks.append(tick)
        self._lines.append(json.dumps(frame, separators=(",", ":")).encode())

    def at(self, tick: int) -> Any:
        return json.loads(self._lines[max(0, bisect_right(self._ticks, tick) - 1)])

    def columns(self, tick: int, status: Mapping[str, Any]) -> dict[str, Any]:
        named = frame if isinstance(frame := self.at(tick), dict) else {}
        return {**{k: v for k, v in named.items() if not isinstance(v, list | dict)}, **status}

    def differences(self, other: Self) -> Iterator[tuple[int, str]]:
        own, others = (zip(each._ticks, each._lines, strict=True) for each in (self, other))
        for old, new in zip_longest(own, others):
            if old is None or new is None or old[0] != new[0]:
                yield min(each[0] for each in (old, new) if each), "the number of frames"
                return
            if old != new and not _close(json.loads(old[1]), json.loads(new[1])):
                yield old[0], "the state of the world"
                return


def as_recorded(domain: Domain, frame: Any) -> Any:
    """A live frame as a film gives it back, so that a view meets only one form."""
    return frame if domain.film else json.loads(json.dumps(frame))


def _close(old: Any, new: Any) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(_close(old[key], new[key]) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_close, old, new, strict=True))
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, abs_tol=TOLERANCE)
    return bool(old == new)
