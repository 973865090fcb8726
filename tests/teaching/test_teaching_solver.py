import json
from fractions import Fraction
from functools import cache
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from robosim.core.settings import load_scenario
from robosim.domains import find_domain
from robosim.domains.teaching.bandit import GREEDY, LEARNERS, Bandit, Tally
from robosim.domains.teaching.solver import Solver, solve, solver_for
from robosim.domains.teaching.teachers import HEURISTICS, Knowledge


@st.composite
def problems(draw, arms=(2, 3), least_pulls=0):
    """Binary arms in falling order of their means."""
    count = draw(st.sampled_from(arms))
    means = draw(st.lists(st.integers(0, 20), min_size=count + 1, max_size=count + 1, unique=True))
    pulls = draw(st.tuples(*[st.integers(least_pulls, 4)] * count))
    totals = tuple(draw(st.integers(0, each)) for each in pulls)
    bandit = Bandit(True, tuple(sorted((n / 20 for n in means), reverse=True)), (0,) * (count + 1))
    return bandit, Tally(pulls, totals)


def brute_force(bandit, learner, tally, rounds, heuristic=None):
    """Each first pull's value over the whole tree, with best play or a heuristic's after it."""
    means = bandit.means

    def after(state, pull):
        if not pull:
            return [(1, state)]
        (n, m), before, rest = state[pull - 1], state[: pull - 1], state[pull:]
        chances = enumerate((1 - means[pull], means[pull]))
        return [(chance, (*before, (n + 1, m + won), *rest)) for won, chance in chances]

    @cache
    def learners_turn(state, left):
        seen = [Fraction(int(m), n) if n else 2 for n, m in state]
        total = 0
        for pull, mean in enumerate(seen, 1):
            chance = learner.exploration / len(seen)
            chance += (1 - learner.exploration) * (mean == max(seen)) / seen.count(max(seen))
            if chance:
                later = sum(p * teachers_turn(s, left - 1) for p, s in after(state, pull))
                total += chance * (means[pull] + later)
        return total

    def values(state, left):
        return [
            mean + sum(p * learners_turn(s, left) for p, s in after(state, pull * learner.hears))
            for pull, mean in enumerate(means)
        ]

    @cache
    def teachers_turn(state, left):
        if left and heuristic:
            now = Tally(*zip(*state, strict=True))
            return values(state, left)[heuristic(Knowledge(bandit, left, now, now))]
        return max(values(state, left)) if left else 0

    return values(tuple(zip(*tally, strict=True)), rounds)


def solved(robosim, *arguments):
    return json.loads(robosim("teaching", "solve", *arguments, "--json").out)


def test_solve_gives_the_known_values(robosim):
    assert solved(robosim, "unlucky-start", "--rounds", 1)["values"] == [0.85, 0.875, 0.5]
    found = solved(robosim, "unlucky-start")
    assert found["values"] == pytest.approx([9.849546, 10.074646, 9.503051], abs=1e-6)
    assert (found["best"], found["error"]) == (1, 0)
    assert "Teach with arm 1: it gains 0.2251." in robosim("teaching", "solve", "unlucky-start").out


@given(problems(), st.sampled_from(list(LEARNERS.values())), st.integers(1, 3))
def test_the_solver_matches_brute_force(problem, learner, rounds):
    bandit, tally = problem
    expected = brute_force(bandit, learner, tally, rounds)
    assert solve(bandit, learner, tally, rounds).values == pytest.approx(expected)


@given(
    problems(), st.lists(st.tuples(st.integers(0, 2), st.integers(0, 1)), min_size=4, max_size=4)
)
def test_later_states_get_the_same_values_from_kept_tables_as_afresh(problem, pulls):
    bandit, tally = problem
    solvers = [Solver(bandit, GREEDY, tally, 4, 1, kept) for kept in (0, 1e6)]
    for left, taught, (pull, won) in zip((3, 2), pulls[::2], pulls[1::2], strict=True):
        tally = tally.after(*taught).after(pull or 1, won)
        assert solvers[1].values(tally, left) == pytest.approx(solvers[0].values(tally, left))


@given(problems(), st.integers(1, 6))
def test_never_teach_with_the_worst_arm(problem, rounds):
    *others, worst = solve(problem[0], GREEDY, problem[1], rounds).values
    assert worst <= max(others) + 1e-12


@given(problems(least_pulls=1), st.integers(1, 6))
def test_never_teach_with_the_favourite_nor_at_all_when_one_of_two_arms_is_right(problem, rounds):
    bandit, tally = problem
    assume(len(tally.favourites()) == 1)
    (favourite,), values = tally.favourites(), solve(bandit, GREEDY, tally, rounds).values
    assert values[favourite] <= max(values[:favourite] + values[favourite + 1 :]) + 1e-12
    if favourite == 1 and len(tally.pulls) == 2:
        assert max(values) <= values[0] + 1e-12


@pytest.mark.parametrize("best", HEURISTICS)
def test_no_heuristic_dominates(best):
    scenario = load_scenario(find_domain("teaching"), f"best-{best}")
    (bandit, tally), rounds, found = scenario.start(), scenario.rounds, {}
    for name, (heuristic, _) in HEURISTICS.items():
        first = heuristic(Knowledge(bandit, rounds, tally, tally))
        found[name] = brute_force(bandit, GREEDY, tally, rounds, heuristic)[first]
    assert found.pop(best) > max(found.values()) + 0.05


@pytest.mark.parametrize("scenario", ["one-not-two", "one-not-two-normal"])
def test_teaching_can_pay_with_one_round_left_but_not_with_two(robosim, scenario):
    assert [solved(robosim, scenario, "--rounds", n)["best"] for n in (1, 2)] == [1, 0]


def test_the_second_best_arm_can_be_the_one_to_teach_with(robosim):
    assert solved(robosim, "second-best")["best"] == 2


def test_one_round_of_normal_arms_follows_the_slides_formula(robosim):
    wins = 1 - NormalDist(9, 2).cdf(7 * 2 - 6)
    expected = [10 + 5, 9 + wins * 9 + (1 - wins) * 5]
    assert solved(robosim, "normal", "--rounds", 1)["values"][:2] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("means", "sds", "tally"),
    [
        ((10, 9, 5), (1, 2, 2), Tally((1, 1), (6, 7))),
        ((1, 0.9, 0.2), (1, 0.05, 2), Tally((40, 1), (20, 0.7))),
        ((1, 0.8, 0.3), (1, 1, 0), Tally((0, 0), (0, 0))),
        ((1, 0.9, 0.7, 0), (1, 1, 2, 1), Tally((2, 1, 1), (0, 0, 0.5))),
    ],
)
def test_two_rounds_of_normal_arms_agree_with_simulation(means, sds, tally):
    """The last round has a closed form, so only the first round's luck is sampled."""
    bandit, rng = Bandit(False, means, sds), np.random.default_rng(0)
    found = solve(bandit, GREEDY, tally, 2)
    assert found.error < 0.01
    for pull in (0, 1):
        totals = []
        for first, second, choice in rng.standard_normal((3000, 3)).tolist():
            taught = tally.after(pull, bandit.payoff(pull, first))
            tied = taught.favourites()
            chosen = tied[int(NormalDist().cdf(choice) * len(tied))]
            last = bandit.last_round(GREEDY, taught.after(chosen, bandit.payoff(chosen, second)))
            totals.append(means[pull] + means[chosen] + max(last))
        allowed = found.error + 3.5 * np.std(totals) / len(totals) ** 0.5
        assert found.values[pull] == pytest.approx(np.mean(totals), abs=allowed)


def test_normal_tables_serve_between_their_cells():
    bandit, tally = Bandit(False, (10, 9, 5), (1, 2, 2)), Tally((1, 1), (6, 7))
    later = tally.after(1, 7.31).after(2, 8.17)
    kept = solver_for(bandit, GREEDY, tally, 5).values(later, 4)
    assert kept == pytest.approx(solve(bandit, GREEDY, later, 4).values, abs=0.02)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("arms.1.mean=9", 'or set kind = "normal"'),
        ("arms.1.total=2", "a whole number from 0 to 1"),
        ("arms.2.pulls=0", "after no pulls"),
        ("arms=[{mean=0.5}]", "at least two"),
        ("learner=lazy", "unknown learner"),
        ("size=3", "size: is for random arms"),
        ("rounds=1000", "2 binary arms can be solved for at most 61"),
    ],
)
def test_bad_and_oversized_problems_are_refused(robosim, setting, words):
    finished = robosim("teaching", "solve", "unlucky-start", "--set", setting)
    assert finished.status == 2
    assert words in finished.err


def test_arms_with_an_sd_are_normal_unless_the_file_says_otherwise(robosim, tmp_path):
    text = "rounds = 1\nteacher = {mean = 1}\narms = [{mean = 0.5, SD = 2}, {mean = 0}]\n"
    (path := tmp_path / "arms.toml").write_text(text)
    assert solved(robosim, path)["kind"] == "normal"
    path.write_text(f'{text}kind = "Binary"')
    assert solved(robosim, path)["kind"] == "binary"
