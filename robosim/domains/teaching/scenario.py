"""A scenario: the arms, what the learner has seen of them, its type and the number of rounds."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from robosim.aat.seeds import stream
from robosim.core.domain import RANDOM
from robosim.core.scenario import BaseScenario
from robosim.domains.teaching.bandit import (
    ALL_LEARNERS,
    EXPLORATION,
    LEARNERS,
    Bandit,
    Learner,
    Tally,
)
from robosim.files.names import match_name, plain_name
from robosim.files.schema import Number, Schema, Whole

KINDS = ("binary", "normal")
MAX_ARMS = 10
USUAL_SIZE = 2


class TeacherArm(Schema):
    mean: Annotated[Number, Field(ge=-1e9, le=1e9)]
    sd: Annotated[Number, Field(ge=0, le=1e9)] = 1.0
    """Of a normal arm."""


class LearnerArm(TeacherArm):
    pulls: Annotated[Whole, Field(ge=0, le=1_000_000)] = 0
    total: Annotated[Number, Field(ge=-1e15, le=1e15)] = 0.0
    """What those pulls paid in all."""


class TeachingScenario(BaseScenario):
    kind: Annotated[str, AfterValidator(lambda text: match_name(text, KINDS, "kind"))] = "binary"
    teacher: TeacherArm | None = None
    arms: Annotated[tuple[LearnerArm, ...], Field(max_length=MAX_ARMS)] | None = None
    """The learner's. With no teacher and no arms, each seed draws its own."""
    size: Annotated[Whole, Field(ge=2, le=MAX_ARMS)] | None = None
    """How many arms are drawn for the learner."""
    learner: Annotated[
        str, AfterValidator(lambda text: match_name(text, (*ALL_LEARNERS, RANDOM), "learner"))
    ] = "greedy"
    exploration: Annotated[Number, Field(gt=0, le=1)] = EXPLORATION
    """How often an exploring learner pulls any of its arms."""
    rounds: Annotated[Whole, Field(ge=1, le=1000)] = 20

    @model_validator(mode="before")
    @classmethod
    def _normal_if_spread(cls, typed: Any) -> Any:
        """Only normal arms have an sd, so a file that gives one need not name the kind."""
        if not isinstance(typed, dict):
            return typed
        keys = {plain_name(key): value for key, value in typed.items()}
        arms = keys["arms"] if isinstance(keys.get("arms"), list) else []
        spread = any("sd" in map(plain_name, each) for each in arms if isinstance(each, dict))
        return {**typed, "kind": "normal"} if spread and "kind" not in keys else typed

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.arms is None and self.teacher is None:
            return self
        if self.teacher is None:
            raise ValueError("teacher: is missing; add teacher = {mean = ...}")
        if self.arms is None or len(self.arms) < 2:
            raise ValueError("arms: the learner needs at least two; add an [[arms]] for each")
        if self.size is not None:
            raise ValueError("size: is for random arms; remove it or the arms")
        named = {f"arms[{number}]": arm for number, arm in enumerate(self.arms, 1)}
        for key, each in {"teacher": self.teacher, **named}.items():
            if self.kind == "binary" and not 0 <= each.mean <= 1:
                raise ValueError(
                    f"{key}.mean: a binary arm's is from 0 to 1, not {each.mean:g}; "
                    'change it, or set kind = "normal"'
                )
        for key, arm in named.items():
            if arm.total and not arm.pulls:
                raise ValueError(f"{key}.total: is {arm.total:g} after no pulls; give the pulls")
            if self.kind == "binary" and (arm.total % 1 or not 0 <= arm.total <= arm.pulls):
                raise ValueError(
                    f"{key}.total: counts a binary arm's wins, so it is a whole number from 0 to "
                    f"{arm.pulls}, not {arm.total:g}"
                )
        return self

    def start(self) -> tuple[Bandit, Tally]:
        if self.arms is None or self.teacher is None:
            return self._drawn()
        every = (self.teacher, *self.arms)
        means, sds = tuple(each.mean for each in every), tuple(each.sd for each in every)
        tally = Tally(tuple(arm.pulls for arm in self.arms), tuple(arm.total for arm in self.arms))
        return Bandit(self.kind == "binary", means, sds), tally

    def _drawn(self) -> tuple[Bandit, Tally]:
        """Means from 0 to 1, the teacher's the highest. Each other arm has had a few pulls."""
        rng, arms = stream(self.seed, "arms"), self.size or USUAL_SIZE
        means = sorted(rng.uniform(0, 1, arms + 1).tolist(), reverse=True)
        sds = rng.uniform(0.2, 1, arms + 1).tolist()
        bandit = Bandit(self.kind == "binary", tuple(means), tuple(sds))
        tally = Tally((0,) * arms, (0.0,) * arms)
        for pull in range(1, arms + 1):
            for luck in rng.standard_normal(rng.integers(1, 4)).tolist():
                tally = tally.after(pull, bandit.payoff(pull, luck))
        return bandit, tally

    @property
    def teammate(self) -> Learner:
        drawn = list(LEARNERS)[stream(self.seed, "learner").integers(len(LEARNERS))]
        learner = ALL_LEARNERS[drawn if self.learner == RANDOM else self.learner]
        return learner._replace(exploration=self.exploration) if learner.exploration else learner

    def labels(self) -> dict[str, Any]:
        return {"kind": self.kind, "learner": self.learner, "rounds": self.rounds}
