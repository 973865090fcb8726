import pickle

import pytest

import robosim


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

    @robosim.checker("counted", "It is counted", "greedy")
    def counted(view):
        calls.append(view)
        return 1.0

    run = robosim.run(selector="eee", domain="pursuit", team="min-sum", plugins=[counted])
    assert not calls
    situation = run.decisions[0].situation
    assert situation.veracity == situation.veracity
    assert calls == [situation.view]
