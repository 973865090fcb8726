from statistics import fmean

import pytest

from tests.games.matches import moves, payoffs, play


def checkers(run):
    names = [each.name for each in run.episode.repertoire.checkers]
    return dict(zip(names, run.episode.situation().veracity, strict=True))


def test_implementation_ones_checkers_follow_the_appendix():
    read = checkers(play("prisoners-dilemma-i", "coop", "cfr", 1, rounds=2))
    expected = {
        "cfr.responds": 1,
        "maxmin.harms": 1,
        "coop.wants": 0.8**2,
        "coop.mirrors": 0.7**2,
        "coop.spares": 0.7**2,
        "coop-punish.mirrors": 1,
        "bullied.insists": 1,
        "bully-punish.willing": 0.3**2,
        "coop.progress": 0,
        "cfr.progress": 0.5,
    }
    assert len(read.keys() - {"time", "seat"}) == 19
    assert {name: read[name] for name in expected} == pytest.approx(expected)


def test_punishment_that_goes_unheeded_is_noted_in_the_round_after():
    after = [play("prisoners-dilemma-i", "coop-punish", "cfr", 1, rounds=n) for n in (2, 3, 4)]
    assert [checkers(run)["coop-punish.responds"] for run in after] == [1, 0.5, 0.25]


@pytest.mark.parametrize(
    ("partner", "expected"), [("coop", [1, 0, 0, 1, 0, 0.5]), ("bully", [0, 1, 1, 0, 1, 0])]
)
def test_implementation_twos_checkers_tell_a_friend_from_a_bully(partner, expected):
    read = checkers(play("prisoners-dilemma", "coop", partner, rounds=3))
    assert list(read.values())[:6] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("partner", "expected"),
    [("round-number", "cccddd"), ("greedy-negative", "cddddd"), ("switch:at=5", "ddddcc")],
)
def test_scripted_partners_keep_to_their_scripts(partner, expected):
    assert moves(play("prisoners-dilemma", "coop", partner, rounds=6), partner=True) == expected


@pytest.mark.parametrize(("partner", "best"), [("bullied", 200), ("cfr", 90)])
def test_bbl_finds_the_best_response(partner, best):
    assert payoffs(play("block-dilemma", "bbl", partner, rounds=10))[-3:] == [best] * 3


@pytest.mark.parametrize(("selector", "expected"), [("bbl", "c"), ("bbl:one-round=on", "d")])
def test_bbl_foresees_punishment_unless_it_looks_one_round_ahead(selector, expected):
    assert moves(play("prisoners-dilemma", selector, "coop-punish", rounds=20))[-8:] == expected * 8


@pytest.mark.parametrize(
    ("partner", "expected"),
    [("greedy-negative", "cddddd"), ("greedy-negative:last-round=on", "cddccc")],
)
def test_greedy_negative_goes_by_its_total_or_by_the_last_round(partner, expected):
    """Its total stays above zero through the first rounds of mutual defection."""
    run = play("prisoners-dilemma", "switch:first=coop:then=cfr:at=3", partner, rounds=6)
    assert moves(run, partner=True) == expected


@pytest.mark.parametrize(("implementation", "expected"), [(1, "ccccdcdc"), (2, "ccccdddd")])
def test_the_test_group_can_take_the_agents_seat_too(implementation, expected):
    """Implementation I has no Bully of its own, and its bargain takes only every other round."""
    run = play("prisoners-dilemma", "round-number", "coop", implementation, rounds=8)
    assert moves(run) == expected


def test_generators_earn_the_games_own_payoffs():
    situation = play("prisoners-dilemma-i", "coop", "coop", rounds=4).episode.situation()
    assert (situation.earned["coop"], situation.used["coop"]) == (4 * 60, 4)


@pytest.mark.parametrize("seat", [0, 1])
class TestAlegaatr:
    def test_it_cooperates_with_itself_for_most_of_the_game(self, seat):
        run = play("prisoners-dilemma-i", "alegaatr", "alegaatr", 1, seat)
        assert payoffs(run).count(60) > 10

    def test_it_exploits_a_pushover(self, seat):
        assert fmean(payoffs(play("prisoners-dilemma-i", "alegaatr", "coop", 1, seat))) == 80
        assert fmean(payoffs(play("prisoners-dilemma", "alegaatr", "coop", 2, seat))) > 4

    def test_it_resists_a_defector(self, seat):
        assert moves(play("prisoners-dilemma-i", "alegaatr", "cfr", 1, seat)).count("d") > 12
        assert moves(play("prisoners-dilemma", "alegaatr", "cfr", 2, seat)).count("d") > 40

    def test_it_changes_course_soon_after_its_partner(self, seat):
        run = play("prisoners-dilemma-i", "alegaatr", "switch", 1, seat)
        assert payoffs(run)[14:] == [60] * 6

    def test_implementation_two_opens_with_coop_and_changes_every_second_round(self, seat):
        chosen = [
            d.generator for d in play("prisoners-dilemma", "alegaatr", "eee", 2, seat).decisions
        ]
        assert chosen[0] == "coop"
        assert chosen[::2] == chosen[1::2]
        assert len(set(chosen)) > 1
