"""Any domain as a Gymnasium or a PettingZoo environment."""

from importlib import import_module
from typing import Any

from robosim.errors import InputError


def parallel_env(scenario: Any = None, **options: Any) -> Any:
    """A PettingZoo parallel environment, with the options of the Gymnasium one."""
    try:
        adapter = import_module("robosim.adapters.pettingzoo")
    except ModuleNotFoundError as error:
        raise InputError(f'{error.name} is in the extra gym: pip install ".[gym]"') from error
    return adapter.DomainParallelEnv(scenario, **options)
