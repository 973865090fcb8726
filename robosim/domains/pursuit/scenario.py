"""A scenario: the grid, the agent's teammates and the limit."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationInfo

from robosim.aat.seeds import stream
from robosim.core.environment import SELF
from robosim.core.scenario import BaseScenario
from robosim.files.schema import Whole
from robosim.grid.keys import Size, sides_of, spelled_selector
from robosim.grid.predators import PREDATORS

TEAM_SIZE = 4
TEAMS = {
    "deterministic": ("greedy", "greedy-planner", "team-aware", "min-sum"),
    "non-deterministic": ("greedy-probabilistic", "modeller", "probabilistic-destinations"),
    "mixed": tuple(PREDATORS),
}


def _team(typed: str, info: ValidationInfo) -> str:
    names = [each.strip() for each in typed.split(",")]
    if len(names) not in (1, TEAM_SIZE - 1):
        raise ValueError(f"names {len(names)} predators; give one, or {TEAM_SIZE - 1}")
    if (catalog := info.context) is None:
        return typed
    others = [SELF, *(TEAMS if len(names) == 1 else ())]
    return ",".join(spelled_selector(name, catalog, others, "team") for name in names)


class PursuitScenario(BaseScenario):
    size: Size = "10x10"
    team: Annotated[str, AfterValidator(_team)] = "mixed"
    """A kind of team, one selector for all the teammates, or one for each with commas."""
    step_limit: Annotated[Whole, Field(ge=1, le=100_000)] = 1000

    @property
    def sides(self) -> tuple[int, int]:
        return sides_of(self.size)

    def teammates(self) -> list[str]:
        if "," in self.team:
            return self.team.split(",")
        pool, mates = TEAMS.get(self.team, (self.team,)), TEAM_SIZE - 1
        drawn = [pool[each] for each in stream(self.seed, "team").integers(len(pool), size=mates)]
        return drawn if self.team == "mixed" else drawn[:1] * mates

    def labels(self) -> dict[str, Any]:
        return {"size": self.size, "team": self.team}
