"""Any domain as a Gymnasium or a PettingZoo environment."""

from importlib import import_module
from typing import Any

from robosim.files.extras import require_extra


def parallel_env(scenario: Any = None, **options: Any) -> Any:
    """A PettingZoo parallel environment, with the options of the Gymnasium one."""
    require_extra("gym", "a PettingZoo environment")
    adapter = import_module("robosim.adapters.pettingzoo")
    return adapter.DomainParallelEnv(scenario, **options)
