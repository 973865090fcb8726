"""The rules: a teacher and a learner pull arms in turn, and share what they win.

From Stone's "Teaching Teammates in Ad Hoc Teams" (with Kraus).
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from robosim.aat.sharing import Shared

OWN_ARM = 0
"""Pulls are numbered with the teacher's own arm first, so the learner's count from 1."""
ROUNDING = 1e-14
"""Sample means this close, relatively, are one fraction written in two ways."""


def arm_name(pull: int) -> str:
    return "own arm" if pull == OWN_ARM else f"arm {pull}"


class Tally(NamedTuple):
    """For each of the learner's arms, how often it was pulled and what it paid in all."""

    pulls: tuple[int, ...]
    totals: tuple[float, ...]

    def after(self, pull: int, payoff: float) -> Tally:
        if pull == OWN_ARM:
            return self
        pulls, totals = list(self.pulls), list(self.totals)
        pulls[pull - 1] += 1
        totals[pull - 1] += payoff
        return Tally(tuple(pulls), tuple(totals))

    def estimates(self) -> list[float]:
        """The sample means. An arm that was never pulled comes before all others."""
        return [total / n if n else math.inf for n, total in zip(*self, strict=True)]

    def favourites(self, without: int = OWN_ARM) -> list[int]:
        """The pulls with the best sample mean."""
        means = {pull: mean for pull, mean in enumerate(self.estimates(), 1) if pull != without}
        best = max(means.values())
        return [pull for pull, mean in means.items() if math.isclose(mean, best, rel_tol=ROUNDING)]


class Learner(NamedTuple):
    """It pulls one of its favourites or, with chance `exploration`, any of its arms."""

    exploration: float = 0.0
    hears: bool = True
    """Whether it counts the teacher's pulls."""
    hopes: int = 0
    """The wins that it imagines each arm to have had already."""
    prejudice: int = 0
    """Those that it imagines for its worst arm alone."""

    def __str__(self) -> str:
        if self.hopes or self.prejudice:
            return "optimistic" if self.hopes else "prejudiced"
        return "deaf" if not self.hears else "exploring" if self.exploration else "greedy"

    def imagined(self, tally: Tally, means: tuple[float, ...]) -> Tally:
        """`tally` with its imagined wins, each of which pays 1."""
        if not (self.hopes or self.prejudice):
            return tally
        pulls = range(1, len(means))
        for pull in [*pulls] * self.hopes + [min(pulls, key=means.__getitem__)] * self.prejudice:
            tally = tally.after(pull, 1.0)
        return tally

    def chances(self, tally: Tally) -> dict[int, float]:
        """Of each pull."""
        favourites, arms = tally.favourites(), len(tally.pulls)
        greedy = (1 - self.exploration) / len(favourites)
        return {
            pull: self.exploration / arms + greedy * (pull in favourites)
            for pull in range(1, arms + 1)
        }


EXPLORATION = 0.2
GREEDY = Learner()
LEARNERS = {str(each): each for each in (GREEDY, Learner(EXPLORATION), Learner(hears=False))}
"""The types that the teacher allows for, and that a random learner is drawn from."""
STRANGERS = {str(each): each for each in (Learner(hopes=3), Learner(prejudice=3))}
ALL_LEARNERS = LEARNERS | STRANGERS


@dataclass(frozen=True)
class Bandit(Shared):
    """The teacher knows all of this, and the learner none."""

    binary: bool
    means: tuple[float, ...]
    """By pull."""
    sds: tuple[float, ...]

    @property
    def kind(self) -> str:
        return "binary" if self.binary else "normal"

    @property
    def best_arm(self) -> int:
        """Of the learner's."""
        return max(range(1, len(self.means)), key=self.means.__getitem__)

    @property
    def best_round(self) -> float:
        """What a round pays on average when both pull as well as they can."""
        return max(self.means) + self.means[self.best_arm]

    def payoff(self, pull: int, luck: float) -> float:
        """`luck` is a standard normal draw."""
        if self.binary:
            return float(NormalDist().cdf(luck) < self.means[pull])
        return self.means[pull] + self.sds[pull] * luck

    def learner_mean(self, learner: Learner, tally: Tally) -> float:
        return sum(chance * self.means[pull] for pull, chance in learner.chances(tally).items())

    def outcomes(self, tally: Tally, pull: int) -> list[tuple[float, Tally]]:
        """The chance of each way in which a pull can leave the learner's next choice."""
        mean, sd = self.means[pull], self.sds[pull]
        if self.binary:
            return [(mean, tally.after(pull, 1)), (1 - mean, tally.after(pull, 0))]
        needed = math.inf if pull == OWN_ARM else payoff_to_lead(tally, pull)
        if not sd or math.isinf(needed):
            return [(1.0, tally.after(pull, mean))]
        short, margin = NormalDist(mean, sd).cdf(needed), 1 + abs(needed)
        return [
            (1 - short, tally.after(pull, needed + margin)),
            (short, tally.after(pull, needed - margin)),
        ]

    def last_round(self, learner: Learner, tally: Tally) -> list[float]:
        """The expected team payoff of each pull with one round left, in closed form."""
        return [
            mean
            + sum(
                chance * self.learner_mean(learner, after if learner.hears else tally)
                for chance, after in self.outcomes(tally, pull)
            )
            for pull, mean in enumerate(self.means)
        ]


def payoff_to_lead(tally: Tally, pull: int) -> float:
    """What one more pull of an arm must pay for its sample mean to match the best other's."""
    rival = tally.estimates()[tally.favourites(without=pull)[0] - 1]
    return rival * (tally.pulls[pull - 1] + 1) - tally.totals[pull - 1]


def best_pull(values: list[float]) -> int:
    """Of equal ones the first, so that teaching must gain something."""
    least = max(values) - 1e-12 * max(map(abs, values))
    return next(pull for pull, value in enumerate(values) if value >= least)
