"""`robosim scenarios` and `robosim selectors`."""

import textwrap

from robosim.cli import options


def scenarios() -> None:
    """List the bundled scenarios."""
    from robosim.domains.table.scenarios.files import RANDOM, bundled_scenarios, load_scenario

    _entry(RANDOM, "A new table for each --seed, which the robot can finish alone.")
    for name in bundled_scenarios():
        _entry(name, load_scenario(name).description)


def selectors(plugin: options.Plugins = None) -> None:
    """List the selectors and their options."""
    from robosim.aat.selectors.kinds import spell_option
    from robosim.domains.table.plugins.extending import catalog_with

    for kind in catalog_with(plugin).selectors:
        settings = ", ".join(spell_option(*option) for option in kind.options.items())
        privileged = " Privileged: it is told what the robot cannot see." * kind.privileged
        _entry(kind.name, f"{kind.description}.{privileged}{settings and f' Options: {settings}.'}")


def _entry(name: str, text: str) -> None:
    indent = " " * 20
    print(
        textwrap.fill(
            text, 96, initial_indent=f"{name:19} ", subsequent_indent=indent, break_on_hyphens=False
        )
    )
