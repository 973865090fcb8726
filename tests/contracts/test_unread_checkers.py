import pickle
from dataclasses import replace

import pytest

import robosim
from robosim.core.catalog import Generator
from robosim.core.checkers import Checker
from robosim.core.simulator import Simulator
from robosim.domains.pursuit.domain import DOMAIN as PURSUIT


@pytest.mark.parametrize("domain", ["table", "games", "pursuit"])
def test_checkers_read_late_give_what_they_would_have_given_at_once(domain):
    late = robosim.start(selector="random", domain=domain, seed=4)
    prompt, at_once = late.fork(), []
    for _ in range(4):
        at_once.append(prompt.episode.situation().veracity)
        prompt.step()
        late.step()
    for run in (late.fork(), pickle.loads(pickle.dumps(late)), late):
        read = [each.situation.veracity for each in reversed(run.finish().decisions[:4])]
        assert read[::-1] == at_once
    assert len(set(at_once)) > 1


def test_a_checker_is_called_only_when_read_and_then_once():
    calls = []
    counted = Checker("counted", "It is counted", lambda view: calls.append(view) or 1.0)
    catalog = replace(PURSUIT.catalog, generators=[Generator("greedy", "Greedy", [counted])])
    scenario = robosim.load_scenario(domain="pursuit", team="min-sum")
    run = Simulator(replace(PURSUIT, catalog=catalog)).start(scenario, "eee").finish()
    assert not calls
    situation = run.decisions[0].situation
    assert situation.veracity == situation.veracity
    assert calls == [situation.view]
