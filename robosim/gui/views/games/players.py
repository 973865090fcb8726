"""The two players, as both boards show them."""

from typing import NamedTuple

from robosim.gui.views.base import Moment
from robosim.gui.widgets import theme
from robosim.gui.widgets.words import tr


class Player(NamedTuple):
    name: str
    colour: str
    mean: float
    """Its payoff a round so far."""
    is_agent: bool


def players(moment: Moment) -> list[Player]:
    """By seat."""
    frame, look = moment.frame, theme.current()
    partner = tr("You") if moment.seated or frame["user_played"] else moment.scenario.partner
    pair = [
        Player(moment.agent, look.accent, frame["payoff"], True),
        Player(partner, look.partner, frame["partner_payoff"], False),
    ]
    return pair[::-1] if frame["seat"] else pair
