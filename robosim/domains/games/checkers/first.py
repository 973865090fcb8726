"""Implementation I's checkers (appendix A.1.2). A name starts with the generator's own."""

from collections.abc import Callable, Sequence
from functools import cache

from robosim.core.checkers import Checker
from robosim.domains.games.game import Stage
from robosim.domains.games.generators import ATTACK, Round
from robosim.domains.games.knowledge import Knowledge, went_along
from robosim.domains.games.solving import Policy

Evidence = tuple[bool, float] | None
"""Whether the assumption held in the last round, and how far that moves the estimate."""


def _estimate(name: str, assumption: str, weigh: Callable[[Knowledge], Evidence]) -> Checker:
    def check(view: Knowledge, last: float) -> float:
        held, rate = weigh(view) or (False, 0.0)
        return last + rate * (held - last)

    return Checker(name, assumption, check, start=1.0)


def _under(generator: str, weigh: Callable[[Knowledge], Evidence]) -> Callable[..., Evidence]:
    return lambda view: weigh(view) if view.generator == generator else None


def _payoffs(view: Knowledge, generator: str) -> tuple[Sequence[float], Sequence[float]]:
    """Of the last round, and of that generator's plan for it; each with the player's own first."""
    assert view.last is not None
    planned = view.seat.strategies[generator].plan(view.last.number).value
    order = -1 if view.seat.index else 1
    return view.last.payoffs[::order], planned[::order]


def _responds(view: Knowledge) -> Evidence:
    seat, last, other = view.seat, view.last, 1 - view.seat.index
    assert last is not None
    policy = seat.strategies[ATTACK if view.punished else view.generator].plan(last.number)
    best = seat.game.normalise(other, _best_reply(policy, other, seat.game.start, last))
    return view.recent[-1][1] >= best - seat.game.slack, 0.2


def _harms(view: Knowledge) -> Evidence:
    return view.recent[-1][0] < view.seat.purported("maxmin") - view.seat.game.slack, 0.2


def _wants(view: Knowledge) -> Evidence:
    (_, partners), (_, fair) = _payoffs(view, "coop")
    if went_along(view, "coop"):
        return True, 0.8 if partners < fair else 0.1
    return False, 0.2


def _spares_coop(view: Knowledge) -> Evidence:
    (_, partners), (_, fair) = _payoffs(view, "coop")
    return (True, 0.2) if partners <= fair else (False, 0.3)


def _spares_bullied(view: Knowledge) -> Evidence:
    (own, _), (promised, _) = _payoffs(view, "bullied")
    return (True, 0.2) if own >= promised else (False, 0.3)


def _insists(view: Knowledge) -> Evidence:
    return view.total / view.played <= view.seat.purported("bullied") + view.seat.game.slack, 0.2


def _willing(view: Knowledge) -> Evidence:
    return (True, 0.3) if went_along(view, "bully") else (False, 0.7)


def _mirrors(generator: str, assumption: str) -> Checker:
    weigh = _under(generator, lambda view: (went_along(view, generator), 0.3))
    return _estimate(f"{generator}.mirrors", assumption, weigh)


def _gives_in(generator: str, assumption: str) -> Checker:
    def weigh(view: Knowledge) -> Evidence:
        return (went_along(view, generator), 0.5) if view.punisher == generator else None

    return _estimate(f"{generator}.responds", assumption, weigh)


def _progress(generator: str) -> Checker:
    def check(view: Knowledge) -> float:
        if generator not in view.records:
            return 0.5
        (earned, used), purported = view.records[generator], view.seat.purported(generator)
        excess = earned / used - purported
        room = 1 - purported if excess > 0 else purported
        if abs(excess) <= view.seat.game.slack:
            return 0.5
        return min(1.0, max(0.0, 0.5 + 0.5 * excess / room))

    return Checker(f"{generator}.progress", f"{generator} earns what it purports to", check)


CHECKERS = (
    _estimate("cfr.responds", "The partner plays best responses", _responds),
    _estimate(
        "cfr.responds-to-it", "The partner plays best responses to CFR", _under("cfr", _responds)
    ),
    _estimate("maxmin.harms", "The partner holds the agent below its maximin value", _harms),
    _estimate("coop.wants", "The partner wants to cooperate", _wants),
    _mirrors("coop", "The partner cooperates with Coop"),
    _estimate("coop.spares", "The partner does not exploit Coop", _under("coop", _spares_coop)),
    _mirrors("coop-punish", "The partner cooperates with Coop-Punish"),
    _gives_in("coop-punish", "Punishment makes the partner cooperate"),
    _estimate("bullied.insists", "The partner insists on the bully's payoff", _insists),
    _estimate(
        "bullied.spares",
        "The partner does not harm an agent that conforms",
        _under("bullied", _spares_bullied),
    ),
    _estimate("bully-punish.willing", "The partner is willing to be bullied", _willing),
    _mirrors("bully-punish", "The partner gives way to Bully-Punish"),
    _gives_in("bully-punish", "Punishment makes the partner give way"),
    *map(_progress, ("coop", "coop-punish", "bully-punish", "bullied", "maxmin", "cfr")),
)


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
