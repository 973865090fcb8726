import json
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robosim.domains.leading.commands import solution
from robosim.domains.leading.scenario import LeadingScenario


def matrices(most):
    """With few distinct payoffs, so that ties are common."""
    payoff = st.integers(0, 6) | st.integers(90, 100)
    rows = lambda n: st.lists(st.tuples(*[payoff] * n), min_size=1, max_size=most)  # noqa: E731
    return st.integers(1, most).flatmap(rows)


class BruteForce:
    """The rules again, in exact fractions and with no cleverness."""

    def __init__(self, payoffs, memory, epsilon=0):
        self.payoffs, self.memory = payoffs, memory
        self.expected = [
            [(1 - epsilon) * each + epsilon * Fraction(sum(row), len(row)) for each in row]
            for row in payoffs
        ]
        self.best = max(map(max, self.expected))

    def costs(self, history, rows):
        played = [*history[:1] * self.memory, *history]
        for row in rows:
            totals = list(map(sum, zip(*(self.payoffs[r] for r in played[-self.memory :]))))  # noqa: B905
            yield self.best - self.expected[row][totals.index(max(totals))]
            played.append(row)

    def ends(self, history):
        repeated = ([row] * (self.memory + 1) for row in range(len(self.payoffs)))
        return any(not any(self.costs(history, rows)) for rows in repeated)

    def cheapest(self, history, longest):
        """The cost and the length."""
        every = (s for n in range(longest + 1) for s in product(range(len(self.payoffs)), repeat=n))
        return min(
            (sum(self.costs(history, s)), len(s)) for s in every if self.ends([*history, *s])
        )


@pytest.mark.parametrize(
    ("arguments", "cost", "sequence", "target"),
    [
        (["m1"], 52, "012", [2, 2]),
        (["m2"], 11, "012345", [5, 5]),
        (["m3"], 100, "0", [2, 2]),
        (["m3-unstable"], 1, "22", [2, 2]),
        (["m4"], 123, "0111222333", [3, 3]),
        (["m4", "--epsilon", 0.1], 125.45, "01222333", [3, 3]),
        (["m4", "--epsilon", 0.3], 117.975, "033", [3, 3]),
        (["m4", "--set", "epsilon=0.4"], 111.4, "022", [2, 2]),
        (["--set", "payoffs=[[9, 0], [0, 1]]"], 0, "", [0, 0]),
        # 0.1 + 0.2 ties with 0.3 + 0, so the teammate stays on the first column.
        (["--set", "payoffs=[[0.3, 0.1], [0, 0.2], [0, 1]]", "--memory", 2], 1.7, "02", [2, 1]),
    ],
)
def test_solve_gives_the_known_sequences(robosim, arguments, cost, sequence, target):
    found = json.loads(robosim("leading", "solve", *arguments, "--json").out)
    assert (found["cost"], found["target"]) == (pytest.approx(cost), target)
    assert found["sequence"] == list(map(int, sequence))
    assert f"cost {cost}." in robosim("leading", "solve", *arguments).out


@given(matrices(3), st.integers(1, 2), st.sampled_from([0, Fraction(1, 10), Fraction(1, 2), 1]))
def test_the_solver_matches_brute_force(payoffs, memory, epsilon):
    found = solution(LeadingScenario(payoffs=payoffs, memory=memory, epsilon=float(epsilon)))
    brute = BruteForce(payoffs, memory, epsilon)
    opening = brute.best - brute.expected[0][0]
    cost, length = brute.cheapest([0], 4)
    assert found["cost"] == pytest.approx(float(opening + cost))
    assert found["length"] == length + bool(opening)
    assert sum(brute.costs([0], found["sequence"][1:])) == cost
    assert brute.ends([0, *found["sequence"]])


@given(matrices(7), st.sampled_from([0, 0.3]))
def test_no_sequence_is_longer_than_the_shorter_side_at_memory_1(payoffs, epsilon):
    found = solution(LeadingScenario(payoffs=payoffs, epsilon=epsilon))
    assert found["length"] <= min(len(payoffs), len(payoffs[0]))


def test_the_bundled_start_is_over_the_conjectured_bound(robosim):
    payoffs = [[0, 50], [50, 20], [77, 99], [99, 78], [80, 100]]
    found = json.loads(robosim("leading", "solve", "over-the-bound", "--json").out)
    assert BruteForce(payoffs, 2).cheapest([0, 1], 4) == (found["cost"], found["length"]) == (3, 3)
    bound = (min(5, 2) - 1) * 2 + 1
    assert 1 + found["length"] > bound


def test_lengths_are_counted_as_the_slides_count_them(robosim):
    shapes = json.loads(robosim("leading", "lengths", "--matrices", 40, "--json").out)["shapes"]
    assert all(sum(each["counts"]) == 40 for each in shapes)
    compared = [each["p"] for each in shapes if each["slides"]]
    assert len(compared) == 13
    assert min(each for each in compared if each is not None) > 1e-3
    assert "the slides  104   852    44" in robosim("leading", "lengths", "--matrices", 1).out


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (["payoffs=[[1, 2], [3]]"], "row a1 has 1 entries"),
        (["payoffs=[]"], "payoffs: is empty"),
        (["payoffs=[[1, nan]]"], "payoffs[1][2]"),
        (["payoffs=[[1]]", "size=3"], "size: is for a random matrix"),
        (["memory=0"], "memory: should be greater than or equal to 1"),
        (["epsilon=1.5"], "epsilon: should be less than or equal to 1"),
        (["history=[5]"], "numbered from 0 to 4"),
        (["size=10", "memory=7"], "at most 6, not 7"),
        (["size=10", "memory=6", "rounds=100"], "lower it or the rounds"),
    ],
)
def test_bad_and_oversized_problems_are_refused(robosim, settings, words):
    finished = robosim("leading", "solve", *(f"--set={each}" for each in settings))
    assert finished.status == 2
    assert words in finished.err
