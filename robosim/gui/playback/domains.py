"""The domains that one window can switch between."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from robosim.core.domain import Domain
from robosim.core.scenario import BaseScenario
from robosim.core.settings import load_scenario
from robosim.core.simulator import Simulator
from robosim.domains import domain_names, find_domain
from robosim.errors import InputError
from robosim.files.names import plain_name
from robosim.files.toml import read_keys


class Domains:
    """`first` is kept, with the user's models, for whenever the window returns to its domain."""

    def __init__(self, first: Simulator, plugins: Sequence[str | Path] = ()) -> None:
        self._plugins = list(plugins or first.domain.plugin_files)
        self._simulators = {first.domain.name: first}
        self.names = list(dict.fromkeys([*domain_names(self._plugins), first.domain.name]))

    def simulator(self, name: str) -> Simulator:
        """With those of the plug-ins that fit the domain."""
        if name not in self.names:
            raise InputError(f"This needs the domain {name!r}. Open it with its --plugin file.")
        if name not in self._simulators:
            others = domain_names()
            fitting = [e for e in self._plugins if name in set(domain_names([e])) - set(others)]
            domain = find_domain(name, fitting)
            for plugin in self._plugins:
                with suppress(InputError):
                    domain = find_domain(name, [*fitting, plugin])
                    fitting.append(plugin)
            self._simulators[name] = Simulator(domain)
        return self._simulators[name]

    def find(self, name: str) -> Domain | None:
        return self.simulator(name).domain if name in self.names else None

    def open_scenario(self, path: Path, present: str) -> tuple[Domain, BaseScenario]:
        """A scenario file names no domain, so it goes to one that knows the most of its keys.

        Among those, the name of its folder decides, and then the present domain comes first.
        """
        keys, known = set(map(plain_name, read_keys(path))), {}
        for name in sorted(self.names, key=lambda n: (n != path.parent.name, n != present)):
            with suppress(InputError):  # A package that cannot load must not block the others.
                domain = self.simulator(name).domain
                known[domain] = len(keys & set(map(plain_name, domain.scenario.model_fields)))
        first, *others = (each for each in known if known[each] == max(known.values()))
        try:
            return first, load_scenario(first, path)
        except InputError:
            for domain in others if first.name != path.parent.name else ():
                with suppress(InputError):
                    return domain, load_scenario(domain, path)
            raise
