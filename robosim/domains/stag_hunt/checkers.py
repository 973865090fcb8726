"""The generators' assumptions: about the partners' intent, and about who is near what."""

import math

from robosim.core.checkers import checker
from robosim.domains.stag_hunt.field import HARE, HUNTERS, STAG
from robosim.domains.stag_hunt.sight import Sight

EVIDENCE = 1.5
"""The log-odds that one step adds, if it leads towards one prey and away from the other."""
SAFE_DETOUR = 4
"""The extra steps of a way by the hare, at which the hare counts as half out of the way."""


def _stag_chances(sight: Sight) -> list[float]:
    """For each partner, from even odds. A step that suits both prey, or neither, tells nothing."""
    steps = sight.approaches
    leads = (sum(step[each, STAG] - step[each, HARE] for step in steps) for each in sight.partners)
    return [1 / (1 + math.exp(-EVIDENCE * lead / 2)) for lead in leads]


@checker("partners-hunt-stag", "Both partners are heading for the stag")
def partners_hunt_stag(sight: Sight) -> float:
    return min(_stag_chances(sight))


@checker("partner-hunts-stag", "At least one partner is heading for the stag")
def partner_hunts_stag(sight: Sight) -> float:
    return max(_stag_chances(sight))


@checker("first-to-hare", "The agent is nearer the hare than its partners are")
def first_to_hare(sight: Sight) -> float:
    own = sight.field.distance(sight.seat, HARE)
    rival = min(sight.field.distance(each, HARE) for each in sight.partners)
    return rival / (own + rival)


@checker("hare-near", "The hare is near")
def hare_near(sight: Sight) -> float:
    return 1 / sight.field.distance(sight.seat, HARE)


@checker("stag-near", "The farthest hunter is near the stag")
def stag_near(sight: Sight) -> float:
    return 1 / max(sight.field.distance(each, STAG) for each in range(HUNTERS))


@checker("hare-aside", "The hare is out of everyone's way to the stag")
def hare_aside(sight: Sight) -> float:
    """A hunter who passes the hare catches it, which ends the hunt."""
    field = sight.field
    detour = field.torus.distance(field.hare, field.stag) + min(
        field.distance(each, HARE) - field.distance(each, STAG) for each in range(HUNTERS)
    )
    return detour / (detour + SAFE_DETOUR)


CHECKERS = (partners_hunt_stag, partner_hunts_stag, first_to_hare, hare_near, stag_near, hare_aside)
