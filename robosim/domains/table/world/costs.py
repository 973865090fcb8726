"""What an episode asks of the person, and how the two share the time."""

from collections import Counter
from collections.abc import Iterable

from robosim.core.environment import Event
from robosim.domains.table.rules.clock import seconds
from robosim.domains.table.rules.frame import EventKind


class Costs:
    """A request is one spoken line. It is heeded if a useful move is under way while it stands."""

    def __init__(self) -> None:
        self._tick = self._robot_idle = self._person_idle = self._concurrent = 0
        self._arm_works = self._request_is_open = False
        self._moves: dict[str, bool] = {}
        """Whether each of the person's moves under way is useful. A user can make several."""
        self._requests = self._heeded = 0

    def arm_works(self, tick: int, works: bool) -> None:
        self._pass_time(tick)
        self._arm_works = works

    def person_begins(self, tick: int, move: str, useful: bool = False) -> None:
        self._pass_time(tick)
        self._moves[move] = useful
        self._heed(useful)

    def person_ends(self, tick: int, move: str, useful: bool = False) -> None:
        """`useful` is for a user's move, whose aim shows only at its end."""
        self._pass_time(tick)
        del self._moves[move]
        self._heed(useful)

    def robot_asks(self, asks: bool) -> None:
        self._requests += asks
        self._request_is_open = asks
        self._heed(any(self._moves.values()))

    def columns(self, tick: int, events: Iterable[Event]) -> dict[str, float]:
        robot_idle, person_idle, concurrent = self._times(tick)
        kinds = Counter(event.kind for event in events)
        return {
            "requests_made": self._requests,
            "requests_ignored": self._requests - self._heeded,
            "person_moves": kinds[EventKind.PERSON],
            "robot_idle_s": seconds(robot_idle),
            "person_idle_s": seconds(person_idle),
            "concurrent_s": seconds(concurrent),
            "failed_grips": kinds[EventKind.FAILED_GRIP],
        }

    def _heed(self, useful: bool) -> None:
        if useful and self._request_is_open:
            self._heeded, self._request_is_open = self._heeded + 1, False

    def _pass_time(self, tick: int) -> None:
        self._robot_idle, self._person_idle, self._concurrent = self._times(tick)
        self._tick = tick

    def _times(self, tick: int) -> tuple[int, int, int]:
        elapsed, arm, person = tick - self._tick, self._arm_works, bool(self._moves)
        return (
            self._robot_idle + (0 if arm else elapsed),
            self._person_idle + (0 if person else elapsed),
            self._concurrent + (elapsed if arm and person else 0),
        )
