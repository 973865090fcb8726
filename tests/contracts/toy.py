"""A small domain, as a user would write one: two players, each of whom walks or dashes."""

import robosim


class Race(robosim.BaseScenario):
    length: int = 8
    rival: str = "walk"
    pace: tuple[float, float] = (1, 3)


class Track(robosim.Environment):
    def __init__(self, scenario, catalog):
        super().__init__(scenario, catalog, {1: scenario.rival})
        self.limit = scenario.length
        self.luck = robosim.stream(scenario.seed, "weather")
        self.dry = 1.0

    def view(self, seat):
        return {"dry": self.dry}

    def step(self, generators):
        walk, dash = self.scenario.pace
        rewards = [dash * self.dry if each == "dash" else walk for each in generators]
        self.dry = self.luck.random()
        return rewards


@robosim.checker("dry", "The track is dry")
def dry(view):
    return view["dry"]


GENERATORS = [robosim.Generator(name, f"Always {name}", [dry]) for name in ("walk", "dash")]
DOMAIN = robosim.Domain(
    "race", "Go far in changing weather.", Race, Track, robosim.Catalog(GENERATORS)
)
