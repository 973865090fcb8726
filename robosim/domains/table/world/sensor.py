"""An imperfect camera."""

from collections.abc import Sequence
from operator import attrgetter, itemgetter

import numpy as np

from robosim.domains.table.rules.layout import Pose
from robosim.domains.table.rules.messages import Detection, SensorErrors
from robosim.domains.table.rules.survey import Survey
from robosim.domains.table.world.tabletop import Tabletop

Lying = Sequence[tuple[Pose, str | None]]


class Sensor:
    """It sees the blocks that lie on the table, and none that is held or on the floor."""

    def __init__(self, tabletop: Tabletop, errors: SensorErrors, rng: np.random.Generator) -> None:
        self._tabletop, self._errors, self._rng = tabletop, errors, rng
        self._names = tuple(tabletop.task.targets)
        self._still: tuple[Survey | None, Lying] = None, ()
        """What lay there at the last look, which holds for as long as the table is unchanged."""

    def look(self, tick: int) -> list[Detection]:
        """From left to right, so that the order gives no identity away."""
        tabletop, errors = self._tabletop, self._errors
        if tabletop.slide is not None or tabletop.survey is not self._still[0]:
            self._still = None if tabletop.slide else tabletop.survey, self._lying(tick)
        lying = self._still[1]
        offsets = self._rng.normal(0, errors.noise, (len(lying), 2)).tolist()
        chances = self._rng.random((len(lying), 2)).tolist()
        seen = []
        for ((x, y, angle), name), (dx, dy), (miss, mistake) in zip(
            lying, offsets, chances, strict=True
        ):
            if miss >= errors.misses:
                if name is not None and mistake < errors.mistakes:
                    name = self._another(name, mistake / errors.mistakes)
                seen.append(Detection(name, Pose(x + dx, y + dy, angle)))
        return sorted(seen, key=attrgetter("pose"))

    def _lying(self, tick: int) -> Lying:
        """In order of place, so that no draw depends on what a face-down block is."""
        tabletop, slide = self._tabletop, self._tabletop.slide
        sliding = {} if slide is None else slide.result
        lying = [
            (block.pose, None if block.flipped else block.name)
            for block in tabletop.survey.resting
            if block.name not in sliding
        ]
        for name, block in sliding.items():
            if slide and tabletop.task.on_table(*(pose := slide.pose(name, tick))[:2]):
                lying.append((pose, None if block.flipped else name))
        return sorted(lying, key=itemgetter(0))

    def _another(self, name: str, share: float) -> str:
        others = [each for each in self._names if each != name] or [name]
        return others[int(share * len(others))]
