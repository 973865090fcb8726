"""The assumptions on which teaching pays. All three heuristics are judged by all of them."""

import math

from robosim.core.checkers import checker
from robosim.domains.teaching.bandit import GREEDY, OWN_ARM
from robosim.domains.teaching.teachers import Knowledge, one_round, when_wrong


def _cost(knowledge: Knowledge) -> float:
    """Of one lesson: a pull of the learner's best arm."""
    means = knowledge.bandit.means
    return max(0.0, means[OWN_ARM] - means[knowledge.bandit.best_arm])


def _gain(knowledge: Knowledge) -> float:
    """In each round in which the learner pulls its best arm and not its favourite."""
    bandit = knowledge.bandit
    return max(0.0, bandit.means[bandit.best_arm] - bandit.learner_mean(GREEDY, knowledge.tally))


def _share(part: float, rest: float) -> float:
    return part / (part + rest) if part else 0.0


def _lessons(knowledge: Knowledge) -> float:
    """A rough count of those that it takes until the best arm is the favourite."""
    bandit, tally = knowledge.bandit, knowledge.tally
    best = bandit.best_arm
    wins = sum(
        chance for chance, after in bandit.outcomes(tally, best) if best in after.favourites()
    )
    rival = tally.favourites(without=best)[0]
    target = min(tally.estimates()[rival - 1], bandit.means[rival])
    behind = max(0.0, target * tally.pulls[best - 1] - tally.totals[best - 1])
    drift = bandit.means[best] - target
    return min(1 / wins if wins else math.inf, 1 + behind / drift if drift > 0 else math.inf)


@checker("hears", "The learner counts the teacher's pulls")
def hears(knowledge: Knowledge) -> float:
    return 1 - knowledge.chance("deaf")


@checker("no-exploring", "The learner does not explore by itself")
def no_exploring(knowledge: Knowledge) -> float:
    return 1 - knowledge.chance("exploring")


@checker("wrong", "The learner favours a worse arm")
def wrong(knowledge: Knowledge) -> float:
    return float(when_wrong(knowledge) != OWN_ARM)


@checker("stuck", "Left alone, it would keep to that arm")
def stuck(knowledge: Knowledge) -> float:
    """The share of the rounds left until the favourite's sample mean sinks to the best arm's."""
    bandit, tally = knowledge.bandit, knowledge.tally
    best, favourite = bandit.best_arm, tally.favourites()[0]
    if not wrong.check(knowledge) or not tally.pulls[favourite - 1]:
        return 0.0
    estimate = tally.estimates()[best - 1]
    ahead = tally.totals[favourite - 1] - estimate * tally.pulls[favourite - 1]
    sinking = (estimate - bandit.means[favourite]) * knowledge.left
    return min(1.0, max(0.0, ahead / sinking)) if sinking > 0 else 1.0


@checker("repays", "The rounds left can repay the lessons")
def repays(knowledge: Knowledge) -> float:
    lessons = min(_lessons(knowledge), knowledge.left + 1)
    return _share(_gain(knowledge) * (knowledge.left + 1 - lessons), _cost(knowledge) * lessons)


@checker("cheap", "A lesson costs less than a round's gain")
def cheap(knowledge: Knowledge) -> float:
    return _share(_gain(knowledge), _cost(knowledge))


@checker("pays-at-once", "A lesson pays within this round")
def pays_at_once(knowledge: Knowledge) -> float:
    return float(one_round(knowledge) != OWN_ARM)


CHECKERS = (hears, no_exploring, wrong, stuck, repays, cheap, pays_at_once)
