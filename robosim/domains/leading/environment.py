"""One repeated game. A tick is a round, and the agent is the leader."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from robosim.aat.run import Decision
from robosim.aat.seeds import stream
from robosim.core.catalog import Catalog
from robosim.core.environment import OUTCOME, Environment, Event, Obstacle
from robosim.core.measures import Clock, Span
from robosim.domains.leading.game import OPENING, History, Teammate, remembered
from robosim.domains.leading.leaders import LEADERS, Knowledge
from robosim.domains.leading.scenario import MEMORIES, LeadingScenario
from robosim.domains.leading.solver import solver_for

ROUNDS_IN_A_FRAME = 40


class Round(NamedTuple):
    row: int
    column: int
    intended: int
    """The teammate's best response, which is its column unless it strayed."""
    payoff: float
    cost: float
    """From the expected payoff, so that the teammate's luck is no part of it."""


class LeadingEnvironment(Environment[LeadingScenario]):
    clock = Clock("round", seconds=1.0)
    predicts = Span.DECISION

    def __init__(self, scenario: LeadingScenario, catalog: Catalog) -> None:
        super().__init__(scenario, catalog)
        self.limit, self.game, self.teammate = scenario.rounds, scenario.game, scenario.teammate
        self.played: list[Round] = []
        self._knowledge = Knowledge(self.game, scenario.rounds, scenario.history)
        self._costs = self.game.costs(self.teammate.epsilon)
        low, high = float(self.game.payoffs.min()), float(self.game.payoffs.max())
        self._bounds = low if low < high else high - 1, high
        self._luck = stream(scenario.seed, "straying")
        self._user_row: int | None = None

    @property
    def completed(self) -> bool:
        return self.tick >= self.limit

    @property
    def score(self) -> float:
        return float(sum(each.cost for each in self.played))

    def view(self, seat: int) -> Knowledge:
        return self._knowledge

    @staticmethod
    def features(view: Knowledge) -> dict[str, float]:
        """For each leader: its teammate's chance, and its next row's payoffs from 0 to 1."""
        payoffs, named = view.game.payoffs, {"rounds left": float(view.left)}
        low, span = payoffs.min(), np.ptp(payoffs) or 1.0
        columns = {memory: view.response(memory) for memory in MEMORIES}
        expected = [columns[each.memory] for each in LEADERS.values()]
        now, best = (payoffs[:, expected] @ view.belief - low) / span, (payoffs.max(1) - low) / span
        for name, chance, row in zip(LEADERS, view.belief, view.rows, strict=True):
            named[f"{name}: chance"] = chance
            named[f"{name}: stays"] = float(view.history[-1:] == (row,))
            named[f"{name}: expected payoff"] = float(now[row])
            named[f"{name}: best payoff"] = float(best[row])
        return named

    def bounds(self, seat: int) -> tuple[float, float]:
        return self._bounds

    def baselines(self, seat: int) -> tuple[float, ...]:
        return self._bounds[1:] * len(LEADERS)

    def guards(self, seat: int) -> tuple[frozenset[str], frozenset[str]]:
        most = self._knowledge.longest_memory
        return frozenset(name for name, each in LEADERS.items() if each.memory > most), frozenset()

    def obstacles(self, seat: int) -> dict[str, Obstacle]:
        too_large = Obstacle("the matrix is too large to solve for so long a memory")
        return dict.fromkeys(self.guards(seat)[0], too_large)

    def briefing(self, seat: int) -> Teammate:
        return self.teammate

    def move_of(self, generator: str | None) -> int:
        """With no generator, the leader repeats itself."""
        if generator is None:
            return (OPENING, *self._knowledge.history)[-1]
        return self._knowledge.best_row(LEADERS.get(generator, self.teammate))

    def regret(self, generator: str) -> float:
        move, history, left = self.move_of(generator), self._knowledge.history, self._knowledge.left
        cost = self._costs[move, self._knowledge.response(self.teammate.memory)]
        later = self._least_cost((*history, move), left - 1)
        return max(0.0, float(cost) + later - self._least_cost(history, left))

    def step(self, generators: Sequence[str | None]) -> Sequence[float]:
        row = self.move_of(generators[0]) if self._user_row is None else self._user_row
        intended = self._knowledge.response(self.teammate.memory)
        strays, stray = self._luck.random(), self._luck.integers(self.game.payoffs.shape[1])
        column = int(stray) if strays < self.teammate.epsilon else intended
        payoff, cost = float(self.game.payoffs[row, column]), float(self._costs[row, intended])
        self.played.append(Round(row, column, intended, payoff, cost))
        self._knowledge, self._user_row = self._knowledge.after(row, column), None
        self.events.append(Event(self.tick + 1, OUTCOME, f"a{row} with b{column} pays {payoff:g}"))
        return (payoff,)

    def user_moves(self) -> Sequence[str]:
        """The user leads, after the opening."""
        if self._user_row is not None or not self._knowledge.history:
            return ()
        return [f"a{row}" for row in range(len(self.game.payoffs))]

    def user_move(self, move: str) -> None:
        self._user_row = int(move[1:])

    def usual_move(self, generator: str, rng: np.random.Generator) -> str:
        return self.user_moves()[self.move_of(generator)]

    def _best_path(self, history: History, rounds: int) -> list[tuple[int, int]]:
        """Rows and intended columns."""
        if not history:
            return [(OPENING, OPENING), *self._best_path((OPENING,), rounds - 1)]
        solver = solver_for(self.game, self.teammate, self.limit)
        return solver.steps(history, solver.plan(history, rounds))

    def _least_cost(self, history: History, rounds: int) -> float:
        return float(sum(self._costs[step] for step in self._best_path(history, rounds)))

    def frame(self) -> dict[str, Any]:
        """`path` is the best play from here: rows, intended columns and costs."""
        known, memory = self._knowledge, self.teammate.memory
        path = self._best_path(known.history, known.left)
        return {
            **self.results(),
            "played": self.tick,
            "latest": [list(each) for each in self.played[-ROUNDS_IN_A_FRAME:]],
            "remembered": list(remembered(known.history or (OPENING,), memory)),
            "response": known.response(memory),
            "path": [[*step, float(self._costs[step])] for step in path[:ROUNDS_IN_A_FRAME]],
        }

    def realised(self, seat: int) -> float:
        return float(self.tick * self.bounds(seat)[1] - self.results()["regret"])

    def results(self) -> dict[str, Any]:
        """`regret` is what the rounds so far have lost for good."""
        least = self._least_cost(self.scenario.history, self.limit)
        lost = self.score + self._least_cost(self._knowledge.history, self._knowledge.left) - least
        return {
            "teammate_memory": self.teammate.memory,
            "teammate_epsilon": self.teammate.epsilon,
            "payoff": self.reward(self.seat),
            "cost": self.score,
            "optimal_cost": least,
            "regret": lost if abs(lost) > self.limit * self.game.tolerance else 0.0,
        }

    def details(self, decisions: Sequence[Decision]) -> dict[str, Any]:
        return {"played": [each._asdict() for each in self.played]}

    def conclusion(self) -> list[str]:
        found = self.results()
        return [
            f"Cost {found['cost']:g} with a teammate of {self.teammate}; "
            f"the least is {found['optimal_cost']:g}. Total payoff {found['payoff']:g}."
        ]
