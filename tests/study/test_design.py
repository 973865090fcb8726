"""Protocols: factors, questions and words, and what is refused."""

import tomllib
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robosim.study.data.records import read_station
from robosim.study.design.plan import StudyPlan
from robosim.study.design.protocol import Protocol
from robosim.study.design.questions import Question
from robosim.study.sessions.admission import Arrival, admit
from tests.study.studies import TEXTS, study_of, take_part

BYSTANDER = 'role = "bystander"\n'
PEOPLE = "[[people]]\nwillingness = 1\ndelay = {delay}\npace = 4\ntiring = 0"


def factor(name, count, between):
    levels = [{"name": f"{name}{at}"} for at in range(count)]
    return {"name": name, "between": between, "levels": levels}


@given(st.integers(1, 4), st.integers(1, 5), st.integers(1, 2), st.integers(0, 99))
def test_a_full_block_balances_groups_positions_and_neighbours(groups, within, repeats, seed):
    factors = [factor("g", groups, between=True), factor("w", within, between=False)]
    protocol = Protocol(**tomllib.loads(TEXTS), factors=factors, repeats=repeats, seed=seed)
    positions, neighbours = Counter(), Counter()
    for slot in range(1, groups * protocol.order_count + 1):
        cells, worlds = zip(*protocol.schedule(slot), strict=True)
        assert len(set(worlds)) == len(worlds) == within * repeats
        assert {each.levels["g"] for each in cells} == {protocol.group(slot)["g"]}
        labels = [each.label for each in cells]
        positions.update(enumerate(labels))
        neighbours.update(pairwise(labels[:within]))
    assert len(positions) == groups * within * within * repeats
    assert len(neighbours) == groups * within * (within - 1)
    assert len({*positions.values()}) == 1 >= len({*neighbours.values()})


def test_a_level_sets_the_selector_advice_and_any_scenario_key(tmp_path):
    tables = (
        'set.task.blocks = 4\n[[conditions]]\nselector = "solo"\nset.perception.noise = 0.002\n'
        '[[conditions]]\nname = "few"\nadvice = true\nset = {"task.blocks" = 2}\n'
    )
    trials = {e.cell.label: e for e in StudyPlan(study_of(tmp_path, "", tables)).trials(1)}
    met = {
        label: (e.cell.selector, e.cell.advice, e.scenario.task.blocks, e.scenario.perception.noise)
        for label, e in trials.items()
    }
    assert met == {"solo": ("solo", False, 4, 0.002), "few": ("alegaatr", True, 2, 0)}


@pytest.mark.parametrize(
    "keys", ['conditions = [{bystander = "people.toml"}]', 'worlds = ["world.toml"]']
)
def test_a_population_is_found_beside_the_protocol_and_frozen_wherever_that_goes(
    robosim, tmp_path, keys
):
    study = study_of(tmp_path / "é", f"time_limit = 6\n{keys}")
    (study / "world.toml").write_text('bystander.kind = "people.toml"')
    (study / "people.toml").write_text(PEOPLE.format(delay=1))
    take_part(study, "P01")
    moved = study.rename(tmp_path / "moved")
    assert take_part(moved, "P02") == 2
    assert "verified" in robosim("replay", moved / "recordings/P01/trial-1.robosim", "--verify").out
    (moved / "people.toml").write_text(PEOPLE.format(delay=2))
    assert "data files" in robosim("study", "run", moved, "--participant", "P03").err


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('role = "partner"', "table has no seat"),
        ('role = "partner"\ndomain = "forex"', "forex has no seat"),
        ('domain = "games"', "the only role is"),
        ("side_task = true", "only for the role bystander"),
        (BYSTANDER + "advice = true", "only for the role operator"),
        (BYSTANDER + 'set.bystander.kind = "helpful"', "the participant is the bystander"),
        ("set.task.block = 3", "blocks"),
        ('conditions = [{selector = "alegator"}]', "did you mean"),
        (
            'factors = [{name = "a", levels = [{selector = "solo"}]},'
            '{name = "b", levels = [{selector = "eee"}]}]',
            "two of them set selector",
        ),
        ('questions = [{stock = "tlx"}]', "workload"),
        ('questions = [{name = "a", text = "A?", kind = "scale"}]', "ends: is missing"),
        ('questions = [{name = "a", text = "A?", options = [1, 2], expected = 3}]', "expected"),
        ('words = {"I agre" = "Ja"}', "did you mean 'I agree'"),
        ('words = {"Time: {time}" = "Zeit: {zeit}"}', "has no {zeit}"),
        ('words = {"Time: {time}" = "Zeit"}', "needs {time}"),
        ('practice = {instructions = "![A](missing.png)"}', "missing.png"),
        ('practice = {instructions = "![A](protocol.toml)"}', "not a whole PNG or JPEG"),
        ('rehearsal.effects = [{level = "busy"}]', "busy"),
    ],
)
def test_a_faulty_protocol_is_refused_before_anyone_sits_down(robosim, tmp_path, keys, cause):
    refused = robosim("study", "run", study_of(tmp_path, keys), "--participant", "P01")
    assert (refused.status, cause in refused.err) == (2, True)
    assert [each.name for each in tmp_path.iterdir()] == ["protocol.toml"]


def test_words_lists_what_the_study_shows_and_status_counts_what_is_left(robosim, tmp_path):
    study = study_of(tmp_path, "matrix", '[words]\n"i agree" = "Ja"\n"No grip" = "Kein Griff"')
    words = tomllib.loads(robosim("study", "words", study).out)["words"]
    assert (words["I agree"], words["swerve"], "No grip" in words) == ("Ja", "swerve", False)
    assert f"leaves {len(words) - 1} of {len(words)}" in robosim("study", "status", study).out


@pytest.mark.parametrize(
    ("typed", "value"),
    [("3,5", 3.5), (" −2.50", -2.5), ("٤٢", 42), ("3,500", None), ("1e9", None), ("nan", None)],
)
def test_a_typed_number_is_read_only_if_it_is_clear(typed, value):
    assert Question(name="n", text="N?", kind="number").read_number(typed) == value


def test_a_subscale_reverses_its_items_and_a_failed_check_excludes(tmp_path):
    scale = 'when = "before", text = "?", ends = ["No", "Yes"]'
    tables = (
        f'max_failed_checks = 0\nquestions = [{{name = "a", subscale = "s", {scale}}},'
        f'{{name = "b", subscale = "S", reverse = true, {scale}}},'
        f'{{name = "check", expected = 2, {scale}}}]'
    )
    study = study_of(tmp_path, "matrix", tables)
    for name, check in (("reads", "2"), ("skims", "3"), ("skips", "")):
        with admit(study, Arrival(name)) as session:
            session.consent()
            for question, answer in (("a", "7"), ("b", "3"), ("check", check)):
                session.answer(question, answer)
            session.finish_questions()
        take_part(study, name, resume=True)
    records = read_station(study)
    assert [each["score"] for each in records.scores] == [6] * 3
    failed = "attention checks failed: 1"
    assert [records.absence(each) for each in records.participants] == ["", failed, failed]
