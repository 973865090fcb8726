from collections import Counter

import pytest

from robosim.aat.episode import Situation
from robosim.aat.repertoire import CheckerInfo, GeneratorInfo, Repertoire
from robosim.aat.seeds import stream
from robosim.aat.selectors.bandits import Eee, LinUcb, Spp
from robosim.aat.selectors.kinds import Setup

NAMES = ("low", "middle", "high")
PAYOFFS = dict(zip(NAMES, (0.1, 0.4, 0.9), strict=True))


def setup(minimise=False):
    generators = tuple(GeneratorInfo(name, name, "", ("odd",)) for name in NAMES)
    return Setup(
        Repertoire(generators, (CheckerInfo("odd", ""),), minimise=minimise), stream(1, "")
    )


def play(selector, payoff=lambda name, turn: PAYOFFS[name], **facts):
    """The last hundred of 300 choices."""
    earned, used, chosen = dict.fromkeys(NAMES, 0.0), dict.fromkeys(NAMES, 0.0), [None]
    for turn in range(300):
        situation = Situation(turn, (turn % 2,), chosen[-1], dict(earned), dict(used), **facts)
        name = selector.choose(situation).generator
        earned[name] += payoff(name, turn)
        used[name] += 1
        chosen.append(name)
    return chosen[-100:]


BANDITS = [
    lambda minimise: Eee(setup(minimise), try_all=True),
    lambda minimise: Spp(setup(minimise), aspiration=0.9, decay=0.999),
    lambda minimise: LinUcb(setup(minimise)),
]


@pytest.mark.parametrize("build", BANDITS)
@pytest.mark.parametrize(("minimise", "best"), [(False, "high"), (True, "low")])
def test_a_bandit_settles_on_the_best_generator(build, minimise, best):
    """Where the payoffs are costs, each is earned as a negative reward."""
    sign, bounds = (-1, (-1, 0)) if minimise else (1, (0, 1))
    chosen = play(build(minimise), lambda name, turn: sign * PAYOFFS[name], bounds=bounds)
    assert Counter(chosen)[best] > 70


@pytest.mark.parametrize("build", BANDITS)
def test_a_bandit_leaves_alone_a_generator_without_work(build):
    assert "high" not in play(build(False), without_work=frozenset({"high"}))


def test_linucb_learns_from_the_checkers():
    chosen = play(LinUcb(setup()), lambda name, turn: float(name == NAMES[turn % 2]))
    assert chosen[-10:] == ["low", "middle"] * 5


def test_spp_tries_only_generators_that_could_meet_its_aspiration():
    chosen = play(Spp(setup(), aspiration=1, decay=1), baselines=(1, 1, 0.5))
    assert set(chosen) == {"low", "middle"}
