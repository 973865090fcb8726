"""The community-based agent (CAB) of Skaggs et al., IJCAI 2024, in a plain form.

It picks the group that it wants, then splits its tokens among keeping, one attack and gifts.
Many agents plan at once: each array has a row for each agent, and most a column for each player.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from robosim.aat.model import Floats
from robosim.domains.junior_high.engine import ALPHA, GIVE, KEEP, STEAL, TINY, ratio
from robosim.domains.junior_high.genes import Genes
from robosim.domains.junior_high.knowledge import Knowledge
from robosim.domains.junior_high.network import Flags

ON = 0.5
"""The value from which a gene that is a switch counts as on."""
WEAKEST_FRIEND = 0.1
GRIEVANCE = 0.05
"""Both are shares of the agent's own popularity."""
TOO_STRONG = 1.3
OPENING_ROUNDS = 5


def _total(values: Floats) -> Floats:
    return np.asarray(np.add.reduce(values, axis=-1, keepdims=True))


class Plans:
    """The next move of agents with these views, of one round, and these rows of genes."""

    def __init__(self, views: Sequence[Knowledge], genes: Floats) -> None:
        self.network = network = views[0].network
        self.genes = Genes(*genes.T[:, :, None])
        self._views, self._rows = views, np.arange(len(views))
        self._seats = seats = np.array([view.seat for view in views])
        self._luck = np.array([view.luck for view in views]).swapaxes(0, 1)
        self.me = np.equal.outer(seats, np.arange(len(network.popularity)))
        self.own = network.popularity[seats, None]
        self.influence_in, self.influence_out = network.influence.T[seats], network.influence[seats]
        self.help_in, self.help_out = network.help.T[seats], network.help[seats]

        groups = [network.groups(alpha) for alpha in self.genes.alpha[:, 0].tolist()]
        self.together = np.array([each.together for each in groups])
        self.worth = np.array([each.worth for each in groups])
        self.group: Flags = self.together[self._rows, seats]
        self.target = np.where(self.genes.target >= 0.8, 0.51, self.genes.target.clip(0.05))
        self.wanted = self._best_group() if network.round else self._first_group()

        self.threat = self._threat()
        danger = np.maximum(self.threat, self._fear())
        keep = np.maximum(danger, self.genes.least_kept).clip(max=1)
        room = np.where(self.genes.safety_first >= ON, 1 - keep, 1.0)
        self.thefts = self._attack(room) if network.round else np.zeros(self.me.shape)
        self.gifts = self._give(np.maximum(1 - keep - _total(self.thefts), 0))
        self.kept = np.maximum(1 - _total(self.gifts + self.thefts), 0)
        self.shares: Floats = self.gifts - self.thefts + self.kept * self.me

    def _first_group(self) -> Flags:
        """Random players, until they hold the target share of all popularity."""
        turn, popularity = np.where(self.me, -1, self._luck[0]), self.network.popularity
        held_before = (turn[:, None, :] < turn[:, :, None]) @ popularity
        return np.asarray(held_before < self.target * popularity.sum() - TINY)

    def _best_group(self) -> Flags:
        """For each player: add or drop it, merge with its group, or move to its group."""
        network, genes, popularity = self.network, self.genes, self.network.popularity
        group, me = self.group[:, None], self.me[:, None]
        changed = group ^ np.eye(len(popularity), dtype=bool)
        options = np.hstack([changed, group | self.together, self.together])
        options = options & (popularity >= WEAKEST_FRIEND * self.own)[:, None] | me
        inside, outside = options * 1.0, 1.0 - options

        staying = self.worth * self.together
        modularity = ((inside @ self.worth) * inside + (outside @ staying) * outside).sum(axis=2)
        present, worst = _total(staying.sum(axis=1)), modularity.min(axis=1, keepdims=True)
        size, strength = inside.sum(axis=2), inside @ popularity
        above = _weigh(inside, popularity > self.own + TINY)
        centrality = (
            ratio(self.own * size, strength)
            + ratio(self.own, (inside * popularity).max(axis=2))
            + (1 - ratio(above, size - 1))
        )
        incoming = np.maximum(self.influence_in, 0)
        off_target = abs(ratio(strength, popularity.sum()) / self.target - 1)
        merits = (
            (genes.modularity, 1 - ratio(present - modularity, present - worst).clip(0, 1)),
            (genes.centrality, centrality / 3),
            (genes.strength, 1 - off_target.clip(0, 1)),
            (genes.familiarity, ratio(_weigh(inside, incoming), _total(incoming))),
            (genes.prosociality, inside @ network.reciprocity / size),
        )
        score = reduce(np.multiply, (1 - weight + weight * merit for weight, merit in merits))
        stays = (options == group).all(axis=2)
        tie_break = TINY * (stays + self._luck.swapaxes(0, 1).reshape(score.shape))
        return np.asarray(options[self._rows, (score + tie_break).argmax(axis=1)])

    def _threat(self) -> Floats:
        """From a moving average of the thefts aimed at the agent."""
        genes, rounds = self.genes, self.network.round
        robbed, fade = np.array([view.robbed for view in self._views]), 1 - genes.update
        at_first = genes.initial_defence * self._views[0].popularity[0, self._seats, None]
        recent = genes.update * _total(robbed * fade ** np.arange(rounds)[::-1])
        return 2 * genes.propensity * ratio(at_first * fade**rounds + recent, self.own)

    def _fear(self) -> Floats:
        damage = (~self.wanted @ self.network.harm * self.wanted).max(axis=1, keepdims=True)
        return 2 * self.genes.fear * ratio(damage, _total(np.maximum(self.influence_in, 0)))

    def _attack(self, room: Floats) -> Floats:
        """Of the kinds that are switched on and have a victim, the one of the highest priority."""
        genes, popularity = self.genes, self.network.popularity
        targets = (popularity > 0) & ~self.me
        stronger = self.together @ popularity > TOO_STRONG * (self.group @ popularity)[:, None]
        spared = stronger & (genes.group_aware >= ON)
        kinds = (
            (genes.revenge_priority, *self._revenge(targets)),
            (genes.defence_priority, *self._defend_friends(targets & ~spared)),
            (genes.pillage_priority, *self._pillage(targets & ~spared, room)),
        )
        thefts, highest = np.zeros(self.me.shape), np.full(room.shape, ON - TINY)
        for priority, appeal, share in kinds:
            if appeal.max() <= 0:
                continue
            victim = appeal.argmax(axis=1, keepdims=True) == np.arange(len(popularity))
            theft = np.minimum(share, room) * (victim & (appeal > 0))
            chosen = (priority > highest) & (_total(theft) > 0)
            thefts, highest = np.where(chosen, theft, thefts), np.where(chosen, priority, highest)
        return thefts

    def _revenge(self, targets: Flags) -> tuple[Floats, Floats]:
        """Each kind of attack gives each player's appeal as a victim, and the share to spend."""
        owed = (self.influence_out - self.influence_in) * targets
        owed *= self.influence_in < -GRIEVANCE * self.own
        share = self._to_repay(owed, self.own) * self.genes.revenge_multiplier
        return self._with_ties_broken(owed), np.minimum(share, self.genes.revenge_limit)

    def _defend_friends(self, targets: Flags) -> tuple[Floats, Floats]:
        network, genes = self.network, self.genes
        targets = targets & ~self.wanted & ((genes.attack_good >= ON) | network.aggressors)
        owed = self.wanted @ (network.harm.T - network.harm) * targets
        strength = (self.wanted @ network.popularity)[:, None]
        share = self._to_repay(owed, strength) * genes.defence_multiplier
        return self._with_ties_broken(owed), np.minimum(share, genes.defence_limit)

    def _to_repay(self, owed: Floats, strength: Floats) -> Floats:
        """The share that breaks a player's defence and takes `owed`, at a multiplier gene of 1."""
        defence = self.network.keeping * self.network.popularity
        return ratio(owed / (STEAL * ALPHA) + defence, strength) / 0.33

    def _with_ties_broken(self, owed: Floats) -> Floats:
        return np.asarray(owed * (owed > TINY) * (1 + TINY * self._luck[1]))

    def _pillage(self, targets: Flags, room: Floats) -> tuple[Floats, Floats]:
        network, genes = self.network, self.genes
        force = np.minimum(genes.fury, room) * self.own
        joint = force + ~self.me @ network.harm / STEAL
        if network.round < OPENING_ROUNDS:
            joint += genes.companionship * force
        loot = STEAL * np.maximum(joint - network.keeping * network.popularity, 0)
        gain = ratio(np.minimum(loot, network.popularity / ALPHA), joint)
        returned = ratio(_total(self.help_in), _total(self.help_out)).clip(max=1)
        gain -= np.maximum(KEEP, GIVE * returned)
        targets = targets & (~self.wanted | (genes.pillage_friends >= ON))
        targets &= (gain > genes.margin) & (network.round >= 10 * genes.delay)
        # The largest of these ratios falls to each target in proportion to its gain.
        return ratio(gain * targets, -np.log1p(-self._luck[1])), genes.fury

    def _give(self, budget: Floats) -> Floats:
        network, genes = self.network, self.genes
        friends, liking = self.wanted & ~self.me, self._luck[2]
        if network.round:
            usual = ALPHA * GIVE * self.own * [[view.usual_gift] for view in self._views]
            balance = self.help_out - self.help_in
            unreturned = np.maximum(balance, 0)
            trust = np.maximum(1 - ratio(unreturned, usual * 4 * genes.debt), 0)
            liking = (self.help_in + 0.01) * trust
        even, earned = (ratio(each, _total(each)) for each in (friends * 1.0, friends * liking))
        evenly, as_earned = genes.fixed * even, (1 - genes.fixed) * earned
        gifts = budget * (evenly + as_earned)
        return np.minimum(gifts, genes.gift_limit * ratio(network.popularity, self.own))


def _weigh(options: Floats, values: Floats | Flags) -> Floats:
    """For each agent's each option, the sum of that agent's values over the members."""
    return np.asarray((options @ values[:, :, None])[:, :, 0])
