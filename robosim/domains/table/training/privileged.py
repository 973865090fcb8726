"""What the robot cannot see. A critic gets it, to tell luck from the effect of a choice."""

import numpy as np

from robosim.domains.table.rules.messages import Profile
from robosim.domains.table.world.arm import FACE_UP_CHANCE
from robosim.domains.table.world.bystanders import Malicious
from robosim.domains.table.world.people import PAPER_KINDS, Tiring
from robosim.domains.table.world.world import World

DROPS_FORESEEN = 24
MOST_MOVES = 10


def privileged_features(world: World, profile: Profile | None) -> dict[str, float]:
    person, move = world.bystander, world.hand.move
    profile = profile or Profile("", person.temperament.pace)
    saboteur = isinstance(person, Malicious) and profile.moves_left > 0
    return {
        **{f"acts as {kind.name}": profile.acts_as == kind.name for kind in PAPER_KINDS},
        "pace": profile.pace,
        "asking needed": profile.asking_needed,
        "chance of listening": profile.chance,
        "helping moves left": person.moves_left if isinstance(person, Tiring) else 0,
        "spoiling moves left": min(profile.moves_left, MOST_MOVES) if saboteur else 0,
        "seconds to the next spoiling": getattr(person, "patience", 0) if saboteur else 0,
        "hand moving": move is not None,
        "hand flipping": move is not None and move.flipped,
        **_wasted_drops(world),
    }


def _wasted_drops(world: World) -> dict[str, float]:
    """How many drops will land face down: for the flipped blocks, and for one and two more."""
    drops = world.arm.drops
    state = drops.bit_generator.state
    lucky = drops.random((DROPS_FORESEEN, 3))[:, 2] < FACE_UP_CHANCE
    drops.bit_generator.state = state
    turned_before = np.cumsum(lucky)[~lucky].tolist()
    flipped = sum(block.flipped for block in world.tabletop.survey.blocks)
    return {
        f"wasted drops with {more} more": sum(each < flipped + more for each in turned_before)
        for more in range(3)
    }
