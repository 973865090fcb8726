"""What the robot knows at one moment: all that checkers and selectors are given."""

from collections.abc import Mapping
from typing import NamedTuple

from robosim.domains.table.robot.sightings import Sightings
from robosim.domains.table.rules.layout import Point
from robosim.domains.table.rules.messages import Command
from robosim.domains.table.rules.survey import Survey


class Move(NamedTuple):
    """A move of the arm that is under way."""

    generator: str
    command: Command
    planned_on: Survey

    def __deepcopy__(self, memo: object) -> Move:
        return self


class Knowledge(NamedTuple):
    table: Survey
    last_gaze: Survey
    """The table when the robot's gaze was last on the centre."""
    gripper: Point
    move: Move | None
    committed: bool
    """Whether the arm holds or pushes a block, and so finishes its move whatever is chosen."""
    helped: int
    """H: the work that the person has done."""
    harmed: int
    """E: the work that the person has undone."""
    used: Mapping[str, float]
    """T: seconds under each generator."""
    achieved: Mapping[str, int]
    """What each generator has achieved in its own terms, such as blocks flipped."""
    unanswered: Mapping[str, float]
    """For each request, the seconds of asking since it last got a response."""
    goodwill: Mapping[str, float]
    """For each request, the fading memory of the person's last setback (the λ recurrence)."""
    sightings: Sightings = Sightings()
    time: float = 0.0
    """Seconds into the run, against which the sightings are read."""

    def __deepcopy__(self, memo: object) -> Knowledge:
        return self


VIEW_PARTS = {
    "the blocks have moved": ("table", "last_gaze"),
    "the arm has moved on": ("gripper", "move", "committed"),
    "the person has acted, or not answered": (
        "helped",
        "harmed",
        "unanswered",
        "goodwill",
        "sightings",
        "time",
    ),
    "the generators' records have grown": ("used", "achieved"),
}
"""For Why: what it means when those fields of `Knowledge` change."""
