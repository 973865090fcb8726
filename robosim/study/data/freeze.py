"""Whether a study is still the one that its first participant met."""

from collections.abc import Iterator
from typing import Any

from robosim.files.schema import validate
from robosim.recording.file import read_recording
from robosim.recording.recorder import Recorder
from robosim.recording.verify import verify
from robosim.study.data.store import PILOT, Row, Store
from robosim.study.design.plan import StudyPlan
from robosim.study.design.settings import WORLD_FILES, describe_changes, frozen_settings
from robosim.study.sessions.outcomes import outcome_of, recording_path

REPLAYS_A_CONDITION = 4
"""The latest so many trials are replayed, so that seating stays quick in a large study."""


def changes_since_freeze(plan: StudyPlan, store: Store) -> str:
    """In words. Empty if there are none, or if the study is not frozen."""
    participants = store.rows("participants")
    if not (frozen := frozen_settings(participants)):
        return ""
    if changes := describe_changes(frozen, plan.settings):
        return changes
    slots = {each["participant"]: each["slot"] for each in participants if each["role"] != PILOT}
    trials = [each for each in store.rows("trials") if each["participant"] in slots]
    # A file whose digest was not stored is compared with the trials that were played on it.
    for trial in trials:
        if trial["world"] in plan.settings[WORLD_FILES].keys() - frozen[WORLD_FILES].keys():
            planned = {each.number: each for each in plan.trials(slots[trial["participant"]])}
            played = _scenario(plan, store, trial)
            names = {"name": played.name, "description": played.description}
            if planned[trial["trial"]].scenario.model_copy(update=names) != played:
                return f"{WORLD_FILES}: {trial['world']} was edited"
    if frozen["plug-ins"]:
        for difference in _replay_differences(plan, store, trials, slots):
            return f"a plug-in acts differently, as when its data or imports change: {difference}"
    return ""


def _replay_differences(
    plan: StudyPlan, store: Store, trials: list[Row], slots: dict[str, int]
) -> Iterator[str]:
    """A plug-in's digest covers its own text alone. What it reads or imports shows in its acts."""
    for condition in dict.fromkeys(each["condition"] for each in trials):
        for trial in [e for e in trials if e["condition"] == condition][-REPLAYS_A_CONDITION:]:
            cell = plan.protocol.cell(condition, slots[trial["participant"]])
            simulator = plan.simulator(cell)
            for opponent in (True, False) if trial["opponent"] else (False,):
                path = recording_path(trial["participant"], trial["trial"], opponent)
                if (store.folder / path).exists():
                    stored = read_recording(store.folder / path, lambda name: plan.domain)
                    if difference := verify(stored, simulator):
                        yield f"played again, {path} {difference.in_words(stored.story)}"
                elif opponent:
                    again = Recorder(simulator, _scenario(plan, store, trial), cell.selector)
                    outcome = outcome_of(again.finish(), plan.protocol.role)
                    if outcome != outcome | trial["opponent"]:
                        yield f"played again, {path} has another outcome"


def _scenario(plan: StudyPlan, store: Store, trial: Row) -> Any:
    return validate(plan.domain.scenario, trial["scenario"], store.folder, plan.domain.catalog)
