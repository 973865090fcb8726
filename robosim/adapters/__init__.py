"""Any domain as a Gymnasium or a PettingZoo environment."""

from typing import Any

from robosim.files.extras import require_extra
lazy from robosim.adapters.pettingzoo import DomainParallelEnv


def parallel_env(scenario: Any = None, **options: Any) -> Any:
    """A PettingZoo parallel environment, with the options of the Gymnasium one."""
    require_extra("gym", "a PettingZoo environment")
    return DomainParallelEnv(scenario, **options)
