"""The rules of the Junior High Game (Skaggs et al., IJCAI 2024)."""

import numpy as np

from robosim.aat.model import Floats

ALPHA = 0.2
"""The weight of the latest round in influence. Older rounds fade by the same share."""
BETA = 0.5
"""The weight of a player's popularity when it acted, against its popularity now."""
KEEP, GIVE, STEAL = 0.95, 1.3, 1.6
"""What a token is worth in each use."""
BEST_GROWTH = ALPHA * (GIVE - 1)
"""In a round in which everyone gives everything."""
TINY = 1e-9
"""Popularity below this is a rounding residue, and counts as zero."""


def ratio(top: Floats | float, bottom: Floats | float) -> Floats:
    """`top` over a `bottom` that is never negative; zero where both are zero."""
    positive = np.maximum(bottom, TINY)
    quotient = top / positive
    return np.asarray(quotient)


def as_shares(tokens: Floats) -> Floats:
    return ratio(tokens, np.abs(tokens).sum(axis=-1, keepdims=True))


def settle(shares: Floats, popularity: Floats) -> tuple[Floats, Floats]:
    """The popularity after the last round, and the influence of each player (row) on each.

    `shares[round, i, j]` is what i gave j: kept on the diagonal, and stolen if negative.
    `popularity[round]` is from before that round. Every round is weighed anew each time, as an
    old gift is worth more if its giver has risen since.
    """
    each = np.arange(popularity.shape[1])
    totals = popularity.sum(axis=1, keepdims=True)
    weight = BETA * popularity + (1 - BETA) * totals * ratio(popularity[-1], totals[-1])
    acts = weight[:, :, None] * shares
    kept = acts[:, each, each]
    attacks = np.maximum(-acts, 0) * (popularity[:, None, :] > 0)
    unblocked = np.maximum(1 - ratio(kept, attacks.sum(axis=1)), 0)
    loot = STEAL * attacks * unblocked[:, None, :]
    effects = GIVE * np.maximum(acts, 0) - loot
    effects[:, each, each] = KEEP * kept + loot.sum(axis=2)

    influence, inherited = np.zeros(shares.shape[1:]), popularity[0]
    for effect, losses in zip(ALPHA * effects, ALPHA * loot, strict=True):
        influence, inherited = effect + (1 - ALPHA) * influence, (1 - ALPHA) * inherited
        deficit = -(influence.sum(axis=0) + inherited)
        if deficit.max() > 0:  # Thieves hand back what they took beyond all that the victim had.
            refund = losses * ratio(deficit, losses.sum(axis=0)).clip(0, 1)
            influence += refund
            influence[each, each] = np.maximum(influence.diagonal() - refund.sum(axis=1), 0)
    after = influence.sum(axis=0) + inherited
    return np.where(after < TINY, 0.0, after), influence
