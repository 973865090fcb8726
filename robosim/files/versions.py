"""The installed versions that are stored with results."""

from functools import cache
from importlib.metadata import version


@cache
def versions() -> dict[str, str]:
    """The version of each package that can change an episode."""
    return {name: version(name) for name in ("robosim", "numpy", "pymunk", "scikit-learn")}
