from collections import Counter
from itertools import pairwise, permutations

from hypothesis import given
from hypothesis import strategies as st

from robosim.study.design.counterbalance import assignments, order_count


def test_twelve_slots_use_the_six_orders_twice_and_each_world_once_a_condition():
    slots = [assignments(slot, 3, 12) for slot in range(1, 13)]
    orders = Counter(tuple(trial.condition for trial in trials) for trials in slots)
    assert orders == dict.fromkeys(permutations(range(3)), 2)
    assert len({trial for trials in slots for trial in trials}) == 36


@given(st.integers(2, 12), st.integers(0, 20))
def test_a_round_of_orders_is_balanced(conditions, spare_worlds):
    count = order_count(conditions)
    slots = [assignments(at + 1, conditions, conditions + spare_worlds) for at in range(count)]
    orders = [[trial.condition for trial in trials] for trials in slots]
    positions = Counter(each for order in orders for each in enumerate(order))
    followers = Counter(each for order in orders for each in pairwise(order))
    assert list(positions.values()) == [count // conditions] * conditions**2
    assert list(followers.values()) == [count // conditions] * conditions * (conditions - 1)
    assert all(len({trial.world for trial in trials}) == conditions for trials in slots)
    meetings = Counter(trial for trials in slots for trial in trials)
    for (_, world), times in meetings.items():
        assert all(meetings[other, world] == times for other in range(conditions))
