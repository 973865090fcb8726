"""The suite, as data. A part is one scenario of a domain, and a task is a partner in it."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from robosim.core.domain import RANDOM
from robosim.files.names import match_name
from robosim.files.schema import Schema, Version, Whole, validate
from robosim.files.toml import read_toml
from robosim.lab.experiment import Experiment, Group, Worlds

SUITE_FILE = Path(str(files("robosim_scenarios"))) / "benchmark" / "suite-1.toml"
Split = Literal["training", "held-out"]
SPLITS: tuple[Split, ...] = ("training", "held-out")
BatchSeed = Annotated[Whole, Field(ge=0, le=10**9)]


class Task(Schema):
    split: Split
    set: dict[str, Any]
    """The scenario keys that make the partner."""
    best: str
    """The best selector for one who is told the partner. It scores 1."""

    @property
    def name(self) -> str:
        several = len(self.set) > 1
        return ", ".join(f"{k} {v}" if several else str(v) for k, v in self.set.items())


class Part(Schema):
    name: str
    domain: str
    scenario: str = RANDOM
    set: dict[str, Any] = Field(default_factory=dict)
    worlds: Worlds
    """Every task of the part is played in the same ones."""
    regret: bool = False
    """Whether episodes are measured by their regret, which has less luck in it than the score."""
    candidates: tuple[str, ...]
    """The selectors from which each task's best was chosen."""
    choosing_worlds: Worlds | None = None
    """In how many worlds, if not in `worlds`."""
    tasks: tuple[Task, ...]

    def experiment(self, selectors: Mapping[str, Sequence[str]], seed: int) -> Experiment:
        """`selectors` are by the name of the task that they play."""
        groups = [
            Group(name=each.name, selectors=tuple(selectors[each.name]), set=self.set | each.set)
            for each in self.tasks
        ]
        return Experiment(
            scenarios=(self.scenario,), worlds=self.worlds, seed=seed, groups=tuple(groups)
        )


class _Narrowing(Schema):
    worlds: Annotated[Whole, Field(ge=2, le=5000)] | None
    seed: BatchSeed | None


class Suite(Schema):
    version: Version = 1
    number: Whole
    """A suite never changes. Other tasks, worlds or seeds make the next one."""
    seed: BatchSeed
    choosing_seed: BatchSeed
    """Of the worlds in which each task's best was chosen."""
    parts: tuple[Part, ...]

    def narrowed(
        self,
        domains: Iterable[str] | None,
        partners: str | None,
        worlds: int | None,
        seed: int | None,
    ) -> Self:
        """`domains` may also name parts. None leaves a thing as it is."""
        asked = validate(_Narrowing, {"worlds": worlds, "seed": seed}, "options")
        known = [name for part in self.parts for name in (part.domain, part.name)]
        wanted = {match_name(each, known, "domain") for each in domains or known}
        splits = SPLITS if partners is None else [match_name(partners, SPLITS, "partners")]
        parts = [
            part.model_copy(
                update={
                    "tasks": tuple(each for each in part.tasks if each.split in splits),
                    "worlds": asked.worlds or part.worlds,
                }
            )
            for part in self.parts
            if wanted & {part.domain, part.name}
        ]
        seed = self.seed if asked.seed is None else asked.seed
        return self.model_copy(update={"parts": tuple(e for e in parts if e.tasks), "seed": seed})


def load_suite() -> Suite:
    return read_toml(SUITE_FILE, Suite)
