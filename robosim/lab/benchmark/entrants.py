"""Who enters the benchmark: selectors by name or from plug-ins, and their trained models."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from robosim.aat.model import Model, fit_stamp
from robosim.aat.selectors.kinds import SelectorKind
from robosim.core.catalog import Catalog
from robosim.core.domain import Domain
from robosim.core.models import is_for
from robosim.core.settings import load_scenario, with_settings
from robosim.errors import InputError
from robosim.files.names import plain_name
from robosim.lab.benchmark.suite import Part
from robosim.lab.selector_options import sweep

USUAL = ("alegaatr-plus", Model.kind, "linucb", "spp", "eee")
MAX_MODELS = 1000

FindDomain = Callable[[str, Sequence[Any]], Domain]
"""From a name and plug-ins."""


@dataclass(frozen=True)
class Entrant:
    selector: str
    models: Sequence[Path] = ()
    """Files of any domain and kind. Each one that fits a part is one training in it."""
    label: str = ""
    """Of models that stand beside the shipped ones, and so never fall back on them."""

    @property
    def name(self) -> str:
        return f"{self.selector}@{self.label}" if self.label else self.selector


class LoadedPart:
    """A part of the suite, with its domain as it is and as the plug-ins extend it."""

    def __init__(self, part: Part, find: FindDomain, plugins: Sequence[Any]) -> None:
        # Baselines that join each batch of a domain would be played once for every entrant.
        self.part, self.domain = part, replace(find(part.domain, ()), always_compared=())
        scenario = load_scenario(self.domain, part.scenario)
        self.scenario = with_settings(self.domain, scenario, part.set)
        self.catalog = self.domain.catalog_of(self.scenario)
        self._extended, self.refusal = self.domain, None
        try:
            extended = replace(find(part.domain, plugins), always_compared=())
            _check_same_task(extended.catalog_of(self.scenario), self.catalog)
            self._extended = extended
        except InputError as error:
            self.refusal = error

    @property
    def kinds(self) -> Sequence[SelectorKind]:
        return self._extended.catalog_of(self.scenario).kinds

    def kind(self, selector: str) -> SelectorKind:
        name = plain_name(selector.partition(":")[0])
        if name not in (plain_name(each.name) for each in self.kinds):
            raise self.refusal or InputError("it is not a selector of this domain")
        return self._extended.catalog_of(self.scenario).selector(selector).kind

    def domain_for(self, kind: SelectorKind) -> Domain:
        """Only a plug-in's selector gets the plug-ins, so the others' results outlive them."""
        return self._extended if kind.from_plugin else self.domain

    def models_for(self, kind: SelectorKind, files: Iterable[Path]) -> list[Path]:
        return [e for e in files if kind.model and is_for(e, self.catalog, kind.model.kind)]


def _check_same_task(extended: Catalog, plain: Catalog) -> None:
    if fit_stamp(extended.repertoire) != fit_stamp(plain.repertoire):
        raise InputError(
            "a plug-in adds generators or checkers, and the benchmark's are fixed; "
            "put the selector in a file of its own"
        )


def entered_selectors(
    typed: Sequence[str], against: str | None, loaded_parts: Sequence[LoadedPart], plugins: bool
) -> tuple[list[str], str]:
    """Each selector once, under its one spelling, and the one that the others are compared with.

    All the plug-ins' selectors enter, unless some of them are named.
    """
    kinds = {kind.name: kind for loaded in loaded_parts for kind in loaded.kinds}
    added = [name for name, kind in kinds.items() if kind.from_plugin]
    if plugins and not added:
        refusals = (loaded.refusal for loaded in loaded_parts if loaded.refusal)
        raise next(refusals, InputError("no plug-in has a selector; subclass robosim.Selector"))
    named = [name for text in typed for name in _spellings(text, loaded_parts, kinds.values())]
    reference, *more = _spellings(against or Model.kind, loaded_parts, kinds.values())
    if more:
        raise InputError(f"against: {against} is {1 + len(more)} selectors; give one")
    if any(each.partition(":")[0] in added for each in named):
        added = []
    usual = [name for name in USUAL if name in kinds]
    return list(dict.fromkeys([*added, *(named or usual), reference])), reference


def _spellings(
    text: str, loaded_parts: Sequence[LoadedPart], kinds: Iterable[SelectorKind]
) -> list[str]:
    """A selector's options may differ by domain, so the first that takes them all decides."""
    for loaded in loaded_parts:
        try:
            return list(sweep([text], loaded.kinds))
        except InputError:
            continue
    return list(sweep([text], list(kinds)))


def with_models(
    selectors: Sequence[str],
    replacing: Iterable[str | Path],
    beside: Iterable[str | Path],
    loaded_parts: Sequence[LoadedPart],
) -> list[Entrant]:
    """Each selector once with all of `replacing`, and again for each of `beside` that it uses."""
    files = [file for each in replacing for file in _usable(Path(each), selectors, loaded_parts)[0]]
    found = [Entrant(name, _distinct(files)) for name in selectors]
    for path in map(Path, beside):
        files, users = _usable(path, selectors, loaded_parts)
        label = path.resolve().name.removesuffix(".npz")
        if any(each.label == label for each in found):
            raise InputError(f"beside: two are named {label}; rename one")
        found += [Entrant(name, _distinct(files), label) for name in users]
    return found


def _usable(
    path: Path, selectors: Sequence[str], loaded_parts: Sequence[LoadedPart]
) -> tuple[list[Path], list[str]]:
    """The model files at or below a path, and the selectors that can use some of them."""
    files = [each.resolve() for each in _files(path)]
    if len(files) > MAX_MODELS:
        raise InputError(f"{path}: over the limit of {MAX_MODELS} models; give fewer")
    users = [
        name
        for name in selectors
        if any(
            loaded.models_for(kind, files)
            for loaded in loaded_parts
            for kind in loaded.kinds
            if kind.name == name.partition(":")[0]
        )
    ]
    if not users:
        raise InputError(f"{path}: has no model for these selectors and domains; drop it")
    return files, users


def _distinct(files: Sequence[Path]) -> list[Path]:
    """Copies of a file are one training."""
    return list({_digest(each): each for each in reversed(files)}.values())


def _files(path: Path) -> list[Path]:
    return sorted(path.rglob("[!.]*.npz")) if path.is_dir() else [path]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
