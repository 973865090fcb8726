"""How a rehearsal's scripted participants behave, and the effects that are planted in them."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from robosim.domains.table.world.fitted import Chance, Wait
from robosim.files.names import plain_name
from robosim.files.schema import Number, Schema, Whole
from robosim.study.design.values import Line

LONGEST = 600
Shift = Annotated[Number, Field(ge=-LONGEST, le=LONGEST)]


class Traits(Schema):
    willingness: Chance = 0.7
    """That an idle bystander takes up a line in which the robot asks."""
    delay: Wait = 2.0
    """The mean time from that line to the first move."""
    pace: Wait = 4.0
    """The mean time from one move to the next, if the hand is that quick."""
    tiring: Chance = 0.05
    """That the bystander gives up for the rest of the trial, after each move."""
    reaction: Wait = 1.5
    """An operator's median time from looking at the table to clicking."""
    asking: Chance = 1 / 3
    """That an operator is one who asks first. The paper's participants seldom asked."""
    mistakes: Chance = 0.1
    """That a partner moves at random."""
    rating: Number = 0.0
    """Points above the middle of each scale, as it is scored."""
    attention: Chance = 1.0
    """That an attention check is passed."""


class Effect(Schema):
    """What is added to the traits wherever a level is met."""

    level: Line
    willingness: Shift = 0.0
    delay: Shift = 0.0
    pace: Shift = 0.0
    tiring: Shift = 0.0
    reaction: Shift = 0.0
    asking: Shift = 0.0
    mistakes: Shift = 0.0
    rating: Shift = 0.0
    attention: Shift = 0.0


class Scripts(Traits):
    seed: Annotated[Whole, Field(ge=0, le=10**12)] = 0
    """Of the scripts' own luck. The worlds stay as they are."""
    spread: Annotated[Number, Field(ge=0, le=3)] = 0.3
    """The SD between participants of log times, of log odds, and of ratings."""
    effects: Annotated[tuple[Effect, ...], Field(max_length=100)] = ()

    def planted(self, levels: Iterable[str]) -> dict[str, float]:
        """The traits where these levels meet."""
        met = set(map(plain_name, levels))
        effects = [each for each in self.effects if plain_name(each.level) in met]
        return {
            trait: round(sum(getattr(each, trait) for each in (self, *effects)), 9)
            for trait in Traits.model_fields
        }
