"""What each generator has earned, decision by decision."""

import copy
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
        self._repertoire = repertoire
        self._entries: dict[str, deque[Entry]] = {
            name: deque(maxlen=memory) for name in repertoire.names
        }
        self._totals = dict.fromkeys(repertoire.names, Entry(0.0, 0.0))

    def update(self, situation: Situation) -> dict[str, Entry]:
        """Book, and return, what each generator earned and used since the last update."""
        booked = {}
        earned, used = situation.earned, situation.used
        for name, (reward, time) in self._totals.items():
            if used[name] != time or earned[name] != reward:
                booked[name] = Entry(earned[name] - reward, used[name] - time)
                if self._entries[name].maxlen is not None:  # Otherwise the totals say it all.
                    self._entries[name].append(booked[name])
                self._totals[name] = Entry(earned[name], used[name])
        return booked

    def total(self, name: str) -> Entry:
        """Over the periods that are remembered."""
        entries = self._entries[name]
        if entries.maxlen is None:
            return self._totals[name]
        return Entry(sum(each.reward for each in entries), sum(each.time for each in entries))

    def mean(self, name: str, situation: Situation) -> float:
        """Reward over one horizon. Before any use, it is the poorest."""
        reward, time = self.total(name)
        return (reward / time if time else situation.bounds[0]) * self._repertoire.horizon

    def record(self, name: str, situation: Situation, predicted: float) -> float:
        """The generator's own results, in the unit of Û.

        A cost to finish is not known before the end, so what was lost is added to the prediction.
        """
        if self._repertoire.to_finish:
            return predicted - self.total(name).reward
        mean = self.mean(name, situation)
        return -mean if self._repertoire.minimise else mean

    def __deepcopy__(self, memo: object) -> Ledger:
        """Entries never change. Finding the cause of one switch takes dozens of copies."""
        twin = copy.copy(self)
        twin._entries = {name: entries.copy() for name, entries in self._entries.items()}
        twin._totals = self._totals.copy()
        return twin
