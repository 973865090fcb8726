"""Filling a study's slots with scripted participants."""

from pathlib import Path

from robosim.aat.seeds import stream
from robosim.core.training import Progress, unreported
from robosim.errors import InputError
from robosim.lab.tables import made_folder
from robosim.study.data.outputs import clear, remove_outputs
from robosim.study.data.records import REHEARSAL
from robosim.study.data.store import SCRIPTED, STORE, open_store, sole_use
from robosim.study.design.plan import Plugins, StudyPlan
from robosim.study.scripted.participant import play_through
from robosim.study.sessions.outcomes import RECORDINGS
from robosim.study.sessions.session import Session


def rehearse(folder: Path, plugins: Plugins = None, progress: Progress = unreported) -> Path:
    """Fill every slot in the study's rehearsal folder, in place of the last rehearsal."""
    plan = StudyPlan(folder, plugins)
    protocol, apart = plan.protocol, made_folder(folder / REHEARSAL)
    if not (apart / STORE).exists() and any(apart.glob("[!.]*")):
        raise InputError(f"{apart}: holds files that are not a rehearsal's; move them")
    with sole_use(apart), open_store(apart, durable=False, upgrade=True) as store:
        if any(each["role"] != SCRIPTED for each in store.rows("participants")):
            raise InputError(f"{apart}: holds people's data, not a rehearsal; move it")
        remove_outputs(store)
        store.remove("participants")
        for each in apart.glob(f"{RECORDINGS}/{SCRIPTED}-*"):
            clear(each, RECORDINGS, within=apart)
        for slot in progress(range(1, protocol.participants + 1), protocol.participants):
            session = Session(plan, store, f"{SCRIPTED}-{slot:02}", SCRIPTED, slot)
            play_through(session, stream(protocol.seed, f"script {protocol.rehearsal.seed} {slot}"))
    return apart
