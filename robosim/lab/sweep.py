"""Sweeps of selectors' options: `alegaatr:stalled=on/off:has-work=on/off` is four selectors."""

import math
from collections.abc import Collection, Iterable
from itertools import product

from robosim.aat.selectors.kinds import SelectorKind, SelectorSpec, parse_selector
from robosim.errors import InputError

MAX_SELECTORS = 200


def sweep(texts: Iterable[str], kinds: Collection[SelectorKind]) -> dict[str, SelectorSpec]:
    """Each selector once, under its one spelling."""
    specs: dict[str, SelectorSpec] = {}
    for text in texts:
        name, *settings = text.split(":")
        choices = [
            [option + equals + value for value in values.split("/")]
            for option, equals, values in (setting.partition("=") for setting in settings)
        ]
        if len(specs) + math.prod(map(len, choices)) > MAX_SELECTORS:
            raise InputError(f"selectors: over the limit of {MAX_SELECTORS}; sweep fewer values")
        for chosen in product(*choices):
            spec = parse_selector(":".join((name, *chosen)), kinds)
            specs[str(spec)] = spec
    return specs
