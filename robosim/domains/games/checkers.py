"""The checkers of Implementation I (appendix A.1.2) and Implementation II (A.2.2)."""

import math
from collections import Counter, deque
from functools import cache, lru_cache

from robosim.domains.games.game import Stage
from robosim.domains.games.generators import ATTACK, Round
from robosim.domains.games.player import Seat, simulate
from robosim.domains.games.solving import SLACK, Policy

BANDWIDTH = 0.1
"""Of the kernel density estimate, as a share of the range of payoffs."""
WINDOW = 5


class CarefulCheckers:
    """Implementation I. A checker's name starts with the generator that it belongs to."""

    ASSUMPTIONS = (
        ("cfr.responds", "The partner plays best responses"),
        ("cfr.responds-to-it", "The partner plays best responses to CFR"),
        ("maxmin.harms", "The partner holds the agent below its maximin value"),
        ("coop.wants", "The partner wants to cooperate"),
        ("coop.mirrors", "The partner cooperates with Coop"),
        ("coop.spares", "The partner does not exploit Coop"),
        ("coop-punish.mirrors", "The partner cooperates with Coop-Punish"),
        ("coop-punish.responds", "Punishment makes the partner cooperate"),
        ("bullied.insists", "The partner insists on the bully's payoff"),
        ("bullied.spares", "The partner does not harm an agent that conforms"),
        ("bully-punish.willing", "The partner is willing to be bullied"),
        ("bully-punish.mirrors", "The partner gives way to Bully-Punish"),
        ("bully-punish.responds", "Punishment makes the partner give way"),
        *(
            (f"{name}.progress", f"{name} earns what it purports to")
            for name in ("coop", "coop-punish", "bully-punish", "bullied", "maxmin", "cfr")
        ),
    )

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self.values = {name: 0.5 if "progress" in name else 1.0 for name, _ in self.ASSUMPTIONS}
        self._shares: dict[str, list[float]] = {name: [] for name in seat.names}
        self._total = 0.0
        self._punisher: str | None = None

    def note(self, played: Round, generator: str, punished: bool) -> None:
        seat, move = self._seat, self._move
        own, other = seat.index, 1 - seat.index
        payoff, partners = played.payoffs[own], played.payoffs[other]
        fair, bullying, bullied = (
            seat.strategies[name].plan(played.number) for name in ("coop", "bully", "bullied")
        )
        cooperated, gave_way = played.followed(other, fair), played.followed(other, bullying)
        policy = seat.strategies[ATTACK if punished else generator].plan(played.number)
        responded = partners >= _best_reply(policy, other, seat.game.start, played) - SLACK
        self._total += seat.share(played)

        move("cfr.responds", responded, 0.2)
        move("maxmin.harms", seat.share(played) < seat.purported("maxmin") - SLACK, 0.2)
        nice = cooperated and partners < fair.value[other]
        move("coop.wants", cooperated, 0.8 if nice else 0.1 if cooperated else 0.2)
        mean = self._total / (played.number + 1)
        move("bullied.insists", mean <= seat.purported("bullied") + SLACK, 0.2)
        move("bully-punish.willing", gave_way, 0.3 if gave_way else 0.7)
        conformed = {"coop-punish": cooperated, "bully-punish": gave_way}
        if self._punisher:
            move(f"{self._punisher}.responds", conformed[self._punisher], 0.5)
        self._punisher = generator if punished else None
        match generator:
            case "cfr":
                move("cfr.responds-to-it", responded, 0.2)
            case "coop":
                spared = partners <= fair.value[other]
                move("coop.mirrors", cooperated, 0.3)
                move("coop.spares", spared, 0.2 if spared else 0.3)
            case "bullied":
                spared = payoff >= bullied.value[own]
                move("bullied.spares", spared, 0.2 if spared else 0.3)
            case "coop-punish" | "bully-punish":
                move(f"{generator}.mirrors", conformed[generator], 0.3)
        if generator in self._shares:
            self._note_progress(generator, seat.share(played))

    def _move(self, checker: str, held: bool, rate: float) -> None:
        self.values[checker] += rate * (held - self.values[checker])

    def _note_progress(self, generator: str, share: float) -> None:
        shares, purported = self._shares[generator], self._seat.purported(generator)
        shares.append(share)
        excess = sum(shares) / len(shares) - purported
        room = 1 - purported if excess > 0 else purported
        progress = 0.5 + 0.5 * excess / room if abs(excess) > SLACK else 0.5
        self.values[f"{generator}.progress"] = min(1.0, max(0.0, progress))


def _best_reply(policy: Policy, seat: int, start: Stage, played: Round) -> float:
    """The most that `seat` could have earned: against the other's move, or its plan over turns."""
    if len(played.moves) > 1:
        return _best_line(policy, seat, start)
    other = played.moves[0][1][1 - seat]
    endings = start.after[other] if seat else [row[other] for row in start.after]
    return max(end[seat] for end in endings if isinstance(end, tuple))


@cache
def _best_line(policy: Policy, seat: int, stage: Stage | tuple[float, float]) -> float:
    if not isinstance(stage, Stage):
        return stage[seat]
    mix = policy.mixes[stage][1 - seat]
    return max(
        sum(p * _best_line(policy, seat, after) for p, after in zip(mix, line, strict=True) if p)
        for line in (zip(*stage.after, strict=True) if seat else stage.after)
    )


class QuickCheckers:
    """Implementation II: how likely the last payoff was, had the partner played this or that."""

    ASSUMPTIONS = (
        ("efficient", "The partner cooperates"),
        ("vengeful", "The partner attacks"),
        ("bully", "The partner bullies"),
        ("pushover", "The partner can be bullied"),
        ("understands", "The partner gives the reply that the agent's generator calls for"),
        ("fair", "The agent earns more than the partner (0.5 is even)"),
    )

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self.values = {name: 0.5 for name, _ in self.ASSUMPTIONS}
        self._own, self._partners = deque[float](maxlen=WINDOW), deque[float](maxlen=WINDOW)

    def note(self, played: Round, generator: str, punished: bool) -> None:
        seat, values = self._seat, self.values
        self._own.append(seat.share(played))
        self._partners.append(seat.opposite.share(played))
        both = sum(self._own) + sum(self._partners)
        fair = sum(self._own) / both if both else 0.5
        rate = 2 / (WINDOW + 1) if played.number else 1.0
        readings = (*_likelihoods(seat, generator, self._own[-1]), fair)
        for name, reading in zip(values, readings, strict=True):
            values[name] += rate * (reading - values[name])


@lru_cache(maxsize=50_000)
def _likelihoods(seat: Seat, generator: str, share: float) -> tuple[float, ...]:
    efficient, vengeful, bully, pushover = (
        _likelihood(share, Counter(simulate(seat, generator, partner)))
        for partner in ("coop", ATTACK, "bully", "bullied")
    )
    called_for = {"bully-punish": pushover, "bully": vengeful, "coop-punish": efficient, "cfr": 0.0}
    return efficient, vengeful, bully, pushover, called_for.get(generator, bully)


def _likelihood(share: float, simulated: Counter[float]) -> float:
    """The kernel density at `share`, over that at the likeliest simulated payoff."""

    def density(at: float) -> float:
        return sum(n * math.exp(-(((at - x) / BANDWIDTH) ** 2) / 2) for x, n in simulated.items())

    return min(1.0, density(share) / max(map(density, simulated)))


CHECKERS: dict[int, type[CarefulCheckers | QuickCheckers]] = {1: CarefulCheckers, 2: QuickCheckers}
