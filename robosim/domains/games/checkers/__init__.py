"""The checkers of each of the paper's implementations. All generators share them."""

from robosim.aat.model import SEAT
from robosim.core.checkers import Checker
from robosim.domains.games.checkers import first, second

CONTEXT = (
    Checker("time", "Share of the game played", lambda v: v.played / v.rounds, context=True),
    Checker(SEAT, "Sits second", lambda view: view.seat.index, context=True),
)
CHECKERS = {1: (*first.CHECKERS, *CONTEXT), 2: (*second.CHECKERS, *CONTEXT)}
