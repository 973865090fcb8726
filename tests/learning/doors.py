"""A user's domain with no checkers: a sign says which of two doors pays."""

import robosim


class Corridor(robosim.BaseScenario):
    length: int = 10


class Doors(robosim.Environment):
    def __init__(self, scenario, catalog):
        super().__init__(scenario, catalog)
        self.limit = scenario.length
        self.luck = robosim.stream(scenario.seed, "signs")
        self.sign, self.draught = self.luck.random(2).tolist()

    def view(self, seat):
        # In units that differ a millionfold, as users' numbers do.
        return {"sign": self.sign / 1000, "draught": 1000 * self.draught}

    def step(self, generators):
        paying = "left" if self.sign < 0.5 else "right"
        self.sign, self.draught = self.luck.random(2).tolist()
        return [float(generators[0] == paying)]


GENERATORS = [
    robosim.Generator(side, f"Opens the door on the {side}") for side in ("left", "right")
]
DOMAIN = robosim.Domain(
    "doors", "A sign says which door pays.", Corridor, Doors, robosim.Catalog(GENERATORS)
)
