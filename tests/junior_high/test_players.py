import itertools

import networkx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import robosim as api
from robosim.domains.junior_high.genes import GENE_SETS
from robosim.domains.junior_high.louvain import louvain
from robosim.domains.junior_high.network import Network

KEEPING = np.eye(4).tolist()
ROBBED = [[1, 0, 0, -7], [0, 0, 8, 0], [0, 8, 0, 0], [0, 4, 4, 0]]
"""The first player robs the agent, who is the last."""
FRIEND_ROBBED = [[1, -3, 0, 0], [0, 0, 4, 4], [0, 4, 0, 4], [0, 4, 4, 0]]
ALL_GIVE = [[0, 8, 0, 0], [8, 0, 0, 0], [0, 0, 8, 0], [0, 0, 0, 8]]


def start(selector, **keys):
    return api.start(selector=selector, domain="junior-high", **keys)


def answer(selector, *moves):
    """The agent's shares in the round after `moves`."""
    run = start(selector, moves=moves, rounds=len(moves) + 1, society="keeper")
    return run.finish().episode.environment.shares[-1, -1]


@pytest.mark.parametrize(
    ("name", "reference"), list(zip(GENE_SETS, (82, 241, 208, 181, 208, 164, 230, 82), strict=True))
)
def test_five_copies_of_a_gene_set_end_near_the_authors(name, reference):
    game = start(name, society="self", players=5, rounds=20, seed=1).finish().episode.environment
    assert game.results()["society_mean"] == pytest.approx(reference, rel=0.15)


def test_who_hits_back():
    hits_back = {name for name in GENE_SETS if answer(name, ROBBED)[0] < 0}
    assert {"ally", "avenger", "guardian", "hermit"} <= hits_back
    assert not hits_back & {"pacifist", "turncoat"}
    assert answer("avenger", ROBBED)[0] == pytest.approx(-0.4)


def test_a_guardian_defends_a_friend_and_an_avenger_does_not():
    assert answer("guardian", FRIEND_ROBBED)[0] < 0 <= answer("avenger", FRIEND_ROBBED)[0]


def test_a_raider_robs_only_those_who_keep_too_little():
    assert answer("raider", KEEPING).tolist() == [0, 0, 0, 1]
    assert sorted(answer("raider", ALL_GIVE)[:2]) == [-1, 0]


def test_an_ally_gives_most_to_whoever_gives_back():
    shares = answer("ally", *[[[8, 0, 0, 0], [0, 0, 0, 8], [0, 0, 8, 0], [2, 2, 2, 2]]] * 3)
    assert shares[1] > shares[0] + shares[2]


def test_assassins_wait_a_round_then_join_against_one_giver():
    game = start("hermit", society="pacifist", assassins=2, rounds=2, start="step").finish()
    first, second = game.episode.environment.shares[:, :2]
    assert first.tolist() == np.eye(10)[:2].tolist()
    (victim,) = set(np.nonzero(second < 0)[1])
    assert victim not in (0, 1, 9)
    assert (second[:, victim] < 0).all()


def test_groups_follow_friendship_or_enmity_as_alpha_says():
    influence = np.kron(np.eye(2), np.ones((3, 3)))
    influence[0, 1] = influence[1, 0] = -1
    network = Network(np.ones(6), influence)
    assert network.friends().argmax(axis=1).tolist() == [0, 0, 0, 3, 3, 3]
    assert network.groups(1).together[0, 1]
    assert not network.groups(0).together[0, 1]


@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), players=st.integers(2, 12))
def test_every_player_spends_exactly_its_tokens(seed, players):
    keys = {"society": "random-genes,mixed" if players > 2 else "thief", "start": "high-low"}
    run = start("random", seed=seed, players=players, rounds=6, **keys).finish()
    shares = run.episode.environment.shares
    assert np.abs(shares).sum(axis=2) == pytest.approx(1)
    assert (shares.diagonal(axis1=1, axis2=2) >= 0).all()


def test_the_agent_cannot_tell_a_blocked_theft_between_others_from_nothing():
    def seen(first_row):
        moves = [[first_row, [0, 8, 0, 0], [0, 0, 8, 0], [0, 0, 0, 8]]]
        episode = start(None, moves=moves, rounds=2).episode
        episode.advance(1)
        return episode.features(), episode.situation().veracity

    assert seen([4, -4, 0, 0]) == seen([4, 0, -4, 0]) != seen([4, 0, 0, -4])


def test_features_have_the_same_names_for_any_number_of_players():
    few, many = (start(None, players=players).episode.features() for players in (2, 30))
    assert list(few) == list(many)
    assert len(many) <= 300
    assert (few["other 2 present"], many["other 29 present"]) == (0, 1)


@settings(max_examples=150)
@given(seed=st.integers(0, 10**6), players=st.integers(2, 14))
def test_louvain_finds_the_groups_that_networkx_finds(seed, players):
    rng = np.random.default_rng(seed)
    reference = networkx.Graph()
    # Few weights make many ties. networkx divides by the total, which the loop keeps positive.
    for pair in itertools.combinations(range(players), 2):
        if weight := int(rng.integers(-2, 3)):
            reference.add_edge(*pair, weight=weight)
    reference.add_edge(0, 0, weight=1000)
    labels = louvain(
        {
            node: {other: edge["weight"] for other, edge in edges.items() if other != node}
            for node, edges in reference.adjacency()
        }
    )
    found = {frozenset(n for n in labels if labels[n] == label) for label in labels.values()}
    expected = networkx.community.louvain_communities(reference, resolution=0, max_level=2, seed=0)
    assert found == set(map(frozenset, expected))


def test_a_reciprocator_returns_gifts_and_thefts():
    assert np.sign(answer("reciprocator", ROBBED)).tolist() == [-1, 0, 0, 1]
    assert np.sign(answer("reciprocator", FRIEND_ROBBED)).tolist() == [0, 1, 1, 1]


@pytest.mark.parametrize(
    ("name", "signs"), [("flatterer", [0, 1, 0, 1, 1]), ("leveller", [1, -1, 1, 0, 1])]
)
def test_flatterers_and_levellers_go_by_rank(name, signs):
    game = start(name, start=[50, 300, 60, 100, 90], rounds=1).finish().episode.environment
    assert np.sign(game.shares[0, -1]).tolist() == signs
