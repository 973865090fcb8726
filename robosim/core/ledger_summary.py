"""The ledger as numbers that mean the same in every domain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from robosim.aat.episode import Situation
from robosim.aat.sharing import Shared

RECENCY = 0.3
"""The weight of the latest period in a recent rate."""
OF_A_GENERATOR = (
    "active",
    "without work",
    "stalled",
    "time used",
    "time used without gain",
    "time since use",
    "earned",
    "mean rate",
    "last rate",
    "recent rate",
)
OF_ALL = OF_A_GENERATOR[3:5] + OF_A_GENERATOR[6:]


class _Account(NamedTuple):
    earned: float = 0.0
    used: float = 0.0
    used_at_gain: float = 0.0
    used_until: float = 0.0
    last_rate: float = 0.0
    recent_rate: float = 0.0

    def after(self, earned: float, used: float, situation: Situation) -> _Account:
        if used == self.used and earned == self.earned:
            return self
        at_gain = used if earned > self.earned else self.used_at_gain
        if used == self.used:  # A reward may be credited to a generator that is no longer followed.
            return self._replace(earned=earned, used_at_gain=at_gain)
        rate = situation.share((earned - self.earned) / (used - self.used))
        recent = self.recent_rate + RECENCY * (rate - self.recent_rate) if self.used else rate
        return _Account(earned, used, at_gain, situation.time, rate, recent)

    def rewards(self, situation: Situation) -> tuple[float, float, float, float]:
        low, high = situation.bounds
        mean = situation.share(self.earned / self.used) if self.used else 0.0
        return math.asinh(self.earned / (high - low)), mean, self.last_rate, self.recent_rate


@dataclass(frozen=True, slots=True)
class LedgerSummary(Shared):
    """Times are log(1 + time). Rates run from a poor reward (0) to a good one (1)."""

    generators: Sequence[str]
    accounts: tuple[_Account, ...]
    total: _Account = _Account()  # noqa: RUF009

    @classmethod
    def empty(cls, generators: Sequence[str]) -> Self:
        return cls(generators, (_Account(),) * len(generators))

    @property
    def names(self) -> list[str]:
        own = [f"{name}: {what}" for name in self.generators for what in OF_A_GENERATOR]
        return own + [f"all generators: {what}" for what in OF_ALL]

    def after(self, situation: Situation) -> LedgerSummary:
        """With all that has happened since booked as one period. Keep it at each decision."""
        earned, used = situation.earned, situation.used
        accounts = [
            account.after(earned[name], used[name], situation)
            for name, account in zip(self.generators, self.accounts, strict=True)
        ]
        total = self.total.after(sum(earned.values()), sum(used.values()), situation)
        return LedgerSummary(self.generators, tuple(accounts), total)

    def numbers(self, situation: Situation) -> list[float]:
        """In the order of `names`: a row of OF_A_GENERATOR for each generator, then OF_ALL."""
        numbers: list[float] = []
        log = math.log1p
        for name, account in zip(self.generators, self.accounts, strict=True):
            numbers += (
                name == situation.active,
                name in situation.without_work,
                name in situation.stalled,
                log(account.used),
                log(max(0.0, account.used - account.used_at_gain)),
                log(max(0.0, situation.time - account.used_until)),
                *account.rewards(situation),
            )
        total = self.total
        without_gain = max(0.0, total.used - total.used_at_gain)
        return [*numbers, log(total.used), log(without_gain), *total.rewards(situation)]
