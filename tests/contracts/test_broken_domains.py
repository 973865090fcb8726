"""Each contract fails for a domain that breaks it."""

import itertools
import os
import random
import threading
from dataclasses import replace

import pytest

import robosim
from robosim.aat.selectors.kinds import SelectorKind
from robosim.conformance import EXTRAS, ContractError, available_contracts
from tests.contracts.toy import DOMAIN, Track

TICKETS = itertools.count()
UNCHECKED = robosim.Catalog([robosim.Generator(name, "") for name in ("walk", "dash")])
"""It needs no model, so workers start quickly."""


class Unseeded(Track):
    def step(self, generators):
        rewards = super().step(generators)
        self.dry = random.SystemRandom().random()
        return rewards


class HiddenState(Track):
    """A copy shares the closure, and so the luck, with its original."""

    def __init__(self, scenario, catalog):
        super().__init__(scenario, catalog)
        luck = robosim.stream(scenario.seed, "wind")
        self.wind = lambda: luck.random()

    def step(self, generators):
        return [each + self.wind() for each in super().step(generators)]


class HoldsALock(Track):
    def __init__(self, scenario, catalog):
        super().__init__(scenario, catalog)
        lock = threading.Lock()
        self.guarded = lambda: lock


class LookingDraws(Track):
    def frame(self):
        self.luck.random()
        return {}


class LiveView(Track):
    def view(self, seat):
        return vars(self)


class GrowingView(Track):
    def view(self, seat):
        return {"dry": self.dry, f"lap {self.tick}": 1}


class WrongLedger(Track):
    def credit(self, seat):
        return {"walk": 0, "dash": 0}, {"walk": self.tick, "dash": 0}


class CountsEpisodes(Track):
    def __init__(self, scenario, catalog):
        super().__init__(scenario, catalog)
        self.number = next(TICKETS)

    def frame(self):
        return {"number": self.number}


class PaysByProcess(Track):
    def step(self, generators):
        return [each + os.getpid() for each in super().step(generators)]


class NoRewardForTheRival(Track):
    def reward(self, seat):
        return [super().reward(0)][seat]


def with_environment(environment):
    return replace(DOMAIN, environment=environment)


def with_selector(build):
    catalog = replace(DOMAIN.catalog, selectors=[SelectorKind("odd", "It fails", build)])
    return replace(DOMAIN, catalog=catalog)


BROKEN = [
    ("repeat", with_environment(Unseeded), "two different runs"),
    ("fork", with_environment(HiddenState), "did not go on as its original"),
    ("pickle", with_environment(HoldsALock), "cannot pickle"),
    ("pausing", with_environment(LookingDraws), "looking changed the run"),
    ("observations", with_environment(LiveView), "later steps changed a view"),
    ("observations", with_environment(GrowingView), "names of the features changed"),
    ("generators", with_environment(WrongLedger), "dash's time went astray"),
    ("selectors", with_selector(lambda setup: 1 / 0), "division by zero"),
    ("recording", with_environment(CountsEpisodes), "first differs at tick 0"),
    ("what if", with_environment(Unseeded), "simulated again"),
    (
        "batch",
        replace(with_environment(PaysByProcess), catalog=UNCHECKED),
        "no longer plays the same",
    ),
    ("gymnasium", with_environment(Unseeded), "[Dd]eterministic"),
    ("pettingzoo", with_environment(NoRewardForTheRival), "out of range"),
]


@pytest.fixture(autouse=True)
def short_training(monkeypatch):
    monkeypatch.setattr("robosim.core.training.WORLDS", 3)


def test_the_domain_that_they_are_made_from_keeps_the_contracts():
    contracts = [each for each in available_contracts() if each not in ("batch", "view")]
    assert robosim.check_domain(DOMAIN, only=contracts) == contracts


@pytest.mark.parametrize(
    ("contract", "domain", "message"), BROKEN, ids=[each[0] for each in BROKEN]
)
def test_a_broken_contract_is_named(contract, domain, message):
    if contract in EXTRAS:
        pytest.importorskip(contract)
    with pytest.raises(ContractError, match=f"race fails the check '{contract}': .*{message}"):
        robosim.check_domain(domain, only=[contract])
