"""A plug-in domain with no view, 15 generators and a seat for the user."""

import robosim
from robosim.aat.choice import Choice, Forecast


class Arms(robosim.Environment):
    limit = 12
    moves = ()

    def view(self, seat):
        return {"tick": self.tick}

    def step(self, generators):
        return [-1.0]

    def user_moves(self):
        return () if self.moves and self.moves[-1][0] == self.tick else ("left", "right & back")

    def user_move(self, move):
        self.moves = (*self.moves, (self.tick, move))

    def frame(self):
        nested = {"grid": [[0.5, None, True]] * 30, "name": "<b>bold</b>"}
        return {"moves": [move for _, move in self.moves], "nested": nested}


class Sometimes(robosim.Selector):
    name = "sometimes"

    def __init__(self, setup):
        self.names = setup.repertoire.names

    def choose(self, situation):
        values = {name: -100.0 * index for index, name in enumerate(self.names)}
        return Choice(
            self.names[0], None if situation.time % 3 != 2 else Forecast(values, "A guess")
        )


DOMAIN = robosim.Domain(
    "many-arms",
    "Every arm costs the same.",
    robosim.BaseScenario,
    Arms,
    robosim.Catalog([robosim.Generator(f"arm-{number}", "Pull it") for number in range(15)]),
    user_role="Sit in",
)
