"""The words for the cause of a switch."""

from collections.abc import Iterator

from robosim.aat.selectors.alegaatr import OPENING
from robosim.aat.selectors.guards import NO_WORK, STALLED
from robosim.recording.cause import REDRAWS, Cause, Change, Kind
from robosim.recording.history import Story, Turn
from robosim.recording.words import amount, selector_name, sentence, why_set_aside

GUARDS = {Kind.WORK: (NO_WORK, "has work again"), Kind.STALL: (STALLED, "is no longer stalled")}
VAGUE = (Kind.USE, Kind.VIEW, Kind.MEMORY)
"""Where these are all the cause, the selector's own reason says more."""
LONGEST_LEAD = 90
MOST_LISTED = 3


class CauseWords:
    def __init__(self, story: Story, turn: Turn, cause: Cause) -> None:
        self._story, self._turn, self._cause = story, turn, cause
        self._earlier = story.turns[cause.since]
        assert turn.choice is not None and self._earlier.choice is not None
        self._choice, self._earlier_choice = turn.choice, self._earlier.choice
        self._left, self._chosen = cause.otherwise.generator, turn.choice.generator
        self._changes = sorted(cause.changes, key=lambda each: each.kind is not Kind.CHANCE)

    def set_aside(self) -> list[str]:
        """The generators whose being set aside is part of the cause."""
        return [each.name for each in self._changes if each.kind in GUARDS and each.after]

    def lead(self) -> str:
        if self._rule_leads():
            return sentence(f"a rule chose {self._label(self._chosen)}: {self._choice.reason}")
        changes = self._changes
        if self._left in self.set_aside():  # That alone forces a switch, whatever else helped.
            return sentence(next(self._headline(each) for each in changes if each.kind in GUARDS))
        first, *others = dict.fromkeys(map(self._headline, changes))
        if not others:
            return sentence(first)
        both = f"{first}, and {others[0]}"
        if len(others) == 1 and len(both) <= LONGEST_LEAD and ":" not in first:
            return sentence(both)
        if changes[0].kind in (Kind.CHANCE, Kind.CLOCK):
            return sentence(f"{first}, among other changes")
        ranked = all(each.kind is Kind.CHECKER for each in changes)
        return sentence(f"{'chiefly' if ranked else 'partly'} because {first}")

    def evidence(self) -> Iterator[str]:
        """The changes in full, unless the lead has said it all, and what undoing them gives."""
        changes, left, lead = self._changes, self._label(self._left), self.lead()
        clauses = list(dict.fromkeys(map(self._in_full, changes[:MOST_LISTED])))
        if (more := len(changes) - MOST_LISTED) > 0:
            clauses.append(f"{more} lesser {'change' if more == 1 else 'changes'} helped")
        if clauses := [each for each in clauses if each[1:] not in lead]:
            yield sentence("; ".join(clauses))
        kinds, lucky = {each.kind for each in changes}, self._cause.kept_by_redraws
        if kinds == {Kind.CHANCE} and lucky:
            yield f"In {lucky} of {REDRAWS} other draws, {left} would have stayed."
            return
        undone = "Without that" if len(changes) == 1 else "Without those changes"
        if kinds == {Kind.CHANCE}:
            undone = "With the same draw as last time"
        yield f"{undone}, {left} would have stayed{self._figures_otherwise()}."
        if lucky:
            yield f"Chance played a part: so it would in {lucky} of {REDRAWS} other draws."

    def _rule_leads(self) -> bool:
        choice, kinds = self._choice, {each.kind for each in self._changes}
        if not choice.reason or choice.records or kinds & {Kind.CHANCE, Kind.CLOCK}:
            return False
        return choice.forecast is None or kinds <= set(VAGUE)

    def _figures_otherwise(self) -> str:
        otherwise = self._cause.otherwise
        values, pair = otherwise.expected, (self._left, self._chosen)
        if not all(name in values and name not in otherwise.set_aside for name in pair):
            return ""
        if otherwise.reason and not otherwise.records:
            return ""
        return f" ({amount(values[self._left])} against {amount(values[self._chosen])})"

    def _headline(self, change: Change) -> str:
        if change.kind in GUARDS and change.after:
            rule = GUARDS[change.kind][0]
            why = why_set_aside(self._turn, change.name)
            return f"{self._label(change.name)} {why if why.startswith(rule) else rule}"
        if change.kind in GUARDS:
            return f"{self._label(change.name)} {GUARDS[change.kind][1]}"
        if change.kind is Kind.CHECKER:
            checker = next(c for c in self._story.repertoire.checkers if c.name == change.name)
            verbs = ("has fallen", "has risen") if checker.context else _truer(change)
            return f"“{checker.assumption}” {verbs[change.after > change.before]}"
        if change.kind is Kind.BASELINE:
            moved = "risen" if change.after > change.before else "fallen"
            return f"the baseline U of {self._label(change.name)} has {moved}"
        return self._headline_without_name(change)

    def _headline_without_name(self, change: Change) -> str:
        left, judged = self._label(self._left), self._judged_anew()
        match change.kind:
            case Kind.EARNINGS if self._left in self._choice.records:
                return f"the record of {left} has worsened"
            case Kind.EARNINGS:
                return f"the latest results of {left} tipped the choice"
            case Kind.USE:
                return judged or f"{left} has had its turn"
            case Kind.VIEW:
                return change.name or "what the agent sees has changed"
            case Kind.CLOCK:
                return "it is the clock: time has passed"
            case Kind.CHANCE:
                return f"it is chance: {f'by a draw, {judged}' if judged else 'a draw decided'}"
            case _ if self._earlier_choice.reason == OPENING:
                return "it is the clock: the opening is over"
            case _:
                name = selector_name(self._story)
                return judged or f"it is {name}’s own count and memory of earlier decisions"

    def _judged_anew(self) -> str:
        """Under eq. 5: which of the two is judged by another figure than it would have been."""
        records, otherwise = self._choice.records, self._cause.otherwise.records
        for name in (self._left, self._chosen):
            if (name in records) != (name in otherwise):
                figure = "record" if name in records else "prediction"
                return f"{self._label(name)} is now judged by its {figure}"
        return ""

    def _in_full(self, change: Change) -> str:
        before, after = _apart(change.before, change.after)
        label = self._label(change.name) if change.name in self._story.repertoire.names else ""
        match change.kind:
            case Kind.CHECKER if len(self._changes) == 1 and not self._rule_leads():
                return f"that checker went from {before} to {after}"
            case Kind.CHECKER:
                checker = next(c for c in self._story.repertoire.checkers if c.name == change.name)
                return f"“{checker.assumption}” went from {before} to {after}"
            case Kind.BASELINE:
                return f"U for {label} went from {before} to {after}"
            case Kind.EARNINGS:
                return f"{label} earned {amount(change.after - change.before)} since last time"
            case Kind.WORK | Kind.STALL if not change.after and change.name == self._chosen:
                return self._released(change)
            case _:
                return self._headline(change)

    def _released(self, change: Change) -> str:
        forecast, said = self._earlier_choice.forecast, self._headline(change)
        if forecast is not None and {self._left, self._chosen} <= forecast.values.keys():
            lead = forecast.values[self._chosen] - forecast.values[self._left]
            if (lead < 0 if forecast.minimise else lead > 0) and len(self._changes) == 1:
                said = "it looked better all along, but was set aside"
                if obstacle := self._earlier.obstacles.get(change.name):
                    said += f" because {obstacle.words}"
        return said

    def _label(self, name: str) -> str:
        return self._story.label(name)


def _truer(change: Change) -> tuple[str, str]:
    return (
        "is now false" if change.after == 0 else "is less true now",
        "is now true" if change.after == 1 else "is truer now",
    )


def _apart(first: float, second: float) -> tuple[str, str]:
    """With enough decimals to differ."""
    decimals = next((n for n in range(2, 6) if round(first, n) != round(second, n)), 6)
    return f"{round(first, decimals):g}", f"{round(second, decimals):g}"
