from hypothesis import given
from hypothesis import strategies as st

from robosim import start
from robosim.aat.inputs import HandBack, Overrule, Steer
from robosim.domains.table.catalog import CATALOG
from tests.table.tables import generators_used, random_world


def trace(run):
    decisions = [(each.tick, each.generator, each.situation.veracity) for each in run.decisions]
    return decisions, run.episode.events, run.episode.frame()


def test_an_operator_takes_over_at_once_and_hands_back():
    run = start(random_world(1))
    run.advance_to(100)
    run.send(Steer("Flip Blocks"))
    run.advance_to(400)
    run.send(HandBack())
    run.advance_to(700)
    assert [(each.tick, each.generator, each.by_operator) for each in run.decisions] == [
        (0, "request-setup", False),
        (100, "flip-blocks", True),
        (300, "flip-blocks", True),
        (600, "request-setup", False),
    ]
    assert run.decisions[2].choice.generator == "request-setup"


def test_a_click_can_wait_for_the_next_decision_and_an_overrule_lasts_for_one():
    run = start(random_world(1))
    run.advance_to(100)
    run.send(Steer("flip-blocks", at_once=False))
    run.advance_to(600)
    run.send(HandBack())
    run.step("gather-blocks")
    run.step()
    assert generators_used(run)[:3] == ["request-setup", "flip-blocks", "gather-blocks"]
    assert [each.by_operator for each in run.decisions] == [False, True, True, False]


generators = st.sampled_from(CATALOG.repertoire.names)
inputs = (
    st.builds(Steer, generators, st.booleans())
    | st.builds(Overrule, generators)
    | st.just(HandBack())
)


@given(
    st.integers(0, 99), st.lists(st.tuples(st.sampled_from([0, 7, 300, 431]), inputs), max_size=8)
)
def test_a_fork_goes_on_like_its_original(seed, script):
    world = random_world(seed, bystander="malicious", time_limit=90)
    run = start(world, "alegaatr-explore")
    for wait, sent in script:
        run.advance_to(run.episode.tick + wait)
        run.send(sent)
    fork = run.fork()
    assert trace(run.finish()) == trace(fork.finish())
