"""What each generator has earned, decision by decision."""

from collections import deque
from typing import NamedTuple

from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire


class Entry(NamedTuple):
    reward: float
    time: float


class Ledger:
    """Remembers the last `memory` periods in which each generator ran (None: all of them)."""

    def __init__(self, repertoire: Repertoire, memory: int | None = None) -> None:
        self._horizon = repertoire.horizon
        self._entries = {name: deque[Entry](maxlen=memory) for name in repertoire.names}
        self._totals = dict.fromkeys(repertoire.names, Entry(0.0, 0.0))

    def update(self, situation: Situation) -> dict[str, Entry]:
        """Book, and return, what each generator earned and used since the last update."""
        booked = {}
        for name, before in self._totals.items():
            now = Entry(situation.earned[name], situation.used[name])
            if now != before:
                booked[name] = Entry(now.reward - before.reward, now.time - before.time)
                self._entries[name].append(booked[name])
                self._totals[name] = now
        return booked

    def mean(self, name: str) -> float:
        """Reward over one horizon, and so comparable with Û; zero before any use."""
        entries = self._entries[name]
        reward, time = self._totals[name]
        if entries.maxlen is not None:
            reward, time = sum(each.reward for each in entries), sum(each.time for each in entries)
        return reward / time * self._horizon if time else 0.0
