"""What an episode costs the person and the robot, beside its time."""

from robosim.core.measures import Metric


def _count(label: str, column: str) -> Metric:
    return Metric(label, minimise=True, column=column, bounds=(0, None))


def _seconds(label: str, column: str, minimise: bool = True) -> Metric:
    return Metric(f"{label} (s)", minimise, 1, "s", column, bounds=(0, None))


COSTS = (
    _count("Requests made", "requests_made"),
    _count("Requests ignored", "requests_ignored"),
    _count("Person's moves", "person_moves"),
    _seconds("Robot idle", "robot_idle_s"),
    _seconds("Person idle", "person_idle_s"),
    _seconds("Working at once", "concurrent_s", minimise=False),
    _count("Failed grips", "failed_grips"),
)
