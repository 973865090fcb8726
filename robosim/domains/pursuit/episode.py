"""One hunt. A tick is a step."""

from dataclasses import dataclass

from robosim.aat.episode import Situation
from robosim.aat.repertoire import GeneratorInfo, Repertoire
from robosim.aat.seeds import stream
from robosim.aat.sharing import Shared
from robosim.domains.pursuit.checkers import AGENT, CHECKERS, check, collective_gap
from robosim.domains.pursuit.predators import PREDATORS
from robosim.domains.pursuit.torus import Board, torus

PREY_STAYS = 1 / 3
TEAM_SIZE = 4
STEP_LIMIT = 1000


def repertoire_of(*names: str) -> Repertoire:
    checkers = tuple(checker.name for checker in CHECKERS)
    return Repertoire(
        tuple(
            GeneratorInfo(
                name, name.replace("-", " ").title(), PREDATORS[name].description, checkers
            )
            for name in names
        ),
        CHECKERS,
        rules="pursuit 1",
        measure="Û: steps to capture",
        minimise=True,
    )


REPERTOIRE = repertoire_of("greedy", "team-aware", "greedy-probabilistic")


@dataclass(frozen=True)
class Hunt(Shared):
    width: int
    height: int
    teammates: tuple[str, ...]
    seed: int
    step_limit: int = STEP_LIMIT


class PursuitEpisode:
    ticks_per_decision = 1

    def __init__(self, hunt: Hunt, repertoire: Repertoire = REPERTOIRE) -> None:
        self.hunt, self.repertoire = hunt, repertoire
        self.tick = 0
        self._luck, agent_rng, team_rng = (
            stream(hunt.seed, purpose) for purpose in ("world", "agent", "teammates")
        )
        grid = torus(hunt.width, hunt.height)
        starts = self._luck.choice(len(grid.cells), TEAM_SIZE + 1, replace=False)
        prey, *predators = (grid.cells[index] for index in starts)
        self.board = self._before = Board(grid, prey, tuple(predators))
        self._teammates = [
            PREDATORS[name](index, team_rng) for index, name in enumerate(hunt.teammates, AGENT + 1)
        ]
        self._generators = {name: PREDATORS[name](AGENT, agent_rng) for name in repertoire.names}
        self._active: str | None = None
        self._earned = dict.fromkeys(repertoire.names, 0.0)
        self._used = dict.fromkeys(repertoire.names, 0.0)

    @property
    def captured(self) -> bool:
        return not self.board.openings

    @property
    def over(self) -> bool:
        return self.tick >= self.hunt.step_limit or self.captured

    def situation(self) -> Situation:
        before = self._before if self.tick else self.board
        veracity = check(before, self.board)
        earned, used = dict(self._earned), dict(self._used)
        return Situation(self.tick, veracity, self._active, earned, used, view=self.board)

    def follow(self, generator: str | None) -> None:
        self._active = generator

    def advance(self, until: int) -> None:
        while self.tick < until and not self.over:
            self._step()

    def _step(self) -> None:
        """All choose from the same board; the moves then apply in a random order."""
        board, active = self.board, self._active
        stay, direction, *turns = self._luck.random(3 + TEAM_SIZE).tolist()
        wishes = [
            board.prey if stay < PREY_STAYS else board.torus.around[board.prey][int(direction * 4)],
            board.predators[AGENT] if active is None else self._generators[active].move(board),
            *(teammate.move(board) for teammate in self._teammates),
        ]
        cells = list(board.occupied)
        for mover in sorted(range(len(cells)), key=turns.__getitem__):
            if wishes[mover] not in cells:
                cells[mover] = wishes[mover]
        self._before, self.board = board, Board(board.torus, cells[0], tuple(cells[1:]))
        for predator in (*self._generators.values(), *self._teammates):
            predator.watch(board, self.board)
        self.tick += 1
        if active is not None:
            self._earned[active] += collective_gap(self.board)
            self._used[active] += 1
