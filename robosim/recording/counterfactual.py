"""Finding the cause of a switch, by asking copies of the selector with changes undone."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from robosim.aat.choice import Choice, Selector
from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire
from robosim.aat.seeds import stream
from robosim.aat.selectors.alegaatr import OPENING
from robosim.recording.cause import REDRAWS, Cause, Change, Kind

TIME = "time"
"""The name of the context that is undone with the clock."""
Changes = tuple[Change, ...]
Luck = Sequence[Mapping[str, Any]]
"""The state of each of a selector's random streams."""


class Occasion(NamedTuple):
    """A decision that can be put again: a copy of the selector from just before it."""

    turn: int
    selector: Selector
    situation: Situation

    def ask(self, situation: Situation, luck: Luck = ()) -> Choice | None:
        """None if the selector fails, as it may in a situation that never arose."""
        with suppress(Exception):
            selector, streams = _copy_with_streams(self.selector)
            for each, state in zip(streams, luck, strict=False):
                each.bit_generator.state = state
            answer = selector.choose(situation)
            return answer if isinstance(answer, Choice) else Choice(answer)
        return None

    def luck(self) -> Luck:
        return [each.bit_generator.state for each in _copy_with_streams(self.selector)[1]]


def snapshot(selector: Selector | None) -> Selector | None:
    """None for a selector that cannot be copied. It plays all the same, with no causes."""
    with suppress(Exception):
        return copy.deepcopy(selector)
    return None


def _copy_with_streams(selector: Selector) -> tuple[Selector, list[np.random.Generator]]:
    copied: dict[int, Any] = {}
    twin = copy.deepcopy(selector, copied)
    return twin, [each for each in copied.values() if isinstance(each, np.random.Generator)]


@cache
def _redraw(seed: int, streams: int) -> Luck:
    return [stream(seed, f"redraw {at}").bit_generator.state for at in range(streams)]


class Switch:
    """Two decisions of one selector. At the second it left the generator `now.situation.active`."""

    def __init__(
        self,
        before: Occasion,
        now: Occasion,
        repertoire: Repertoire,
        view_parts: Mapping[str, Sequence[str]],
    ) -> None:
        self._before, self._now, self._repertoire = before, now, repertoire
        self._view_parts = view_parts
        self._left = now.situation.active
        self._luck, self._earlier_luck = now.luck(), before.luck()
        self._answers: dict[frozenset[Change], Choice | None] = {}

    def cause(self, chosen: str) -> Cause | None:
        """None if a copy of the selector does not repeat its answers."""
        if (again := self._answer(())) is None or again.generator != chosen:
            return None
        self._chosen = chosen
        redraws = [(Change(Kind.CHANCE, str(seed)),) for seed in range(REDRAWS) if self._luck]
        lucky = list(filter(self._keeps, redraws))
        if (found := self._fewest_groups(lucky)) is None:
            return None
        for at, group in enumerate(found):
            found[at] = self._narrowed(group, _joined(found[:at] + found[at + 1 :]))
        changes = tuple(_pruned(_joined(found), self._keeps))
        otherwise = self._answer(changes)
        assert otherwise is not None
        return Cause(self._before.turn, changes, otherwise, len(lucky))

    def _fewest_groups(self, lucky: Sequence[Changes]) -> list[Changes] | None:
        """The selector's memory says least, so it is blamed only where nothing else will do."""
        groups, memory = self._groups(), (Change(Kind.MEMORY),)
        alone = list(groups)
        if 4 * len(lucky) >= REDRAWS:
            alone.insert(0 if 2 * len(lucky) >= REDRAWS else len(alone), lucky[0])
        if (forgetful := self._answer(memory)) and forgetful.reason == OPENING:
            alone.insert(0, memory)
        together: list[list[Changes]] = [groups, [memory], [*groups, memory]]
        for tried in [[each] for each in alone] + together:
            if self._keeps(_joined(tried)):
                return _pruned(tried, lambda rest: self._keeps(_joined(rest)))
        return None

    def _groups(self) -> list[Changes]:
        """What differs. Checkers are many, so they are first tried as one, and so are the Us."""
        old, new, names = self._before.situation, self._now.situation, self._repertoire.names
        guards = (
            (Kind.WORK, old.without_work, new.without_work),
            (Kind.STALL, old.stalled, new.stalled),
        )
        values = zip(self._repertoire.checkers, old.veracity, new.veracity, strict=True)
        baselines = zip(names, old.baselines or (), new.baselines or (), strict=False)
        left = str(self._left)
        groups: list[Changes] = [
            *(
                (Change(kind, name, float(name in was), float(name in now)),)
                for name in sorted(names, key=lambda name: (name != left, name != self._chosen))
                for kind, was, now in guards
                if (name in was) != (name in now)
            ),
            tuple(
                Change(Kind.CHECKER, checker.name, was, now)
                for checker, was, now in values
                if was != now and checker.name != TIME
            ),
            tuple(
                Change(Kind.BASELINE, name, was, now) for name, was, now in baselines if was != now
            ),
            (Change(Kind.EARNINGS, left, old.earned[left], new.earned[left]),),
            (Change(Kind.USE, left),) if old.active != left else (),
            *((Change(Kind.VIEW, part),) for part in (*self._view_parts, "")),
            (Change(Kind.CLOCK, "", old.time, new.time),),
            (Change(Kind.CHANCE),) if self._luck else (),
        ]
        return list(filter(None, groups))

    def _narrowed(self, group: Changes, others: Changes) -> Changes:
        """As few of the group as will do beside `others`, taken in order of their own effect."""
        ranked = sorted(group, key=lambda each: self._merit(others, each), reverse=True)
        counts = range(1, len(ranked) + 1)
        return tuple(ranked[: next(n for n in counts if self._keeps((*others, *ranked[:n])))])

    def _merit(self, others: Changes, change: Change) -> tuple[bool, float, float]:
        answer, lead = self._answer((*others, change)), 0.0
        if answer is not None and answer.forecast is not None:
            values = answer.expected
            lead = values.get(str(self._left), 0.0) - values.get(self._chosen, 0.0)
            lead *= -1 if answer.forecast.minimise else 1
        return self._keeps((*others, change)), lead, abs(change.after - change.before)

    def _keeps(self, changes: Iterable[Change]) -> bool:
        answer = self._answer(changes)
        return answer is not None and answer.generator == self._left

    def _answer(self, changes: Iterable[Change]) -> Choice | None:
        if (undone := frozenset(changes)) not in self._answers:
            luck, occasion = self._luck, self._now
            for change in undone:
                if change.kind is Kind.MEMORY:
                    occasion = self._before
                elif change.kind is Kind.CHANCE:
                    seed = change.name
                    luck = _redraw(int(seed), len(luck)) if seed else self._earlier_luck
            self._answers[undone] = occasion.ask(self._situation(undone), luck)
        return self._answers[undone]

    def _situation(self, undone: frozenset[Change]) -> Situation:
        old, new = self._before.situation, self._now.situation
        named: dict[Kind, set[str]] = {kind: set() for kind in Kind}
        for change in undone:
            named[change.kind].add(change.name)

        def source(kind: Kind, name: str | None = None) -> Situation:
            return old if (name in named[kind] if name is not None else named[kind]) else new

        veracity = (
            (source(Kind.CLOCK) if each.name == TIME else source(Kind.CHECKER, each.name)).veracity[
                at
            ]
            for at, each in enumerate(self._repertoire.checkers)
        )
        earlier = {each.name: each.before for each in undone if each.kind is Kind.BASELINE}
        baselines = new.baselines and tuple(
            map(earlier.get, self._repertoire.names, new.baselines, strict=True)
        )
        fields = {
            name: getattr(source(Kind.VIEW, part).view, name)
            for part, names in self._view_parts.items()
            for name in names
        }
        return replace(
            new,
            time=source(Kind.CLOCK).time,
            veracity=tuple(veracity),
            active=source(Kind.USE).active,
            earned=source(Kind.EARNINGS).earned,
            used=source(Kind.EARNINGS).used,
            without_work=new.without_work ^ named[Kind.WORK],
            stalled=new.stalled ^ named[Kind.STALL],
            baselines=baselines,
            view=_with_fields(source(Kind.VIEW, "").view, fields) if named[Kind.VIEW] else new.view,
            bounds=source(Kind.VIEW, "").bounds,
        )


def _with_fields(view: Any, fields: Mapping[str, Any]) -> Any:
    if not fields:
        return view
    return view._replace(**fields) if isinstance(view, tuple) else replace(view, **fields)  # type: ignore[attr-defined]


def _joined(groups: Iterable[Changes]) -> Changes:
    return tuple(each for group in groups for each in group)


def _pruned(parts: Sequence[Any], suffices: Callable[[list[Any]], bool]) -> list[Any]:
    """Without any part that can be spared. The last are the first to go."""
    kept, count = list(parts), 0
    while count != len(kept):
        count = len(kept)
        for part in kept[::-1]:
            if suffices(rest := [each for each in kept if each is not part]):
                kept = rest
    return kept
