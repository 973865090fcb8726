import numpy as np
import pytest

import robosim
from robosim.core.simulator import Simulator
from robosim.domains import BUILT_IN, find_domain
from robosim.recording.exports import story_figure
from robosim.recording.recorder import Recorder
from robosim.recording.track_record import track_record

CASES = [*((name, "alegaatr") for name in BUILT_IN), ("table", "alegaatr-knn")]


def recorded(name, selector="alegaatr", decisions=10**6, **options):
    domain = find_domain(name)
    recorder = Recorder(
        Simulator(domain), robosim.load_scenario(domain=domain, **options), selector
    )
    recorder.advance_to(decisions * recorder.story.clock.decision_ticks)
    return recorder


@pytest.mark.parametrize(("name", "selector"), CASES)
def test_the_samples_shown_add_up_to_the_prediction(name, selector):
    recorder = recorded(name, selector, 3)
    _, real, situation = recorder.occasions[max(recorder.occasions)]
    for generator, value in real.forecast(situation).values.items():
        working = real.working(situation, generator)
        groups = working.heaviest(10**6)
        assert sum(each.share * each.correction for each in groups) == pytest.approx(
            working.correction
        )
        assert working.outcome(working.correction) == pytest.approx(value)


def test_a_round_is_checked_against_its_payoff():
    recorder = recorded("games", decisions=9)
    earned = [sum(each.situation.earned.values()) for each in recorder.run.decisions]
    outcomes = track_record(recorder.story, recorder.story.end)
    assert [(each.tick, each.actual) for each in outcomes] == [
        (tick, earned[tick + 1] - earned[tick]) for tick in (0, 2, 4, 6)
    ]


def test_steps_to_capture_are_known_only_at_the_end():
    story = recorded("pursuit").story
    assert story.completed and not track_record(story, story.end - 1)
    outcomes = track_record(story, story.end)
    assert [each.actual for each in outcomes] == [story.end - turn.tick for turn in story.turns]


def test_a_figure_is_faint_where_a_generator_is_set_aside_and_marks_changes():
    story = recorded("table", scenario="change-of-heart").story
    axes = story_figure(story).axes[0]
    assert story.changes and [e.get_text() for e in axes.texts] == [e.text for e in story.changes]
    strong = {line.get_label(): line.get_ydata() for line in axes.lines}
    hidden = 0
    for turn in story.turns[:-1]:
        second = turn.tick // story.clock.ticks + 1
        for each in story.repertoire.generators:
            assert np.isnan(strong[each.label][second]) == (each.name in turn.choice.set_aside)
        hidden += len(turn.choice.set_aside)
    assert hidden
