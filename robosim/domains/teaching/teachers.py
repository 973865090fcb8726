"""What the teacher knows, and the slides' three heuristics."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from robosim.aat.sharing import Shared
from robosim.domains.teaching.bandit import (
    GREEDY,
    LEARNERS,
    OWN_ARM,
    Bandit,
    Learner,
    Tally,
    best_pull,
)

LEAST_CHANCE = 0.002
"""No pull rules a type out for good, since the learner may be of none of them."""


@dataclass(frozen=True)
class Knowledge(Shared):
    """The arms and all that they have paid, but not the learner's type."""

    bandit: Bandit
    left: int
    tally: Tally
    untaught: Tally
    """Without the teacher's pulls."""
    belief: tuple[float, ...] = (1 / len(LEARNERS),) * len(LEARNERS)
    """The chance of each type of learner, by Bayes' rule from its pulls."""

    def seen_by(self, learner: Learner) -> Tally:
        return learner.imagined(self.tally if learner.hears else self.untaught, self.bandit.means)

    def after_teacher(self, pull: int, payoff: float) -> Self:
        return replace(self, tally=self.tally.after(pull, payoff))

    def after_learner(self, pull: int, payoff: float) -> Self:
        weights = [
            chance * max(LEAST_CHANCE, learner.chances(self.seen_by(learner))[pull])
            for chance, learner in zip(self.belief, LEARNERS.values(), strict=True)
        ]
        return replace(
            self,
            left=self.left - 1,
            tally=self.tally.after(pull, payoff),
            untaught=self.untaught.after(pull, payoff),
            belief=tuple(each / sum(weights) for each in weights),
        )

    def chance(self, learner: str) -> float:
        return self.belief[list(LEARNERS).index(learner)]


def never(knowledge: Knowledge) -> int:
    return OWN_ARM


def when_wrong(knowledge: Knowledge) -> int:
    """The slides' "teach iff x̄₁ < x̄₂"."""
    bandit = knowledge.bandit
    best = bandit.best_arm
    right = any(bandit.means[each] == bandit.means[best] for each in knowledge.tally.favourites())
    return OWN_ARM if right else best


def one_round(knowledge: Knowledge) -> int:
    return best_pull(knowledge.bandit.last_round(GREEDY, knowledge.tally))


HEURISTICS: dict[str, tuple[Callable[[Knowledge], int], str]] = {
    "never": (never, "Never teach"),
    "when-wrong": (when_wrong, "Pull the learner's best arm whenever it favours another"),
    "one-round": (one_round, "Teach if that would be best with one round left"),
}
