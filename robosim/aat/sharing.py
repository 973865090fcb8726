"""What makes forking a run cheap."""

from typing import Self


class Shared:
    """Marks a class whose instances never change, so that forks share them without copying."""

    __slots__ = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self
