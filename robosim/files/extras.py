"""Libraries that only an extra installs."""

from importlib.util import find_spec

from robosim.errors import InputError

MODULES = {
    "cluster": ("distributed",),
    "gym": ("gymnasium", "pettingzoo"),
    "train": ("jax", "optax"),
    "video": ("av",),
}


def has_extra(extra: str) -> bool:
    return all(find_spec(module) for module in MODULES[extra])


def require_extra(extra: str, needed_for: str) -> None:
    if not has_extra(extra):
        raise InputError(f'{needed_for} needs the extra {extra}: pip install ".[{extra}]"')
