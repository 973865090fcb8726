"""A simulator of the robot pick-n-place task from the paper "AlegAATr the Bandit".

The public names are those of `robosim.public`. They load on first use, so that the command line
starts quickly.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from robosim.adapters import registration

if TYPE_CHECKING:
    from robosim.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # `from robosim import x` asks here first, also when x is a module that is yet to load.
        if name == "__all__" or not (name.startswith("_") or find_spec(f"robosim.{name}")):
            public = import_module("robosim.public")
            if name == "__all__" or name in public.__all__:
                return globals().setdefault(name, getattr(public, name))
        raise AttributeError(f"module 'robosim' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __getattr__("__all__")


registration.register_now_or_on_import()
