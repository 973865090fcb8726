"""The windows of the user study. Importing this does not import Qt."""

import sys

from robosim.gui.startup import application, run_until_closed
lazy from robosim.gui.participant.window import ParticipantWindow
lazy from robosim.study.sessions.session import Session


def seat(session: Session) -> None:
    """Show the participant's window until it is closed. A fault that stopped it is raised then."""
    app = application()
    window = ParticipantWindow(session)
    usual, sys.excepthook = sys.excepthook, lambda _kind, error, _trace: window.halt(error)
    window.showMaximized()
    try:
        run_until_closed(app)
    finally:
        sys.excepthook = usual
    if window.fault is not None:
        raise window.fault
