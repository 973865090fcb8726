"""Turns wall-clock time into ticks."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from robosim.domains.table.rules.clock import TICKS_PER_SECOND

FRAME_MILLISECONDS = 16
LONGEST_GAP = 0.5
"""Seconds. After a longer stall, such as a sleeping laptop, the run does not leap ahead."""
TICKS_AT_FULL_SPEED = 10 * TICKS_PER_SECOND


class Pacer(QObject):
    """While running, says once a frame how many ticks are due. Fractions carry over."""

    due = Signal(int)

    def __init__(
        self, parent: QObject | None = None, now: Callable[[], float] = time.perf_counter
    ) -> None:
        super().__init__(parent)
        self.speed = 1.0
        """Simulated seconds a second. Infinity is as fast as possible."""
        self._now, self._last, self._owed = now, 0.0, 0.0
        self._timer = QTimer(self, interval=FRAME_MILLISECONDS)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.beat)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self) -> None:
        self._last = self._now()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def beat(self) -> None:
        before, self._last = self._last, self._now()
        if math.isinf(self.speed):
            self.due.emit(TICKS_AT_FULL_SPEED)
            return
        self._owed += min(self._last - before, LONGEST_GAP) * self.speed * TICKS_PER_SECOND
        whole, self._owed = divmod(self._owed, 1)
        if whole:
            self.due.emit(int(whole))
