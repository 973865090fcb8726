"""How runs are copied: cheaply for a fork, and whole for another process."""

import copy
import pickle
from typing import Any, Self

lazy from robosim.files.pickling import pickled


class Shared:
    """Marks a class whose instances never change, so that forks share them without copying."""

    __slots__ = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Portable:
    """Lets `pickle` take an object that holds closures, or classes from a plug-in file."""

    def __getstate__(self) -> bytes:
        return pickled(vars(self))

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(pickle.loads(state))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin
