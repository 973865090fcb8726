"""Why each switch of generator came about, in words: a short sentence, then the figures."""

from collections.abc import Iterator
from typing import NamedTuple

from robosim.aat.choice import Choice, Forecast
from robosim.core.measures import Clock
from robosim.recording.cause_words import CauseWords
from robosim.recording.history import Story, Turn
from robosim.recording.words import amount, selector_name, sentence, set_aside_in_words


class Explanation(NamedTuple):
    lead: str
    details: str = ""
    things: frozenset[str] = frozenset()
    """Those in the frame that stand in the way of the generators it speaks of."""

    def __str__(self) -> str:
        return f"{self.lead} {self.details}".strip()


def support_in_words(samples: int) -> str:
    if not samples:
        return "no similar sample"
    return f"{samples:,} training {'sample' if samples == 1 else 'samples'}"


def interval_in_words(forecast: Forecast | None, clock: Clock) -> str:
    if forecast is None or forecast.time_left is None:
        return ""
    low, middle, high = forecast.time_left
    if clock.in_seconds and forecast.minimise:
        return f"About {middle:.0f} s left (10–90%: {low:.0f}–{high:.0f} s)"
    return f"About {amount(middle)} to come (10–90%: {amount(low)} to {amount(high)})"


def explain(story: Story, index: int, advice: bool = True) -> Explanation:
    """Why the turn at `index` went as it did. Without `advice`, nothing of an unfollowed answer."""
    turn = story.turns[index]
    choice = turn.choice
    if turn.by_operator or choice is None:
        said = "The operator took control."
        if turn.generator is not None:
            said = f"The operator chose {story.label(turn.generator)}."
        if advice and choice is not None and choice.generator != turn.generator:
            return Explanation(said, f"The selector advised {story.label(choice.generator)}.")
        return Explanation(said)
    previous = story.turns[index - 1] if index else None
    left = previous.generator if previous and previous.generator != turn.generator else None
    spoken_of, evidence = [], []
    if previous is not None and previous.by_operator:
        lead = "The selector has control again."
    elif left is None:
        lead = _without_a_switch(story, choice)
    elif turn.cause is not None:
        words = CauseWords(story, turn, turn.cause)
        lead, evidence, spoken_of = words.lead(), list(words.evidence()), words.set_aside()
    elif left in choice.set_aside:
        lead, spoken_of = sentence(set_aside_in_words(story, turn, left)), [left]
    else:
        lead = _without_a_switch(story, choice)
        evidence = ["What caused the switch was not traced in this run."]
    figures = list(_figures(story, choice, left, lead))
    if turn.cause is not None and choice.generator in choice.expected:
        figures[0] = f"As it is, {figures[0]}"
    if (best := _best_set_aside(choice)) is not None and best not in spoken_of:
        spoken_of.append(best)
        value = amount(choice.expected[best])
        figures.append(
            sentence(set_aside_in_words(story, turn, best, f"looks better ({value}) but "))
        )
    return Explanation(lead, " ".join([*evidence, *figures]), _things(turn, spoken_of))


def _things(turn: Turn, names: list[str]) -> frozenset[str]:
    obstacles = (turn.obstacles[name] for name in names if name in turn.obstacles)
    return frozenset(thing for each in obstacles for thing in each.things)


def _without_a_switch(story: Story, choice: Choice) -> str:
    label = story.label(choice.generator)
    if choice.reason:
        return sentence(f"{label} is chosen: {choice.reason}")
    if choice.generator not in choice.expected:
        return f"The {selector_name(story)} selector gives no reason."
    if not _rivals(choice):
        return f"{label} is the only one in the running."
    if _is_better(choice, _rivals(choice)[0], choice.generator):
        return f"{label} is chosen against the predictions."
    return f"{label} has the best prediction{' in the running' if _best_set_aside(choice) else ''}."


def _figures(story: Story, choice: Choice, left: str | None, lead: str) -> Iterator[str]:
    """How the one chosen compares with the one that was left, or else with the next best."""
    name, values, forecast = choice.generator, choice.expected, choice.forecast
    if forecast is not None and name in values:
        rivals = _rivals(choice)
        if left in rivals and not _is_better(choice, rivals[0], name):
            rivals = [left]
        own = f"{story.label(name)} {_figure(choice, name)}"
        if not rivals:
            yield f"{own} has no rival in the running."
        else:
            rival, order = rivals[0], "is ahead of"
            if values[name] == values[rival]:
                order = "is level with"
            elif _is_better(choice, rival, name):
                order = "is chosen over the better"
            elif amount(values[name]) == amount(values[rival]):
                order = "is just ahead of"
            yield f"{own} {order} {story.label(rival)} {_figure(choice, rival)}."
    if choice.reason and not choice.records and choice.reason.rstrip(".") not in lead:
        yield sentence(f"The selector’s rule: {choice.reason}")


def _figure(choice: Choice, name: str) -> str:
    value = amount(choice.expected[name])
    return f"({value}, by its record)" if name in choice.records else f"({value})"


def _is_better(choice: Choice, name: str, other: str) -> bool:
    lead = choice.expected[name] - choice.expected[other]
    return lead < 0 if choice.forecast and choice.forecast.minimise else lead > 0


def _ranked(choice: Choice) -> list[str]:
    minimise = choice.forecast is not None and choice.forecast.minimise
    others = (name for name in choice.expected if name != choice.generator)
    return sorted(others, key=choice.expected.__getitem__, reverse=not minimise)


def _rivals(choice: Choice) -> list[str]:
    return [name for name in _ranked(choice) if name not in choice.set_aside]


def _best_set_aside(choice: Choice) -> str | None:
    """The one that would have won, but for a guard."""
    if choice.generator not in choice.expected:
        return None
    aside = (name for name in _ranked(choice) if name in choice.set_aside)
    return next((name for name in aside if _is_better(choice, name, choice.generator)), None)
