"""Imperfect perception: the sensor's looks and the arm's touch, passed through the tracker."""

from robosim.aat.seeds import stream
from robosim.domains.table.robot.perception.tracker import Tracker
from robosim.domains.table.rules.frame import BlockFrame
from robosim.domains.table.rules.messages import Percept, SensorErrors, Touch
from robosim.domains.table.rules.survey import Survey
from robosim.domains.table.world.sensor import Sensor
from robosim.domains.table.world.world import World


class Senses:
    """The robot looks each second and after each move, never because something has happened."""

    def __init__(self, world: World, errors: SensorErrors, seed: int) -> None:
        self._arm = world.arm
        self._sensor = Sensor(world.tabletop, errors, stream(seed, "perception"))
        self._tracker = Tracker(world.tabletop.task, errors)
        self._percepts: list[Percept] = []
        for _ in range(self._tracker.first_looks):
            self._tracker.see(self._sensor.look(0))

    @property
    def table(self) -> Survey:
        return self._tracker.table

    def look(self, tick: int) -> bool:
        """True if the belief has changed."""
        self._percepts += self._tracker.see(self._sensor.look(tick))
        return bool(self._percepts)

    def percepts(self, tick: int) -> list[Percept]:
        """Those that the robot has yet to take in. It clears the list when it has."""
        for what, command in self._arm.felt:
            if isinstance(what, Touch):
                self._percepts += self._tracker.feel(what, command)
            else:
                self._percepts += self._tracker.end_move(what, command, self._sensor.look(tick))
        self._arm.felt.clear()
        return self._percepts

    def belief(self) -> tuple[BlockFrame, ...]:
        """The blocks that it takes to be lying on the table."""
        return tuple(
            BlockFrame(each.name or "", *each.pose, each.flipped, None, each.placed, each.anomalies)
            for each in self.table.resting
        )
