"""Small studies, and sessions with no window."""

import numpy as np

from robosim.study.scripted.participant import play_through
from robosim.study.sessions.admission import Arrival, admit

TEXTS = 'consent = "Do you agree?"\ninstructions = "Click."\ndebrief = "Thank you."\n'
CONDITIONS = (
    '[[conditions]]\nbystander = "unresponsive"\n[[conditions]]\nbystander = "fully-responsive"\n'
)
QUESTIONS = (
    '[[questions]]\nname = "effort"\ntext = "How hard?"\nends = ["Easy", "Hard"]\n'
    '[[questions]]\nname = "remarks"\ntext = "Anything else?"\n'
)

ROLES = {
    "operator": 'time_limit = 6\nadvice = true\n[[conditions]]\nbystander = "helpful"',
    "bystander": 'role = "bystander"\ntime_limit = 6\nside_task = true\nselector = "ask-first"',
    "blocks": 'role = "partner"\ndomain = "games"\nscenario = "block-dilemma"\nset.rounds = 2',
    "matrix": 'role = "partner"\ndomain = "games"\nscenario = "chicken"\nset.rounds = 3',
    "stag-hunt": 'role = "partner"\ndomain = "stag-hunt"\nset.step_limit = 4',
    "leading": 'role = "partner"\ndomain = "leading"\nset.rounds = 4',
    "teaching": 'role = "partner"\ndomain = "teaching"\nset.rounds = 3',
}
"""A protocol's keys for one short trial in each seat that a participant can take."""


def study_of(folder, keys, tables="", texts=TEXTS):
    folder.mkdir(exist_ok=True)
    protocol = f"version = 2\n{texts}{ROLES.get(keys, keys)}\n{tables}"
    (folder / "protocol.toml").write_text(protocol, encoding="utf-8")
    return folder


def traces_of(name, folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return [each for each in files if name.encode() in bytes(each) + each.read_bytes()]


def make_study(folder, keys="", tables=CONDITIONS + QUESTIONS, time_limit=10):
    folder.mkdir(exist_ok=True)
    protocol = f"participants = 2\nworlds = 2\ntime_limit = {time_limit}\n{keys}\n{TEXTS}{tables}"
    (folder / "protocol.toml").write_text(protocol, encoding="utf-8")
    return folder


def take_part(folder, name, seed=0, **arrival):
    """A script sits where a participant would. Gives the slot."""
    with admit(folder, Arrival(name, **arrival)) as session:
        play_through(session, np.random.default_rng(seed))
        return session.slot


def drop_out(folder, name):
    with admit(folder, Arrival(name)) as session:
        session.consent()
        return session.slot
