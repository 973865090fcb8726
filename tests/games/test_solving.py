import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from robosim import build_scenario
from robosim.domains.games.player import Seat
from robosim.domains.games.solving import equilibrium, maximin
from robosim.errors import InputError
from tests.games.matches import history, load_game, moves, payoffs, play


def test_the_block_dilemma_has_its_known_values():
    game = load_game("block-dilemma")
    assert [maximin(game, seat).value[seat] for seat in (0, 1)] == [-6.25, -8.75]
    assert equilibrium(game).value == (90, 90)
    for implementation in (1, 2):
        run = play("block-dilemma", "coop", "coop", implementation, rounds=4)
        assert [each.payoffs for each in history(run)] == [(200, 50), (50, 200)] * 2


@pytest.mark.parametrize(
    ("game", "implementation", "expected"),
    [
        ("prisoners-dilemma", 2, {"coop": 3, "bully": 5, "bullied": -3, "maxmin": -1, "cfr": -1}),
        ("prisoners-dilemma-i", 1, {"coop": 60, "bully-punish": 80, "bullied": 30, "cfr": 20}),
        ("chicken", 2, {"coop": 1, "bully": 3, "bullied": -1, "maxmin": -1, "cfr": -3 / 7}),
        ("coordination", 2, {"coop": 2, "maxmin": 1, "cfr": 2}),
        ("matching-pennies", 2, {"coop": 0, "bully": 1, "maxmin": 0, "cfr": 0}),
    ],
)
@pytest.mark.parametrize("seat", [0, 1])
def test_generators_purport_what_theory_gives(game, implementation, expected, seat):
    strategies = Seat(load_game(game), implementation, seat).strategies
    assert {name: strategies[name].value(seat) for name in expected} == pytest.approx(expected)


@st.composite
def matrices(draw):
    height, width = draw(st.integers(2, 4)), draw(st.integers(2, 4))
    size = height * width * 2
    table = np.reshape(draw(st.lists(st.integers(-3, 3), min_size=size, max_size=size)), (-1, 2))
    assume(np.ptp(table, axis=0).all())
    table = table.reshape(height, width, 2) * (1, draw(st.sampled_from([1, 1000])))
    return table.tolist()


@given(matrices())
def test_any_matrix_game_is_solved(matrix):
    game, table = game_of(matrix), np.array(matrix)
    own = table[..., 0], table[..., 1].T
    nash = equilibrium(game)
    for seat in (0, 1):
        best_reply = (own[seat] @ nash.mixes[game.start][1 - seat]).max()
        assert best_reply == pytest.approx(nash.value[seat], abs=1e-5)
        safe = maximin(game, seat)
        secured = (safe.mixes[game.start][seat] @ own[seat]).min()
        held_to = (own[seat] @ safe.mixes[game.start][1 - seat]).max()
        assert secured == pytest.approx(held_to, abs=1e-3)
    for implementation in (1, 2):
        first, second = (Seat(game, implementation, seat).strategies for seat in (0, 1))
        assert first["coop"] == second["coop"]
        assert first["bully"].value(0) >= first["coop"].value(0) - 1e-9


def test_coop_punish_attacks_until_the_deviation_has_not_paid_in_implementation_one():
    assert moves(play("prisoners-dilemma-i", "coop-punish", "cfr", 1, rounds=6)) == "cddcdd"


def test_coop_punish_attacks_until_the_partner_conforms_in_implementation_two():
    run = play("prisoners-dilemma", "coop-punish", "switch:then=coop:at=4", rounds=6)
    assert moves(run) == "cdddcc"


@pytest.mark.parametrize("implementation", [1, 2])
def test_two_punishers_make_up_after_a_deviation(implementation):
    run = play("prisoners-dilemma", "coop-punish", "switch:at=2", implementation, rounds=8)
    assert payoffs(run) == [-3, 5, *[3] * 6]


def game_of(table):
    rows, columns = [*"abcdefgh"][: len(table)], [*"stuvwxyz"][: len(table[0])]
    return build_scenario(domain="games", rows=rows, columns=columns, payoffs=table).game


def with_forbidden_move(table, penalty):
    cell = [-penalty, -penalty]
    return [[*row, cell] for row in table] + [[cell] * (len(table[0]) + 1)]


@pytest.mark.parametrize("penalty", [10, 1e10, 1e12])
def test_a_forbidden_move_leaves_matching_pennies_mixed(penalty):
    game = game_of(with_forbidden_move([[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]], penalty))
    assert equilibrium(game).mixes[game.start] == ([0.5, 0.5, 0], [0.5, 0.5, 0])
    assert all(maximin(game, seat).mixes[game.start][seat][2] == 0 for seat in (0, 1))


@given(matrices(), st.sampled_from([1e-9, 0.1, 1]), st.sampled_from([1e4, 1e10, 1e12]))
def test_no_solution_has_regret_whatever_the_scale(matrix, unit, penalty):
    table = np.array(matrix) * unit
    # Only the first seat has the ruinous move, so no attack on it can use the penalty.
    ruin = [[[-penalty, -penalty]] * table.shape[1]]
    game = game_of(table.tolist() + ruin)
    down, across = equilibrium(game).mixes[game.start]
    assert down[-1] == 0
    for own, mix, other in (table[..., 0], down[:-1], across), (table[..., 1].T, across, down[:-1]):
        assert (own @ other).max() - mix @ own @ other < 1e-9 * unit
    down, across = maximin(game, 0).mixes[game.start]
    assert (table[..., 0] @ across).max() - (down[:-1] @ table[..., 0]).min() < 1e-9 * unit


@pytest.mark.parametrize("implementation", [1, 2])
def test_a_ruinous_move_does_not_blur_the_bargains(implementation):
    dilemma = with_forbidden_move([[[-3, 5], [3, 3]], [[-1, -1], [5, -3]]], 1e12)
    found = Seat(game_of(dilemma), implementation, 0).strategies
    assert found["coop"].value(0) == 3
    assert found["bully"].value(0) == 5


@pytest.mark.parametrize(("small", "message"), [(1e-12, "too small to play"), (1e-300, "digits")])
def test_a_game_that_cannot_be_solved_is_refused(small, message):
    with pytest.raises(InputError, match=message):
        equilibrium(game_of([[[small, 0], [0, 1]], [[0, 1], [1e12, 0]]]))
