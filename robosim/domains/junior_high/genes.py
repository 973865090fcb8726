"""The genes of the community-based agent, and the eight sets of Pedersen and Crandall."""

from typing import NamedTuple

import numpy as np

from robosim.aat.model import Floats


class Genes(NamedTuple):
    """Each runs from 0 to 1, and has a value for each of the agents that plan together."""

    alpha: Floats
    debt: Floats
    target: Floats
    fixed: Floats

    modularity: Floats
    centrality: Floats
    strength: Floats
    familiarity: Floats
    prosociality: Floats

    initial_defence: Floats
    least_kept: Floats
    update: Floats
    propensity: Floats
    fear: Floats
    safety_first: Floats

    fury: Floats
    delay: Floats
    pillage_priority: Floats
    margin: Floats
    companionship: Floats
    pillage_friends: Floats

    revenge_multiplier: Floats
    revenge_limit: Floats
    revenge_priority: Floats

    defence_multiplier: Floats
    defence_limit: Floats
    defence_priority: Floats

    attack_good: Floats
    gift_limit: Floats
    group_aware: Floats


DESCRIPTIONS = {
    "raider": "Gives nothing, and robs whoever keeps too little",
    "ally": "Builds a broad group, avenges itself and defends its friends",
    "opportunist": "Builds a bare majority, guards itself first and robs when it pays",
    "pacifist": "Gives widely, keeps a third and never attacks",
    "guardian": "Builds a small group, and fights only for it",
    "turncoat": "Keeps half, and robs even friends for a large gain",
    "avenger": "Gives evenly to its group, and hits back with part of its tokens",
    "hermit": "Keeps everything, except to hit back",
}
"""The authors' sets H0 to H7, in that order."""

_PERCENTAGES = """
 1  25  0 50 | 100  0  0  0  0 | 100   0 50 50  0  0 | 100 10 90  0  0 50
    100 100 100 | 100 100  80 | 100 100   0
20  25 70 50 | 100 50 80 50 70 |  20  20 50 50  0  0 |   0 10  0  0 50  0
    100 100 100 | 100 100  90 |   0 100   0
50  10 55  0 |  80 80 80 50  0 |  20  20 50 50 50 100 | 40 20 50  0  0  0
    100 100 100 | 100  60  75 | 100  60 100
 3  23 77  5 |  12 19 75 89 63 |   7  35 86 46 39 28 |   1 15 25 22 89 23
     42  30  28 |  89  91  10 |  71  39  72
20  50 40  0 |  70  0 70 70 25 |  50  30 50 50 25  0 |   0  0  0  0  0  0
      0   0   0 | 100 100 100 |   0 100 100
54  92 72  7 |  66 13 25 21  5 |  11  50  6 35 75 75 |  97 37 79 43 23 85
     51  96   6 |  69  83   5 |   9  58  72
76 100 63 93 |  48  0 20 70 97 |  11  21 17  4 97  8 |  28 39 20 85 35 41
     38  40  96 |  68  32  40 |  24  56 100
20  25 70 50 | 100 50 80 50 70 | 100 100 50 50  0  0 |   0 10  0  0 50  0
    100 100 100 | 100 100  90 |   0 100   0
"""
GENE_TABLE = np.array(_PERCENTAGES.replace("|", "").split(), float).reshape(8, -1) / 100
GENE_SETS = dict(zip(DESCRIPTIONS, GENE_TABLE, strict=True))
