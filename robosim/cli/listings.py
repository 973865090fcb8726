"""`robosim domains`, `scenarios` and `selectors`."""

import textwrap

from robosim.aat.selectors.kinds import spell_option
from robosim.cli import options
from robosim.core.domain import RANDOM, Domain
from robosim.core.settings import Settings, load_scenario, scenario_names, with_settings
from robosim.domains import domain_names, find_domain


def domains(plugin: options.Plugins = None) -> None:
    without_plugins = domain_names()
    for name in domain_names(plugin):
        _entry(name, find_domain(name, None if name in without_plugins else plugin).description)


def scenarios(domain: Domain) -> None:
    for name in scenario_names(domain):
        usual = "The default: a new world for each --seed."
        _entry(name, usual if name == RANDOM else load_scenario(domain, name).description)


def selectors(domain: Domain, settings: Settings, scenario: options.ScenarioName = None) -> None:
    world = with_settings(domain, load_scenario(domain, scenario), settings)
    for kind in domain.catalog_of(world).kinds:
        words = f"{kind.description}."
        if kind.privileged:
            words += " Privileged: it is told what the agent cannot see."
        if kind.options:
            words += f" Options: {', '.join(spell_option(*each) for each in kind.options.items())}."
        _entry(kind.name, words)


def _entry(name: str, text: str) -> None:
    first, rest = f"{name:19} ", " " * 20
    lines = textwrap.wrap(
        text, 96, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
    print(*(lines or [name]), sep="\n")
