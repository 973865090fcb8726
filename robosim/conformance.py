"""The contracts that every domain keeps, which its author can run too."""

import copy
import json
import math
import pickle
import sys
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

lazy from gymnasium.utils.env_checker import check_env
lazy from pettingzoo.test import parallel_api_test

from robosim import api
from robosim.aat.choice import Forecaster
from robosim.adapters import parallel_env
from robosim.core.episode import DomainRun
from robosim.core.observation import MAX_FEATURES
from robosim.core.simulator import Simulator
from robosim.core.summary import summarise, time_followed
from robosim.errors import MissingModelError
from robosim.files.extras import has_extra, require_extra
from robosim.gui.renderer import Renderer
from robosim.recording.file import read_recording, save_recording
from robosim.recording.recorder import Recorder
from robosim.recording.verify import verify
from robosim.recording.what_if import Ending, branch, endings
lazy from robosim.adapters.gym import DomainEnv

DECISIONS = 12
"""How far most checks play."""


class ContractError(AssertionError):
    pass


def check_domain(
    domain: api.DomainLike,
    scenario: api.ScenarioLike = None,
    *,
    plugins: api.Plugins = None,
    only: Iterable[str] | None = None,
    **keys: Any,
) -> list[str]:
    """Raise ContractError at the first contract that is broken, or else name those checked.

    Gymnasium's and PettingZoo's own checkers are run where they are installed.
    """
    found = api.domain_for(domain, plugins, scenario)
    suite = _Suite(Simulator(found), api.scenario_in(found, scenario, keys))
    checked = list(only or available_contracts())
    for name in checked:
        if name in EXTRAS:
            require_extra("gym", f"the check {name!r}")
        try:
            CONTRACTS[name](suite)
        except Exception as error:
            raise ContractError(f"{found.name} fails the check {name!r}: {error}") from error
    return checked


def available_contracts() -> list[str]:
    return [name for name in CONTRACTS if name not in EXTRAS or has_extra("gym")]


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ContractError(otherwise)


def _trace(run: DomainRun) -> tuple[Any, ...]:
    steps = [(d.tick, d.generator, d.situation.veracity, d.situation.earned) for d in run.decisions]
    episode = run.episode
    return copy.deepcopy((steps, episode.tick, episode.reward, episode.frame(), episode.events))


class _Suite:
    def __init__(self, simulator: Simulator, scenario: Any) -> None:
        self.simulator, self.domain, self.scenario = simulator, simulator.domain, scenario
        self.selector = self.domain.default_selector

    def start(self, decisions: int = 0, selector: str | None = None) -> DomainRun:
        run = self.simulator.start(self.scenario, selector or self.selector)
        run.advance_to(decisions * run.episode.ticks_per_decision)
        return run

    def played(self, run: DomainRun) -> tuple[Any, ...]:
        run.advance_to(DECISIONS * run.episode.ticks_per_decision)
        return _trace(run)

    def repeat(self) -> None:
        same = self.played(self.start()) == self.played(self.start())
        _require(same, "one seed gave two different runs; draw all luck from robosim.stream")

    def copies(self, duplicate: Callable[[DomainRun], DomainRun]) -> None:
        for decisions in (0, 3):
            run = self.start(decisions)
            before, twin = _trace(run), self.played(duplicate(run))
            _require(_trace(run) == before, "playing a copy changed the original")
            _require(self.played(run) == twin, "a copy did not go on as its original did")

    def pausing(self) -> None:
        run = self.start()
        episode, end = run.episode, DECISIONS * run.episode.ticks_per_decision
        while episode.tick < end and not episode.over:
            episode.intervene().view(episode.agent.seat)
            episode.frame()
            if isinstance(run.selector, Forecaster):
                run.selector.forecast(episode.situation())
            run.advance_to(min(end, episode.tick + 1 + episode.ticks_per_decision // 7))
        _require(_trace(run) == self.played(self.start()), "pausing or looking changed the run")

    def observations(self) -> None:
        run = self.start(selector="random")
        episode, names, first = run.episode, list(run.episode.features()), run.episode.agent.view()
        at_first = dict(episode.features())
        _require(len(names) <= MAX_FEATURES, f"there are over {MAX_FEATURES} features")
        while not episode.over:
            run.step()
            for checker, value in zip(
                episode.repertoire.checkers, episode.situation().veracity, strict=True
            ):
                _require(0 <= value <= 1, f"the checker {checker.name} gave {value}")
            features = episode.features()
            _require(list(features) == names, "the names of the features changed")
            _require(all(map(math.isfinite, features.values())), "a feature is not finite")
        _require(episode.environment.features(first) == at_first, "later steps changed a view")
        _require(math.isfinite(episode.score), "the score is not finite")
        total = sum(time_followed(run).values())
        _require(math.isclose(total, episode.time, abs_tol=0.05), "its time does not add up")
        json.dumps(summarise(self.domain, run, "random"), allow_nan=False)

    def generators(self) -> None:
        for name in self.start().episode.repertoire.names:
            run = self.simulator.start(self.scenario, None)
            for _ in range(3):
                run.step(name)
            used = run.episode.situation().used
            _require({each for each in used if used[each]} <= {name}, f"{name}'s time went astray")

    def selectors(self) -> None:
        for kind in self.domain.catalog_of(self.scenario).kinds:
            with suppress(MissingModelError):
                self.start(DECISIONS, kind.name)

    def recording(self) -> None:
        recorder = Recorder(self.simulator, self.scenario, self.selector)
        recorder.advance_to(DECISIONS * recorder.story.clock.decision_ticks)
        with TemporaryDirectory() as folder:
            save_recording(recorder.recording, path := Path(folder, "run.robosim"))
            opened = read_recording(path, lambda name: self.domain)
        _require(opened.story.turns == recorder.story.turns, "decisions were lost in the file")
        if difference := verify(opened, self.simulator):
            raise ContractError(f"simulated again, it {difference.in_words(opened.story)}")

    def what_if(self) -> None:
        whole = Recorder(self.simulator, self.scenario, self.selector).finish()
        if turns := whole.story.turns:
            turn = turns[len(turns) // 2]
            found = endings(branch(whole.recording, turn.tick, self.simulator))
            same = found[str(turn.generator)] == Ending.told(whole.story)
            _require(same, "making the same choice again gave another ending")

    def batch(self) -> None:
        options: dict[str, Any] = {"scenarios": [self.scenario], "domain": self.domain, "jobs": 1}
        selectors = [self.selector, "random"]
        with TemporaryDirectory() as folder, warnings.catch_warnings():
            warnings.filterwarnings("error", r"\d+ episodes failed")
            api.compare(selectors, worlds=1, out=folder, **options)
            rows = api.compare(selectors, worlds=2, out=folder, **options)
        for row in rows.to_dict("records"):
            alone = self.scenario.model_copy(update={"seed": row["seed"]})
            score = self.simulator.start(alone, row["selector"]).finish().episode.score
            _require(score == row["score"], "an episode scored otherwise in a batch than alone")

    def gymnasium(self) -> None:
        env = DomainEnv(self.scenario, domain=self.domain)
        with warnings.catch_warnings(action="ignore"):
            check_env(env, skip_render_check=True)

    def pettingzoo(self) -> None:
        if self.start().episode.environment.partners:
            env = parallel_env(self.scenario, domain=self.domain)
            parallel_api_test(env, DECISIONS)

    def view(self) -> None:
        renderer = Renderer(self.domain)
        try:
            first, last = (renderer.picture(self.start(n).episode) for n in (0, sys.maxsize))
        finally:
            renderer.close()
        _require(first.std() and last.std(), "the view is blank")


CONTRACTS: dict[str, Callable[[_Suite], None]] = {
    "repeat": _Suite.repeat,
    "fork": lambda suite: suite.copies(copy.deepcopy),
    "pickle": lambda suite: suite.copies(lambda run: pickle.loads(pickle.dumps(run))),
    "pausing": _Suite.pausing,
    "observations": _Suite.observations,
    "generators": _Suite.generators,
    "selectors": _Suite.selectors,
    "recording": _Suite.recording,
    "what if": _Suite.what_if,
    "batch": _Suite.batch,
    "gymnasium": _Suite.gymnasium,
    "pettingzoo": _Suite.pettingzoo,
    "view": _Suite.view,
}
EXTRAS = ("gymnasium", "pettingzoo")
