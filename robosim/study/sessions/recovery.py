"""Tidying what a crash left."""

from robosim.aat.inputs import Steer
from robosim.core.episode import UserMove
from robosim.domains import find_domain
from robosim.domains.table.interventions import Reach
from robosim.errors import InputError
from robosim.files.schema import validate
from robosim.recording.history import Sent
from robosim.recording.recorder import Recorder
from robosim.study.data.store import CRASHED, RUNNING, Row, Store
from robosim.study.design.plan import Plugins, load_simulator, model_of
from robosim.study.design.protocol import AT_ONCE, BYSTANDER, Protocol
from robosim.study.design.settings import physics_of, protocol_of
from robosim.study.sessions.outcomes import recording_path, save, trial_outcome
from robosim.study.sessions.trial import replaces_selector


def recover(store: Store, plugins: Plugins) -> None:
    """Flag the trials that were left running, and rebuild lost recordings from their inputs.

    The caller has sole use of the folder.
    """
    if store.rows("trials", state=RUNNING):
        store.change("trials", {"state": RUNNING}, state=CRASHED)
    for trial in store.rows("trials"):
        if not (store.folder / recording_path(trial["participant"], trial["trial"])).exists():
            _rebuild(store, trial, plugins)


def _rebuild(store: Store, trial: Row, plugins: Plugins) -> None:
    """With other plug-ins or another model it would show a trial that never was, so it waits."""
    key = {"participant": trial["participant"], "trial": trial["trial"]}
    participant = store.rows("participants", participant=trial["participant"])[0]
    settings = participant["settings"]
    protocol = protocol_of(settings)
    cell = protocol.cell(trial["condition"], store.slot_followed(participant))
    try:
        domain = find_domain(protocol.domain, plugins)
        scenario = validate(domain.scenario, trial["scenario"], store.folder, domain.catalog)
        playing = cell.advice or not replaces_selector(protocol.role, domain, scenario)
        selector = cell.selector if playing else None
        simulator = load_simulator(store.folder, domain, selector and cell.model, scenario)
        model = selector and model_of(simulator, selector, scenario)
    except InputError:
        return
    same_model = not model or getattr(model, "digest", "") in (settings["model"] or "")
    if not same_model or settings != settings | physics_of(domain):
        return
    inputs = _inputs(store, key, protocol)
    if cell.advice:
        inputs.insert(0, Sent(0, Steer(None)))
    rebuilt = Recorder(simulator, scenario, selector).replay(inputs, trial["tick"])
    if trial["outcome"] is None:
        store.change("trials", key, outcome=trial_outcome(rebuilt, protocol.role, cell, store, key))
    save(rebuilt, store, key)


def _inputs(store: Store, key: Row, protocol: Protocol) -> list[Sent]:
    at_once, move = protocol.clicks == AT_ONCE, Reach if protocol.role == BYSTANDER else UserMove
    return [
        *(Sent(e["tick"], Steer(e["generator"], at_once)) for e in store.rows("clicks", **key)),
        *(Sent(each["tick"], move(**each["input"])) for each in store.rows("moves", **key)),
    ]
