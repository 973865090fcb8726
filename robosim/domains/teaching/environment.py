"""One bandit. A tick is a round: the teacher's pull, then the learner's. The agent teaches."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from robosim.aat.run import Decision
from robosim.aat.seeds import stream
from robosim.core.catalog import Catalog
from robosim.core.environment import OUTCOME, Environment, Event
from robosim.core.measures import Clock, Span
from robosim.domains.teaching.bandit import LEARNERS, OWN_ARM, Learner, arm_name, best_pull
from robosim.domains.teaching.scenario import TeachingScenario
from robosim.domains.teaching.solver import require_solvable, solvable, solver_for
from robosim.domains.teaching.teachers import HEURISTICS, Knowledge

ROUNDS_IN_A_FRAME = 40


class Round(NamedTuple):
    teacher_pull: int
    teacher_payoff: float
    learner_pull: int
    learner_payoff: float


class TeachingEnvironment(Environment[TeachingScenario]):
    clock = Clock("round", seconds=1.2)

    def __init__(self, scenario: TeachingScenario, catalog: Catalog) -> None:
        super().__init__(scenario, catalog)
        self.limit, self.learner = scenario.rounds, scenario.teammate
        self.bandit, tally = scenario.start()
        self.predicts = Span.DECISION if solvable(self.bandit, self.limit) else None
        self.played: list[Round] = []
        self._knowledge = Knowledge(self.bandit, self.limit, tally, tally)
        self._tallies = [self._knowledge.seen_by(self.learner)]
        """The learner's, at the start of each round."""
        self._values: dict[int, list[float]] = {}
        # An arm's nth payoff is the same whoever pulls it and when, so selectors meet one luck.
        self._luck = [stream(scenario.seed, arm_name(n)) for n in range(len(self.bandit.means))]
        self._choices = stream(scenario.seed, "choices")
        self._user_pull: int | None = None

    @property
    def completed(self) -> bool:
        return self.tick >= self.limit

    def view(self, seat: int) -> Knowledge:
        return self._knowledge

    @staticmethod
    def features(view: Knowledge) -> dict[str, float]:
        """Of the arms that matter, so that the names suit any number. No pull means estimate 0."""
        means, (pulls, totals) = view.bandit.means, view.tally
        best = view.bandit.best_arm
        named = {"rounds left": float(view.left), "own arm mean": means[OWN_ARM]}
        for name, arm in (("best", best), ("rival", view.tally.favourites(without=best)[0])):
            named[f"{name} arm mean"] = means[arm]
            named[f"{name} arm pulls"] = float(pulls[arm - 1])
            named[f"{name} arm estimate"] = totals[arm - 1] / max(1, pulls[arm - 1])
        named["gap in means"] = named["best arm mean"] - named["rival arm mean"]
        named["gap in estimates"] = named["best arm estimate"] - named["rival arm estimate"]
        for name, (heuristic, _) in HEURISTICS.items():
            pull = heuristic(view)
            named[f"{name}: teaches"] = float(pull != OWN_ARM)
            named[f"{name}: cost"] = means[OWN_ARM] - means[pull]
        return named | {f"{name} chance": view.chance(name) for name in LEARNERS}

    def bounds(self, seat: int) -> tuple[float, float]:
        means, high = self.bandit.means, self.bandit.best_round
        low = min(means) + min(means[1:])
        return low if low < high else high - 1, high

    def baselines(self, seat: int) -> tuple[float, ...]:
        return (self.bandit.best_round,) * len(HEURISTICS)

    def briefing(self, seat: int) -> Learner:
        return self.learner

    def move_of(self, generator: str | None) -> int:
        """With no generator, the teacher keeps to its own arm."""
        if generator is None or generator in HEURISTICS:
            return HEURISTICS[generator or "never"][0](self._knowledge)
        return best_pull(self._values_at(self.tick))

    def regret(self, generator: str) -> float | None:
        return self._regret(self.tick, self.move_of(generator)) if self.predicts else None

    def step(self, generators: Sequence[str | None]) -> Sequence[float]:
        own = self.move_of(generators[0]) if self._user_pull is None else self._user_pull
        won = self._pull(own)
        knowledge = self._knowledge.after_teacher(own, won)
        chances = self.learner.chances(knowledge.seen_by(self.learner))
        pull = int(self._choices.choice(list(chances), p=list(chances.values())))
        paid = self._pull(pull)
        self._knowledge, self._user_pull = knowledge.after_learner(pull, paid), None
        self._tallies.append(self._knowledge.seen_by(self.learner))
        self.played.append(Round(own, won, pull, paid))
        words = f"{arm_name(own)} pays {won:.3g}; the learner's {arm_name(pull)} pays {paid:.3g}"
        self.events.append(Event(self.tick + 1, OUTCOME, words))
        return (won + paid,)

    def user_moves(self) -> Sequence[str]:
        """The user teaches."""
        pulls = range(len(self.bandit.means))
        return [arm_name(each) for each in pulls] if self._user_pull is None else ()

    def user_move(self, move: str) -> None:
        self._user_pull = self.user_moves().index(move)

    def usual_move(self, generator: str, rng: np.random.Generator) -> str:
        return arm_name(self.move_of(generator))

    def _pull(self, pull: int) -> float:
        return self.bandit.payoff(pull, self._luck[pull].standard_normal())

    def _values_at(self, tick: int) -> list[float]:
        """Of each pull at the start of a round, for the true learner."""
        if tick not in self._values:
            require_solvable(self.bandit, self.limit)
            solver = solver_for(self.bandit, self.learner, self._tallies[0], self.limit)
            self._values[tick] = solver.values(self._tallies[tick], self.limit - tick)
        return self._values[tick]

    def _regret(self, tick: int, pull: int) -> float:
        values = self._values_at(tick)
        return max(0.0, values[best_pull(values)] - values[pull])

    def frame(self) -> dict[str, Any]:
        """`values` are each pull's over `ahead` rounds: all that are left, if that is solvable."""
        tally = self._tallies[-1]
        ahead, values = self._knowledge.left, []
        if ahead and solvable(self.bandit, self.limit):
            values = self._values_at(self.tick)
        elif ahead:
            ahead, values = 1, self.bandit.last_round(self.learner, tally)
        return {
            **self.results(),
            "played": self.tick,
            "latest": [list(each) for each in self.played[-ROUNDS_IN_A_FRAME:]],
            "pulls": list(tally.pulls),
            "totals": list(tally.totals),
            "before": [list(each) for each in self._tallies[max(0, self.tick - 1)]],
            "pulled": [list(each) for each in self._knowledge.tally],
            "ahead": ahead,
            "values": list(values),
        }

    def realised(self, seat: int) -> float:
        return float(self.tick * self.bounds(seat)[1] - (self.results()["regret"] or 0.0))

    def results(self) -> dict[str, Any]:
        """`regret` is None past the solver's limits."""
        pulls, regret = [each.teacher_pull for each in self.played], None
        if solvable(self.bandit, self.limit):
            regret = float(sum(self._regret(*each) for each in enumerate(pulls)))
        return {
            "teammate": str(self.learner),
            "payoff": self.score,
            "lessons": len(pulls) - pulls.count(OWN_ARM),
            "regret": regret,
        }

    def details(self, decisions: Sequence[Decision]) -> dict[str, Any]:
        return {"played": [each._asdict() for each in self.played]}

    def conclusion(self) -> list[str]:
        found = self.results()
        regret = "" if found["regret"] is None else f" Regret {found['regret']:.3f}."
        return [
            f"Team payoff {self.score:g}, teaching the {self.learner} learner in "
            f"{self.clock.amount(found['lessons'])}.{regret}"
        ]
