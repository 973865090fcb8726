"""A scenario: the grid, the agent's teammates and the limit."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from robosim.aat.seeds import stream
from robosim.core.environment import SELF
from robosim.core.scenario import BaseScenario
from robosim.domains.pursuit.predators import PREDATORS
from robosim.files.names import match_name, plain_name
from robosim.files.schema import Whole

TEAM_SIZE = 4
SIDES = range(3, 501)
TEAMS = {
    "deterministic": ("greedy", "greedy-planner", "team-aware", "min-sum"),
    "non-deterministic": ("greedy-probabilistic", "modeller", "probabilistic-destinations"),
    "mixed": tuple(PREDATORS),
}


def _size(typed: Any) -> str:
    text = str(typed).removesuffix(".0")
    sides = re.fullmatch(r"\s*(\d{1,9})\s*(?:[x×]\s*(\d{1,9})\s*)?", text, re.IGNORECASE)
    width, height = map(int, sides.groups(sides[1])) if sides else (0, 0)
    if width not in SIDES or height not in SIDES:
        raise ValueError(
            f"give N or WIDTHxHEIGHT, each from {SIDES[0]} to {SIDES[-1]}, not {text[:40]!r}"
        )
    return f"{width}x{height}"


def _team(typed: str, info: ValidationInfo) -> str:
    names = [each.strip() for each in typed.split(",")]
    if len(names) not in (1, TEAM_SIZE - 1):
        raise ValueError(f"names {len(names)} predators; give one, or {TEAM_SIZE - 1}")
    if (catalog := info.context) is None:
        return typed
    others = [SELF, *(TEAMS if len(names) == 1 else ())]

    def spelled(name: str) -> str:
        if plain_name(name) in others:
            return plain_name(name)
        match_name(name.partition(":")[0], [*others, *(k.name for k in catalog.kinds)], "team")
        return str(catalog.selector(name))

    return ",".join(map(spelled, names))


class PursuitScenario(BaseScenario):
    size: Annotated[str, BeforeValidator(_size)] = "10x10"
    team: Annotated[str, AfterValidator(_team)] = "mixed"
    """A kind of team, one selector for all the teammates, or one for each with commas."""
    step_limit: Annotated[Whole, Field(ge=1, le=100_000)] = 1000

    @property
    def sides(self) -> tuple[int, int]:
        width, height = map(int, self.size.split("x"))
        return width, height

    def teammates(self) -> list[str]:
        if "," in self.team:
            return self.team.split(",")
        pool, mates = TEAMS.get(self.team, (self.team,)), TEAM_SIZE - 1
        drawn = [pool[each] for each in stream(self.seed, "team").integers(len(pool), size=mates)]
        return drawn if self.team == "mixed" else drawn[:1] * mates

    def labels(self) -> dict[str, Any]:
        return {"size": self.size, "team": self.team}
