"""People who are harder to read than the paper's, and every kind of bystander by name."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from robosim.aat.selectors.kinds import SelectorKind, SelectorSpec, parse_selector
from robosim.core.catalog import Catalog
from robosim.domains.table.rules.messages import Profile
from robosim.domains.table.world.bystanders import (
    Bystander,
    FullyResponsive,
    HandMove,
    Helpful,
    Malicious,
    Scene,
    Temperament,
)
from robosim.domains.table.world.fitted import HELP, SETUP, Fitted
from robosim.domains.table.world.strangers import STRANGERS, Stranger

Spell = Annotated[float, Field(ge=1, le=36_000)]


class Wary(FullyResponsive):
    """Does nothing until they have been asked for `after` seconds in all."""

    name = "wary"
    USUAL_WAIT = (8, 30)

    def __init__(
        self,
        temperament: Temperament,
        rng: np.random.Generator,
        *,
        after: Annotated[float, Field(ge=0)] | None = None,
    ) -> None:
        super().__init__(temperament, rng)
        self.asking_needed = rng.uniform(*self.USUAL_WAIT) if after is None else after
        self._asked_at: float | None = None

    def next_move(self, scene: Scene) -> HandMove | None:
        if scene.request is not None and self._asked_at is not None:
            self.asking_needed = max(0.0, self.asking_needed - (scene.time - self._asked_at))
        self._asked_at = None if scene.request is None else scene.time
        return None if self.asking_needed else super().next_move(scene)


class Sometimes(FullyResponsive):
    """Listens in each five seconds only by `chance`."""

    name = "sometimes"
    SPELL = 5

    def __init__(
        self,
        temperament: Temperament,
        rng: np.random.Generator,
        *,
        chance: Annotated[float, Field(ge=0, le=1)] = 0.4,
    ) -> None:
        super().__init__(temperament, rng)
        self.chance = chance
        self._listens, self._until = False, 0

    def next_move(self, scene: Scene) -> HandMove | None:
        # Every spell gets its draw, asked or not, so that all selectors meet the same luck.
        while self._until <= scene.time:
            self._listens, self._until = self.rng.random() < self.chance, self._until + self.SPELL
        return super().next_move(scene) if self._listens else None


class Tiring(FullyResponsive):
    """Stops after `moves` moves."""

    name = "tiring"
    USUAL_MOVES = (2, 6)

    def __init__(
        self,
        temperament: Temperament,
        rng: np.random.Generator,
        *,
        moves: Annotated[int, Field(ge=0)] | None = None,
    ) -> None:
        super().__init__(temperament, rng)
        usual = int(rng.integers(*self.USUAL_MOVES, endpoint=True))
        self.moves_left = usual if moves is None else moves

    def next_move(self, scene: Scene) -> HandMove | None:
        move = super().next_move(scene) if self.moves_left else None
        self.moves_left -= move is not None
        return move


class Distracted(FullyResponsive):
    """Comes and goes. Spells are exponential, with the means `stay` and `absence` in seconds."""

    name = "distracted"

    def __init__(
        self,
        temperament: Temperament,
        rng: np.random.Generator,
        *,
        stay: Spell = 25.0,
        absence: Spell = 25.0,
    ) -> None:
        super().__init__(temperament, rng)
        self._means = {True: stay, False: absence}
        self._present = rng.random() < stay / (stay + absence)
        self._until = rng.exponential(self._means[self._present])

    def is_present(self, time: float) -> bool:
        while self._until <= time:
            self._present = not self._present
            self._until += self.rng.exponential(self._means[self._present])
        return self._present

    def next_move(self, scene: Scene) -> HandMove | None:
        return super().next_move(scene) if self.is_present(scene.time) else None


PAPER_KINDS = (Bystander, Helpful, FullyResponsive, Malicious)
HARD_TO_READ = (Wary, Sometimes, Tiring, Distracted)


class Crowd(Bystander):
    """One of the eight kinds above, at a pace up to `spread` times above or below the given one."""

    name = "crowd"

    def __init__(
        self,
        temperament: Temperament,
        rng: np.random.Generator,
        *,
        spread: Annotated[float, Field(ge=1, le=10)] = 2.0,
    ) -> None:
        kinds = (*PAPER_KINDS, *HARD_TO_READ)
        kind = kinds[int(rng.integers(len(kinds)))]
        pace = round(temperament.pace * spread ** rng.uniform(-1, 1), 2)
        super().__init__(replace(temperament, pace=pace), rng)
        self.member: Bystander = kind(self.temperament, rng)

    def next_move(self, scene: Scene) -> HandMove | None:
        self.member.temperament = self.temperament
        return self.member.next_move(scene)


BYSTANDERS: Mapping[str, type[Bystander]] = {
    kind.name: kind for kind in (*PAPER_KINDS, *HARD_TO_READ, Crowd, Fitted, *STRANGERS)
}


def usual_kinds(catalog: Catalog) -> list[str]:
    """Those that training meets unless it is given others: the paper's, and any plug-in's."""
    others = (*HARD_TO_READ, Crowd, Fitted, *STRANGERS)
    return [name for name, kind in catalog.partners.items() if kind not in others]


@lru_cache(maxsize=256)
def parse_bystander(text: str, catalog: Catalog) -> SelectorSpec:
    """From NAME[:OPTION=VALUE...], as for a selector."""
    kinds = (SelectorKind(name, "", kind) for name, kind in catalog.partners.items())
    return parse_selector(text, kinds, "bystander")


def bystander_maker(text: str, catalog: Catalog) -> partial[Any]:
    spec = parse_bystander(text, catalog)
    return partial(spec.kind.build, **spec.options)


def profile_of(person: Bystander, time: float) -> Profile | None:
    """None for a plug-in's kind."""
    pace, willing = person.temperament.pace, FullyResponsive.name
    if type(person) is not BYSTANDERS.get(person.name):
        return None
    match person:
        case Crowd():
            member = profile_of(person.member, time)
            return member and member._replace(pace=pace)
        case Fitted():
            sets, helps = person.chances[SETUP], person.chances[HELP]
            if sets < 0.5 <= helps:
                return Profile(Helpful.name, pace)
            return Profile(willing, pace, chance=sets)
        case Wary():
            return Profile(willing, pace, asking_needed=person.asking_needed)
        case Sometimes():
            return Profile(willing, pace, chance=person.chance)
        case Tiring():
            return Profile(willing if person.moves_left else Bystander.name, pace)
        case Distracted():
            return Profile(willing if person.is_present(time) else Bystander.name, pace)
        case Stranger():
            return Profile(willing if person.would_answer(time) else Bystander.name, pace)
        case Malicious():
            return Profile(
                person.name, pace, moves_left=person.temperament.max_moves - person.moves
            )
    return Profile(person.name, pace)
