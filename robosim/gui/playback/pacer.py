"""Turns wall-clock time into ticks."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from robosim.core.measures import Clock

FRAME_MILLISECONDS = 16
LONGEST_GAP = 0.5
"""Seconds. After a longer stall, such as a sleeping laptop, the run does not leap ahead."""
SECONDS_AT_FULL_SPEED = 10
"""What a frame covers, in seconds of playing at normal speed."""


class Pacer(QObject):
    """While running, says once a frame how many ticks are due. Fractions carry over."""

    due = Signal(int)
    crept = Signal()
    """A frame in which only `share` has grown."""

    def __init__(
        self,
        clock: Clock,
        parent: QObject | None = None,
        now: Callable[[], float] = time.perf_counter,
    ) -> None:
        super().__init__(parent)
        self.clock = clock
        self.speed = 1.0
        """A factor on the clock's own. Infinity is as fast as possible."""
        self._now, self._last, self._owed = now, 0.0, 0.0
        self._timer = QTimer(self, interval=FRAME_MILLISECONDS)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.beat)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def share(self) -> float:
        """How much of the present tick has passed."""
        return self._owed if self.running and math.isfinite(self.speed) else 1.0

    @property
    def ticks_at_every_frame(self) -> bool:
        """Or nearly every."""
        rate = self.speed * self.clock.ticks / self.clock.seconds
        return self.running and rate * FRAME_MILLISECONDS > 900

    def start(self, share: float = 0.0) -> None:
        self._last, self._owed = self._now(), share
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def beat(self) -> None:
        before, self._last = self._last, self._now()
        rate = self.clock.ticks / self.clock.seconds
        if math.isinf(self.speed):
            self.due.emit(math.ceil(SECONDS_AT_FULL_SPEED * rate))
            return
        self._owed += min(self._last - before, LONGEST_GAP) * self.speed * rate
        whole, self._owed = divmod(self._owed, 1)
        if whole:
            self.due.emit(int(whole))
        else:
            self.crept.emit()
