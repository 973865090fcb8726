"""Sweeps of selectors' options: `alegaatr:stalled=on/off:has-work=on/off` is four selectors."""

import math
from collections.abc import Collection, Iterable, Mapping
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


def swept_options(specs: Mapping[str, SelectorSpec]) -> dict[str, dict[str, float]]:
    """By selector, the numbers in which those of its kind differ. Its name omits a default."""
    numbers = {
        name: {
            option.replace("_", "-"): value
            for option, value in {**spec.kind.options, **spec.options}.items()
            if type(value) in (int, float) and math.isfinite(value)
        }
        for name, spec in specs.items()
    }
    found: dict[str, dict[str, float]] = {}
    for name, own in numbers.items():
        kin = [numbers[each] for each in specs if specs[each].kind.name == specs[name].kind.name]
        for option, value in own.items():
            if any(each.get(option, value) != value for each in kin):
                found.setdefault(name, {})[option] = value
    return found
