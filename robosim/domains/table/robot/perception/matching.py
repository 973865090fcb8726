"""Which detection is which block, and which block has which name."""

import math
from collections.abc import Iterable, Sequence

from robosim.domains.table.robot.perception.track import Track, Whereabouts
from robosim.domains.table.rules.messages import Detection

GATE = 4.5
"""Standard deviations from a block's place, within which a detection can be of it unmoved."""
COST_OF_ANOTHER_NAME, COST_OF_ANOTHER_SIDE = 8.0, 16.0
"""In squared standard deviations."""

Match = tuple[Track, Detection]


def match(
    tracks: Iterable[Track], seen: Iterable[Detection], look_variance: float, trust_names: bool
) -> tuple[list[Match], list[Match], list[Track]]:
    """The blocks seen where they were, those seen elsewhere, and those not seen."""
    left = [track for track in tracks if track.where is not Whereabouts.GRIPPER]
    named = {track.name: track for track in left if track.name is not None}
    in_place, strays = [], []
    for each in seen:
        track = named.get(each.name or "")
        if track is not None and _surprise(track, each, look_variance) < GATE**2:
            in_place.append((track, each))
            left.remove(named.pop(each.name or ""))
        else:
            strays.append(each)
    pairs = [
        (surprise + _disagreement(track, each, trust_names), track, each)
        for each in strays
        for track in left
        if (surprise := _surprise(track, each, look_variance)) < GATE**2
    ]
    for cost, track, each in sorted(pairs, key=lambda pair: pair[0]):
        if cost < math.inf and track in left and each in strays:
            in_place.append((track, each))
            left.remove(track)
            strays.remove(each)
    # The sensor invents no blocks, so each stray is one of those that were not seen in place.
    moved = []
    for each in sorted(strays, key=lambda stray: stray.name not in named):
        track = max(left, key=lambda track: _plausibility(track, each, look_variance))
        moved.append((track, each))
        left.remove(track)
    return in_place, moved, left


def _surprise(track: Track, seen: Detection, look_variance: float) -> float:
    """The distance between them in standard deviations, squared."""
    if track.where is Whereabouts.LOST:
        return math.inf
    x, y, _ = seen.pose
    return ((x - track.x) ** 2 + (y - track.y) ** 2) / (track.variance + look_variance)


def _disagreement(track: Track, seen: Detection, trust_names: bool) -> float:
    if track.flipped != (seen.name is None):
        return COST_OF_ANOTHER_SIDE
    if track.name == seen.name:
        return 0.0
    return math.inf if trust_names else COST_OF_ANOTHER_NAME


def _plausibility(track: Track, seen: Detection, look_variance: float) -> tuple[float, ...]:
    """A block that vanished lately is likelier to have moved than one lost long ago."""
    surprise = _surprise(track, seen, look_variance)
    return (
        seen.name is not None and track.name == seen.name,
        surprise < (2 * GATE) ** 2,
        track.disturbed,
        0.5 if track.where is Whereabouts.LOST else track.unseen,
        -surprise,
    )


def assign_names(tracks: Sequence[Track], names: Iterable[str]) -> None:
    """Give each face-up block a name of its own: the strongest votes first, then by elimination."""
    free = dict.fromkeys(names)
    claims = [(votes, track, name) for track in tracks for name, votes in track.votes.items()]
    claims.sort(key=lambda claim: (claim[1].where is Whereabouts.LOST, -claim[0]))
    for track in tracks:
        track.name = None
    for _, track, name in claims:
        if track.name is None and name in free:
            track.name = name
            del free[name]
    for track in tracks:
        if track.name is None and not track.flipped and track.where is not Whereabouts.LOST:
            track.name, _ = free.popitem()
