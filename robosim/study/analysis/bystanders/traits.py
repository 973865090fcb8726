"""The traits of `Fitted` people that best explain what bystanders did.

A recording shows when a move began, but not which of the robot's lines led to it, nor whether
someone who stopped had given up. Expectation-maximisation weighs those possibilities. Each
person has few moves, so their traits are drawn towards everyone's, by as much as people turn out
to be alike (empirical Bayes).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

from robosim.aat.model import Floats
from robosim.domains.table.rules.clock import seconds
from robosim.domains.table.world.fitted import GOING_ON, HELP, SETUP, UNASKED, Person
from robosim.study.analysis.bystanders.conduct import Conduct

CHANCES = (HELP, SETUP, UNASKED, GOING_ON)
ROUNDS = 150
SHIFT = 0.5
"""Seconds added to a gap before its logarithm is taken, as many gaps are zero."""
LEAST_SPREAD = 0.2
"""Of a gap's logarithm, so that a very regular person's one late move still has a cause."""
STRAY = 1e-3
"""The density, a second, of a move for which the model has no cause."""
SURE = 1e-6
LONGEST = 600.0
USUAL_MOVE = 4.0
"""Seconds, for a population in which nobody moved a block."""


def _sums(places: NDArray[np.intp], values: NDArray[Any], count: int) -> Floats:
    return np.bincount(places, values, count).astype(float)


@dataclass
class _Beta:
    """How a chance is spread over people."""

    yes: float = 1.0
    no: float = 1.0

    def learn(self, hits: Floats, tries: Floats, weights: Floats | float = 1.0) -> None:
        """A step of Minka's fixed-point iteration for the beta-binomial distribution."""

        def gain(prior: float, counts: Floats) -> float:
            gains = special.digamma(prior + counts) - special.digamma(prior)
            return float(np.sum(weights * gains))

        if (whole := gain(self.yes + self.no, tries)) > SURE:
            self.yes = max(SURE, self.yes * gain(self.yes, hits) / whole)
            self.no = max(SURE, self.no * gain(self.no, tries - hits) / whole)

    def chances(self, hits: Floats, tries: Floats) -> Floats:
        return (self.yes + hits) / (self.yes + self.no + tries)

    def log_evidence(self, hits: Floats, tries: Floats) -> Any:
        own = special.betaln(self.yes + hits, self.no + tries - hits)
        return own - special.betaln(self.yes, self.no)


class _Willingness:
    """Some people treat both requests alike, so that the one tells of the other. Others do not."""

    def __init__(self) -> None:
        self._alike, self._apart, self._share_alike = _Beta(), (_Beta(), _Beta()), 0.5

    def chances(self, hits: Floats, tries: Floats) -> Floats:
        """All three have a row for each request, and a column for each person."""
        both, each = (hits.sum(0), tries.sum(0)), list(zip(self._apart, hits, tries, strict=True))
        odds = self._alike.log_evidence(*both) - sum(b.log_evidence(h, t) for b, h, t in each)
        alike = special.expit(odds + special.logit(self._share_alike))
        # Only those who heard both requests can show a difference.
        heard_both = np.minimum(tries.min(0), 1)
        self._share_alike = ((alike * heard_both).sum() + 1) / (heard_both.sum() + 1.01)
        self._alike.learn(*both, alike)
        for beta, own_hits, own_tries in each:
            beta.learn(own_hits, own_tries, 1 - alike)
        apart = np.array([beta.chances(h, t) for beta, h, t in each])
        return np.asarray(alike * self._alike.chances(*both) + (1 - alike) * apart)


class _Durations:
    """Times that are log-normal within a person, about means that are log-normal over people."""

    def __init__(self, people: int, usual: float, spread: float) -> None:
        self.means = np.full(people, usual)
        self._centres, self._within, self._between = np.log(self.means + SHIFT), spread**2, 0.25

    def learn(self, who: NDArray[np.intp], times: Floats, weights: Floats) -> None:
        def totals(values: Floats) -> Floats:
            return _sums(who, weights * values, len(self.means))

        logs, counts = np.log(times + SHIFT), totals(np.ones_like(times))
        if counts.sum() < 0.5:
            return
        borrowed = self._within / self._between
        say = counts / (counts + borrowed)

        def pooled(values: Floats) -> Floats:
            """Each person's mean, with so many of everyone's mean added."""
            everyone = (totals(values) / (counts + borrowed)).sum() / say.sum()
            return np.asarray((totals(values) + borrowed * everyone) / (counts + borrowed))

        self.means, self._centres = pooled(times), pooled(logs)
        doubt = self._within / (counts + borrowed)
        squares = totals((logs - self._centres[who]) ** 2) + counts * doubt
        self._within = max(LEAST_SPREAD**2, squares.sum() / counts.sum())
        self._between = max(SURE, self._centres.var() + doubt.mean())

    def likelihood(self, who: NDArray[np.intp], times: Floats, ended: NDArray[np.bool_]) -> Floats:
        """The density of each time, or if it had not `ended`, the chance of a longer one."""
        law = np.sqrt(self._within), -SHIFT, np.exp(self._centres[who])
        density, longer = stats.lognorm.pdf(times, *law), stats.lognorm.sf(times, *law)
        return np.asarray(np.where(ended, density, longer))


class _Fit:
    """Its arrays have an entry for each wait, or for each occasion, in order of time."""

    def __init__(self, people: Sequence[Sequence[Conduct]], long_pauses: bool) -> None:
        """A long gap between moves is a pause, or else a stop and a fresh answer to the robot.

        The rounds seldom get from one reading to the other, so each has a start of its own.
        """
        owned = [(at, w) for at, own in enumerate(people) for each in own for w in each.waits]
        waits, self._count = [wait for _, wait in owned], len(people)
        self._waiter = np.array([at for at, _ in owned], np.intp)
        self._ended = np.array([each.ends_in_move for each in waits], bool)
        self._could_tire = np.array([each.follows_move for each in waits], bool)
        occasions = list(chain.from_iterable(each.occasions for each in waits))
        sizes = np.array([len(each.occasions) for each in waits], np.intp)
        self._wait = np.repeat(np.arange(len(waits)), sizes)
        self._first = (np.cumsum(sizes) - sizes)[self._wait]
        self._who = self._waiter[self._wait]
        self._trait = np.array([CHANCES.index(each.trait) for each in occasions], np.intp)
        self._pausing = np.array([each.follows_move for each in occasions], bool)
        self._gap = np.array([each.gap for each in occasions], float)

        self.chances = np.tile([[0.7], [0.7], [0.05], [0.8]], self._count)
        self.tiring = np.full(self._count, 0.05)
        self.delays, self.pauses = _Durations(self._count, 3, 1), _Durations(self._count, 0.5, 0.7)
        self._willingness, self._priors = _Willingness(), (_Beta(1, 9), _Beta(4, 1), _Beta(1, 9))
        for _ in range(ROUNDS if long_pauses else 0):
            self.pauses.learn(self._who, self._gap, 1.0 * self._pausing * self._ended[self._wait])
        self.log_likelihood = -np.inf
        for _ in range(ROUNDS):
            self._learn(*self._weigh())

    def _earlier_in_wait(self, values: Floats) -> Floats:
        sums = np.cumsum(values) - values
        return np.asarray(sums - sums[self._first])

    def _weigh(self) -> tuple[Floats, Floats]:
        """For each occasion, the chance that it was taken; for each wait, that they had tired."""
        wait, count, ended = self._wait, len(self._ended), self._ended
        chance = self.chances[self._trait, self._who].clip(SURE, 1 - SURE)
        passed = np.log1p(-chance)
        timing = np.where(
            self._pausing,
            *(d.likelihood(self._who, self._gap, ended[wait]) for d in (self.pauses, self.delays)),
        )
        taken = np.exp(self._earlier_in_wait(passed)) * chance * timing
        none_taken = np.exp(np.bincount(wait, passed, count)) * np.where(ended, STRAY, 1)
        tiring = self.tiring[self._waiter] * (self._could_tire & ~ended)
        total = tiring + (1 - tiring) * (np.bincount(wait, taken, count) + none_taken)
        total = total.clip(min=np.finfo(float).tiny)
        self.log_likelihood = np.log(total).sum()
        return taken * ((1 - tiring) / total)[wait], tiring / total

    def _learn(self, taken: Floats, tired: Floats) -> None:
        met = (1 - tired[self._wait] - self._earlier_in_wait(taken)).clip(min=taken)
        cell, cells = self._trait * self._count + self._who, self.chances.size
        hits, tries = (_sums(cell, e, cells).reshape(-1, self._count) for e in (taken, met))
        quits, moves = (_sums(self._waiter, e, self._count) for e in (tired, self._could_tire))
        counts = [*zip(hits[2:], tries[2:], strict=True), (quits, moves)]
        for prior, own in zip(self._priors, counts, strict=True):
            prior.learn(*own)
        *others, self.tiring = (p.chances(*c) for p, c in zip(self._priors, counts, strict=True))
        self.chances = np.vstack([self._willingness.chances(hits[:2], tries[:2]), *others])
        seen = taken * self._ended[self._wait]
        self.delays.learn(self._who, self._gap, seen * ~self._pausing)
        self.pauses.learn(self._who, self._gap, seen * self._pausing)


def fit_people(people: Sequence[Sequence[Conduct]]) -> list[Person]:
    """One for each participant, from their trials. One who has none gets everyone's traits."""
    fit = max((_Fit(people, start) for start in (False, True)), key=lambda e: e.log_likelihood)
    hand = _Durations(len(people), USUAL_MOVE, LEAST_SPREAD)
    moves = [(at, m) for at, own in enumerate(people) for each in own for m in each.useful]
    who = np.array([at for at, _ in moves], np.intp)
    times = np.array([seconds(each.end - each.begin) for _, each in moves], float)
    for _ in range(ROUNDS):
        hand.learn(who, times, np.ones_like(times))
    pauses, delays = (each.means.clip(0, LONGEST / 2) for each in (fit.pauses, fit.delays))
    paces = (hand.means + pauses).clip(pauses + 0.1, LONGEST)
    return [
        Person(
            **dict(zip(CHANCES, fit.chances[:, at].round(3), strict=True)),
            tiring=fit.tiring[at].round(3),
            delay=delays[at].round(2),
            pace=paces[at].round(2),
            pause=pauses[at].round(2),
        )
        for at in range(len(people))
    ]
