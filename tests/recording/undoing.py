"""Holding Why to its word, in a run of its own and with none of the explainer's code."""

import copy
from collections import Counter
from dataclasses import replace

import numpy as np

import robosim
from robosim.aat.choice import Choice
from robosim.core.simulator import Simulator
from robosim.recording.explain import explain
from robosim.recording.recorder import Recorder


def check_run(domain, scenario, selector, decisions=None):
    """Undo the cause of each switch in the real selector. Gives how often each kind was named."""
    simulator, kinds = Simulator(domain), Counter()
    recorder, run = Recorder(simulator, scenario, selector), simulator.start(scenario, selector)
    selectors = []
    while not run.episode.over and len(selectors) != decisions:
        selectors.append(copy.deepcopy(run.selector))
        run.step()
    recorder.advance_to(run.episode.tick)
    story = recorder.story
    assert [e.generator for e in story.turns] == [e.generator for e in run.decisions]
    for index in story.switches()[1:]:
        cause, left = story.turns[index].cause, run.decisions[index - 1].generator
        where = f"{domain.name}, {selector}, seed {scenario.seed}, decision {index}: {cause}"
        assert cause is not None, where
        assert {each.generator for each in run.decisions[cause.since : index]} == {left}, where
        pair = [(selectors[at], run.decisions[at].situation) for at in (cause.since, index)]
        assert answer(run.episode, *pair, cause.changes) == left, where
        for spared in cause.changes:
            rest = [each for each in cause.changes if each != spared]
            assert answer(run.episode, *pair, rest) != left, where
        check_words(story, explain(story, index), cause.changes)
        kinds["+".join(sorted({each.kind for each in cause.changes}))] += 1
    return kinds


def check_words(story, said, changes):
    kinds, text = [each.kind for each in changes], str(said).lower()
    assumptions = {each.name: each.assumption for each in story.repertoire.checkers}
    if "chance" in kinds:
        assert "it is chance" in text, said
    else:
        assert "it is chance" not in text, said
    if kinds == ["clock"]:
        assert "it is the clock" in text, said
    for change in changes[:2]:
        if change.kind == "checker":
            assert assumptions[change.name].lower() in text, said
        elif change.kind in ("work", "stall", "baseline", "earnings"):
            assert story.label(change.name).lower() in text, said
        elif change.kind == "view":
            assert change.name.lower() in text, said


def answer(episode, before, now, changes):
    """None if the selector cannot make sense of the mixture of two moments."""
    (old_selector, old), (new_selector, new) = before, now
    kinds = {each.kind: each for each in changes}
    selector = copy.deepcopy(old_selector if "memory" in kinds else new_selector)
    luck = streams(old_selector if "chance" in kinds else new_selector)
    if "chance" in kinds and (seed := kinds["chance"].name):
        luck = [robosim.stream(int(seed), f"redraw {at}") for at in range(len(luck))]
    for own, other in zip(streams(selector), luck, strict=False):
        own.bit_generator.state = other.bit_generator.state
    situation = new
    for change in sorted(changes, key=lambda each: each.name):
        situation = undo(episode, situation, old, new, change)
    try:
        given = selector.choose(situation)
    except Exception:
        return None
    return given.generator if isinstance(given, Choice) else given


def undo(episode, situation, old, new, change):
    name, repertoire = change.name, episode.repertoire
    checkers = [each.name for each in repertoire.checkers]

    def put_back(field, at):
        values = list(getattr(situation, field))
        values[at] = getattr(old, field)[at]
        return replace(situation, **{field: tuple(values)})

    match change.kind:
        case "work" | "stall":
            field = "without_work" if change.kind == "work" else "stalled"
            names = (getattr(situation, field) - {name}) | (getattr(old, field) & {name})
            return replace(situation, **{field: names})
        case "checker":
            return put_back("veracity", checkers.index(name))
        case "baseline":
            return put_back("baselines", repertoire.names.index(name))
        case "earnings":
            return replace(situation, earned=old.earned, used=old.used)
        case "use":
            return replace(situation, active=old.active)
        case "clock":
            if "time" in checkers:
                situation = put_back("veracity", checkers.index("time"))
            return replace(situation, time=old.time)
        case "view":
            parts = episode.environment.view_parts
            if name:
                return replace(situation, view=mixed(situation.view, old.view, parts[name]))
            named = [field for fields in parts.values() for field in fields]
            return replace(situation, view=mixed(old.view, new.view, named), bounds=old.bounds)
    return situation


def mixed(view, other, fields):
    values = {field: getattr(other, field) for field in fields}
    if not values:
        return view
    return view._replace(**values) if isinstance(view, tuple) else replace(view, **values)


def streams(selector):
    """The selector's own random streams."""
    memo = {}
    copy.deepcopy(selector, memo)
    return [each for each in memo.get(id(memo), ()) if isinstance(each, np.random.Generator)]
