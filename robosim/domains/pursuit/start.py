"""The selectors and teams of pursuit by name, and where every interface starts a hunt."""

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from pydantic import Field

from robosim.aat.choice import Choice
from robosim.aat.correction import NEIGHBOURS, WeightedNeighbours
from robosim.aat.episode import Situation
from robosim.aat.model import Model, load_model
from robosim.aat.predictor import fitted_predictor
from robosim.aat.run import Run
from robosim.aat.seeds import stream
from robosim.aat.selectors.alegaatr import AatExploration
from robosim.aat.selectors.baselines import BASELINE_KINDS
from robosim.aat.selectors.fixed import always
from robosim.aat.selectors.kinds import SelectorKind, Setup, parse_selector
from robosim.aat.selectors.variants import ALEGAATR_KINDS
from robosim.domains.pursuit.episode import (
    REPERTOIRE,
    TEAM_SIZE,
    Hunt,
    PursuitEpisode,
    repertoire_of,
)
from robosim.domains.pursuit.predators import PREDATORS
from robosim.errors import InputError
from robosim.files.names import match_name

SIDES = range(3, 501)
RECORD_LENGTH = 3
SOFTENING = 1.0
"""Hunts from one state vary widely in length, so no single sample may decide a prediction."""

TEAMS = {
    "deterministic": ("greedy", "greedy-planner", "team-aware", "min-sum"),
    "non-deterministic": ("greedy-probabilistic", "modeller", "probabilistic-destinations"),
    "mixed": tuple(PREDATORS),
}


class Alegaatr(AatExploration):
    """Section 5.1. The paper does not say what a generator's record is when the measure is steps.

    Here it is U for each cell of distance that the generator's last steps left the team to close.
    """

    def __init__(
        self,
        setup: Setup,
        *,
        k: Annotated[int, Field(ge=1)] = NEIGHBOURS,
        decay: Annotated[float, Field(gt=0, lt=1)] = 0.95,
    ) -> None:
        names, rng = setup.repertoire.names, setup.rng
        predictor = fitted_predictor(setup.model, WeightedNeighbours, k, SOFTENING)
        opening = [names[rng.integers(len(names))]] * 2
        super().__init__(predictor, rng, decay, RECORD_LENGTH, opening=opening)
        self._steps_a_cell = {
            name: samples.baseline for name, samples in zip(names, setup.model.samples, strict=True)
        }

    def choose(self, situation: Situation) -> Choice:
        steps = {name: gap * self._steps_a_cell[name] for name, gap in situation.earned.items()}
        return super().choose(replace(situation, earned=steps))


_KINDS = (
    *ALEGAATR_KINDS,
    *BASELINE_KINDS,
    SelectorKind("alegaatr", "The paper's selector (kNN, eq. 5)", Alegaatr, Model),
    *(always(name, predator.description) for name, predator in PREDATORS.items()),
)
SELECTOR_KINDS = tuple({kind.name: kind for kind in _KINDS}.values())


def parse_size(text: str) -> tuple[int, int]:
    """`10` or `10x7`."""
    sides = re.fullmatch(r"\s*(\d{1,9})\s*(?:[x×]\s*(\d{1,9})\s*)?", text, re.IGNORECASE)
    width, height = map(int, sides.groups(sides[1])) if sides else (0, 0)
    if width not in SIDES or height not in SIDES:
        raise InputError(
            f"size {text[:40]!r}: give N or WIDTHxHEIGHT, each from {SIDES[0]} to {SIDES[-1]}"
        )
    return width, height


def team_name(text: str) -> str:
    return match_name(text, [*TEAMS, *PREDATORS], "team")


def draw_teammates(team: str, seed: int) -> tuple[str, ...]:
    """`team` is a kind of team, one predator for all, or a predator for each with commas."""
    mates = TEAM_SIZE - 1
    if "," in team:
        named = tuple(match_name(each, PREDATORS, "predator") for each in team.split(","))
        if len(named) != mates:
            raise InputError(f"team: names {len(named)} predators; give one, or {mates}")
        return named
    name = team_name(team)
    pool = TEAMS.get(name, (name,))
    drawn = tuple(pool[each] for each in stream(seed, "team").integers(len(pool), size=mates))
    return drawn if name == "mixed" else drawn[:1] * mates


def open_model(path: Path) -> Model:
    return load_model(path, REPERTOIRE, "robosim pursuit train --out FILE")


@cache
def shipped_model() -> Model:
    return open_model(Path(str(files("robosim_assets"))) / "models" / "pursuit" / "alegaatr.npz")


def start_hunt(hunt: Hunt, selector: str, model: Model | None = None) -> Run[PursuitEpisode]:
    spec = parse_selector(selector, SELECTOR_KINDS)
    repertoire = repertoire_of(spec.kind.name) if spec.kind.name in PREDATORS else REPERTOIRE
    if spec.kind.model is not None:
        model = model or shipped_model()
    built = spec.build(Setup(repertoire, stream(hunt.seed, "selector"), model))
    return Run(PursuitEpisode(hunt, repertoire), built)
