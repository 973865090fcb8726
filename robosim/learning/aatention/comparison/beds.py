"""Where the comparison is played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from robosim.aat.seeds import MAX_SEED, stream
from robosim.core.domain import Domain
from robosim.core.settings import load_scenario, with_settings
from robosim.files.names import plain_name
from robosim.files.schema import Schema
from robosim.files.toml import read_toml

FindDomain = Callable[[str], Domain]


class Plan(Schema):
    name: str
    domain: str
    scenario: str | None = None
    set: dict[str, Any] = {}  # noqa: RUF012
    key: str | None = None
    values: tuple[Any, ...] = (None,)
    """Of `key`. Each is a condition."""
    worlds: int = 30
    column: str = "score"
    """Any other is a loss, such as the regret."""
    pooled: bool = True
    """Whether it counts in the mean over beds."""


class _Plans(Schema):
    beds: tuple[Plan, ...]


@dataclass(frozen=True, eq=False)
class Bed:
    plan: Plan
    domain: Domain
    scenario: Any
    """The one that is trained for. Training does not get the plan's keys."""

    @property
    def minimise(self) -> bool:
        return self.plan.column != "score" or self.domain.score.minimise

    def worlds(self, seed: int, training: int) -> list[tuple[int, Any]]:
        """Each with the number of its condition. No two share their luck."""
        plan, rng = self.plan, stream(seed, f"{self.plan.name} {training}")
        base = with_settings(self.domain, self.scenario, plan.set)
        conditions = [with_settings(self.domain, base, {plan.key or "": v}) for v in plan.values]
        return [
            (at, each.model_copy(update={"seed": int(rng.integers(MAX_SEED))}))
            for _ in range(plan.worlds)
            for at, each in enumerate(conditions)
        ]


def open_place(typed: str, find_domain: FindDomain) -> tuple[str, Domain, Any]:
    """From DOMAIN[:SCENARIO]: its usual spelling, the domain and the scenario."""
    name, colon, scenario = map(str.strip, typed.partition(":"))
    domain = find_domain(name)
    return domain.name + colon + scenario, domain, load_scenario(domain, scenario or None)


def find_beds(typed: Sequence[str], find_domain: FindDomain, worlds: int | None) -> list[Bed]:
    """Those named, or else all that are bundled. Any other DOMAIN[:SCENARIO] is played as it is."""
    path = Path(str(files("robosim_scenarios"))) / "aatention" / "comparison.toml"
    bundled = read_toml(path, _Plans).beds
    plans: dict[str, Plan] = {}
    for each in typed or [plan.name for plan in bundled]:
        found = [p for p in bundled if plain_name(each) in map(plain_name, _spellings(p))]
        if not found:
            name = open_place(each, find_domain)[0]
            domain, _, scenario = name.partition(":")
            found = [Plan(name=name, domain=domain, scenario=scenario or None)]
        plans |= {plan.name: plan for plan in found}
    return [
        Bed(
            plan.model_copy(update={"worlds": worlds or plan.worlds}),
            *open_place(_spellings(plan)[-1], find_domain)[1:],
        )
        for plan in plans.values()
    ]


def _spellings(plan: Plan) -> tuple[str, ...]:
    return plan.name, plan.domain, f"{plan.domain}:{plan.scenario or ''}".removesuffix(":")
