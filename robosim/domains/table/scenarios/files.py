"""Finding, reading and overriding scenarios."""

from collections.abc import Collection
from importlib.resources import files
from pathlib import Path

from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.world.bystanders import BYSTANDERS
from robosim.errors import InputError
from robosim.files.names import match_name, plain_name
from robosim.files.schema import validate
from robosim.files.toml import read_toml

RANDOM = "random"


def bundled_scenarios() -> dict[str, Path]:
    folder = Path(str(files("robosim_scenarios"))) / "table"
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def load_scenario(reference: str | Path = RANDOM, kinds: Collection[str] = BYSTANDERS) -> Scenario:
    """`reference` is `random`, a bundled name or a path; `kinds` are the known bystanders."""
    bundled, path = bundled_scenarios(), Path(reference)
    if isinstance(reference, str):
        name = plain_name(reference)
        if name == RANDOM:
            return Scenario(name=RANDOM)
        if name in bundled:
            path = bundled[name]
        elif not (path.suffix or len(path.parts) > 1 or path.exists()):
            try:
                match_name(reference, [RANDOM, *bundled], "scenario")
            except InputError as error:
                raise InputError(f"{error}; or give the path of a .toml file") from error
    scenario = read_toml(path, Scenario, kinds)
    return scenario if scenario.name else scenario.model_copy(update={"name": path.stem[:200]})


def override(
    scenario: Scenario,
    kinds: Collection[str] = BYSTANDERS,
    *,
    seed: int | None = None,
    bystander: str | None = None,
    pace: float | None = None,
    time_limit: float | None = None,
    needs_help: bool | None = None,
) -> Scenario:
    """`scenario` with the options that are not None. A bystander also clears the changes."""
    fields = dict(scenario)
    person = fields["bystander"] = dict(scenario.bystander)
    if bystander is not None:
        person.update(kind=bystander, changes=())
    if pace is not None:
        person["pace"] = pace
    given = {"seed": seed, "time_limit": time_limit, "needs_help": needs_help}
    fields.update({key: value for key, value in given.items() if value is not None})
    return validate(Scenario, fields, "options", kinds)
