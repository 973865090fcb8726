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


def make_study(folder, keys="", tables=CONDITIONS + QUESTIONS, time_limit=10):
    folder.mkdir(exist_ok=True)
    protocol = f"participants = 2\nworlds = 2\ntime_limit = {time_limit}\n{keys}\n{TEXTS}{tables}"
    (folder / "protocol.toml").write_text(protocol, encoding="utf-8")
    return folder


def take_part(folder, name, **arrival):
    """A script sits where a participant would. Gives the slot."""
    with admit(folder, Arrival(name, **arrival)) as session:
        play_through(session, np.random.default_rng(0))
        return session.slot


def drop_out(folder, name):
    with admit(folder, Arrival(name)) as session:
        session.consent()
        return session.slot
