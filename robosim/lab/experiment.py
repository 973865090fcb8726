"""An experiment: which selectors are compared, in which scenarios, under which conditions."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from robosim.core.domain import Domain
from robosim.core.settings import (
    dotted_key,
    flattened,
    scenario_names,
    split_values,
    with_full_paths,
)
from robosim.errors import InputError
from robosim.files.names import match_name, plain_name
from robosim.files.schema import NameOrPath, Schema, Version, Whole, validate
from robosim.files.toml import read_keys
from robosim.lab.running.batch import MAX_EPISODES

BUNDLED = "bundled"
"""As a scenario: all that the domain has."""


def listed(typed: Any) -> Any:
    if isinstance(typed, str):
        return split_values(typed)
    return [typed] if isinstance(typed, int | float) else typed


def _dotted(typed: Any) -> Any:
    return dict(flattened(typed)) if isinstance(typed, Mapping) else typed


Listed = BeforeValidator(listed)
Worlds = Annotated[Whole, Field(ge=1, le=MAX_EPISODES)]
Values = Annotated[tuple[Any, ...], Listed, Field(min_length=1)]


class _Conditions(Schema):
    selectors: Annotated[tuple[str, ...], Listed, Field(min_length=1)] = ()
    """The first is the one that the others are tested against."""
    scenarios: Annotated[tuple[NameOrPath, ...], Listed, Field(min_length=1)] = ()
    set: Annotated[dict[str, Any], BeforeValidator(_dotted)] = Field(default_factory=dict)
    vary: Annotated[dict[str, Values], BeforeValidator(_dotted)] = Field(default_factory=dict)


class Group(_Conditions):
    """Conditions that do not cross with other groups'. What it leaves out is the experiment's."""

    name: Annotated[str, Field(min_length=1, max_length=100)]
    worlds: Worlds | None = None
    self_play: bool = True
    """False leaves out each condition in which a varied key names the selector itself."""


class Experiment(_Conditions):
    version: Version = 1
    domain: str | None = None
    worlds: Worlds = 100
    """Seeds for each scenario."""
    seed: Annotated[Whole, Field(ge=0, le=10**9)] = 0
    models: Annotated[tuple[NameOrPath, ...], Listed] = ()
    groups: Annotated[tuple[Group, ...], Field(max_length=100)] = ()
    rank_by: Annotated[str, Field(max_length=100)] = "score"
    """The measure by which the report compares."""


def build_experiment(domain: Domain, keys: Mapping[str, Any], source: object) -> Experiment:
    """Beside an experiment's own keys, a domain's shortcut sets a key and its plural varies it."""
    moved = {each.name: ("set", each.name) for each in domain.shortcuts}
    moved |= {each.plural: ("vary", each.name) for each in domain.shortcuts if each.plural}
    own: dict[str, Any] = {}
    tables: dict[str, dict[str, Any]] = {"set": {}, "vary": {}}
    try:
        for typed, value in keys.items():
            key = match_name(typed, [*Experiment.model_fields, *moved], "key")
            table, name = moved.get(key, ("", key))
            if name in (holder := tables.get(table, own)):
                raise InputError(f"the key {key!r} is given twice; remove one")
            is_empty = table == "vary" and hasattr(value, "__len__") and not len(value)
            if value is not None and not is_empty:
                holder[name] = value
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    for table, values in tables.items():
        if values and isinstance(given := _dotted(own.get(table, {})), Mapping):
            if both := values.keys() & given.keys():
                raise InputError(f"{source}: {min(both)} is set or varied twice; keep one")
            own[table] = {**values, **given}
    experiment = validate(Experiment, own, source)
    named = [dotted_key(domain, key) for key in (*experiment.set, *experiment.vary)]
    if twice := [key for key in named if named.count(key) > 1]:
        raise InputError(f"{source}: {twice[0]} is set or varied twice; keep one")
    if experiment.domain and plain_name(experiment.domain) != domain.name:
        raise InputError(f"{source}: is for the domain {experiment.domain[:40]!r}; name that one")
    return experiment


def bundled_experiments(domain: Domain) -> dict[str, Path]:
    paths = (domain.scenario_folder / "experiments").glob("*.toml")
    return {path.stem: path for path in sorted(paths)}


def is_experiment(domain: Domain, reference: str) -> bool:
    """As against a scenario, whose file has a key that no experiment has."""
    path = Path(reference)
    if is_scenario_name(domain, reference) or path.is_dir():
        return False
    if not path.is_file():
        return True
    keys = set(map(plain_name, read_keys(path)))
    plurals = (each.plural for each in domain.shortcuts)
    scenario_keys = set(map(plain_name, domain.scenario.model_fields))
    own = set(map(plain_name, (*Experiment.model_fields, *plurals)))
    return bool(keys & (own - scenario_keys)) or not keys & (scenario_keys - own - _plain(domain))


def _plain(domain: Domain) -> set[str]:
    """The shortcuts that are scenario keys under the same name, and so keys of either file."""
    return {plain_name(each.name) for each in domain.shortcuts if each.name == each.key}


def is_scenario_name(domain: Domain, reference: str) -> bool:
    return plain_name(reference) in (BUNDLED, *scenario_names(domain))


def load_experiment(domain: Domain, reference: str) -> Experiment:
    """A bundled name or a file. Paths in a file start from its folder."""
    path = Path(reference)
    if not (path.suffix or path.is_file()):
        bundled = bundled_experiments(domain)
        path = bundled[match_name(reference, [*bundled, *scenario_names(domain)], "experiment")]
    if not (keys := read_keys(path)):
        raise InputError(f"{path}: sets nothing; add a key, such as worlds = 100")
    read = build_experiment(domain, keys, path)

    def located(holder: _Conditions) -> dict[str, Any]:
        found = (
            each if is_scenario_name(domain, each) else str(path.parent / each)
            for each in holder.scenarios
        )
        return {
            "scenarios": tuple(found),
            "set": with_full_paths(domain, holder.set, path.parent),
            "vary": with_full_paths(domain, holder.vary, path.parent),
        }

    groups = tuple(each.model_copy(update=located(each)) for each in read.groups)
    models = tuple(str(path.parent / each) for each in read.models)
    return read.model_copy(update={**located(read), "models": models, "groups": groups})


def overridden(domain: Domain, experiment: Experiment, options: Experiment) -> Experiment:
    """With each key that `options` gives. Its scenarios replace the groups' too."""
    update = {key: getattr(options, key) for key in options.model_fields_set}
    given = [*options.set, *options.vary]
    update["set"] = {**without(domain, experiment.set, given), **options.set}
    update["vary"] = {**without(domain, experiment.vary, given), **options.vary}
    if options.scenarios:
        update["groups"] = tuple(g.model_copy(update={"scenarios": ()}) for g in experiment.groups)
    return experiment.model_copy(update=update)


def default_experiment(domain: Domain, options: Experiment) -> Experiment:
    """The domain's own, but without its groups if the options ask another question."""
    if not domain.experiment:
        return Experiment()
    usual = load_experiment(domain, domain.experiment)
    touched = any(without(domain, g.vary, list(options.set)) != g.vary for g in usual.groups)
    return usual.model_copy(update={"groups": ()}) if options.vary or touched else usual


def without(domain: Domain, settings: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    dropped = {dotted_key(domain, key) for key in keys}
    return {key: value for key, value in settings.items() if dotted_key(domain, key) not in dropped}
