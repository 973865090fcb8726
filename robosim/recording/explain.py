"""A sentence for each switch of generator, built from the run's own numbers."""

from robosim.aat.choice import Choice, Forecast
from robosim.recording.history import Story, Turn

NOTICEABLE = 0.05
MOST_CHECKERS = 2


def amount(value: float) -> str:
    return f"{value:.2f}" if abs(value) < 20 else f"{value:.0f}"


def selector_name(story: Story) -> str:
    return (story.selector or "selector").partition(":")[0].replace("alegaatr", "AlegAATr")


def support_in_words(samples: int) -> str:
    return f"{samples:,} training sample{'s' * (samples != 1)}" if samples else "no similar sample"


def time_left_in_words(forecast: Forecast | None) -> str:
    if forecast is None or forecast.time_left is None:
        return ""
    low, middle, high = forecast.time_left
    return f"About {middle:.0f} s left (10–90%: {low:.0f}–{high:.0f} s)"


def explain(story: Story, index: int, advice: bool = True) -> str:
    """Why the turn at `index` went as it did. Without `advice`, nothing of an unfollowed answer."""
    turn = story.turns[index]
    choice = turn.choice
    if turn.by_operator or choice is None:
        said = "The operator took control."
        if turn.generator is not None:
            said = f"The operator chose {story.label(turn.generator)}."
        if advice and choice is not None and choice.generator != turn.generator:
            said += f" The selector advised {story.label(choice.generator)}."
        return said
    earlier = (story.turns[at] for at in reversed(range(index)))
    before = next((each for each in earlier if each.choice), None)
    parts = []
    if before is not None and (previous := story.turns[index - 1]).generator != turn.generator:
        left = previous.generator
        if previous.by_operator:
            parts.append("The selector has control again.")
        elif left is not None and left in choice.set_aside:
            parts.append(f"{story.label(left)} {choice.set_aside[left]}, so it is set aside.")
        elif left is not None:
            parts.append(_movement(story, left, before, turn, better=False))
        parts.append(_movement(story, choice.generator, before, turn, better=True))
    return " ".join(filter(None, [*parts, _verdict(story, choice)]))


def _movement(story: Story, name: str, before: Turn, now: Turn, better: bool) -> str:
    """How `name`'s checkers and prediction moved, if the prediction moved the way asked about."""
    old, new = (_prediction(turn, name) for turn in (before, now))
    if old is None or new is None or amount(old) == amount(new):
        return ""
    assert now.choice and now.choice.forecast
    if ((new < old) == now.choice.forecast.minimise) != better:
        return ""
    repertoire = story.repertoire
    shifts = {
        at: shift
        for at in repertoire.columns[repertoire.names.index(name)]
        if abs(shift := now.veracity[at] - before.veracity[at]) >= NOTICEABLE
        and not repertoire.checkers[at].context
    }
    # An assumption that holds less reads as no reason for a better prediction, or the reverse.
    agreeing = [at for at in shifts if (shifts[at] > 0) == better]
    moved = [
        f"“{repertoire.checkers[at].assumption}” went from "
        f"{round(before.veracity[at], 2):g} to {round(now.veracity[at], 2):g}"
        for at in sorted(agreeing or shifts, key=lambda at: -abs(shifts[at]))[:MOST_CHECKERS]
    ]
    change = f"{'rose' if new > old else 'fell'} from {amount(old)} to {amount(new)}"
    cause = f"{' as' if agreeing else ', while'} {' and '.join(moved)}" if moved else ""
    return f"The prediction for {story.label(name)} {change}{cause}."


def _prediction(turn: Turn, name: str) -> float | None:
    forecast = turn.choice and turn.choice.forecast
    return forecast.values.get(name) if forecast else None


def _verdict(story: Story, choice: Choice) -> str:
    name, forecast, label = choice.generator, choice.forecast, story.label(choice.generator)
    if choice.reason:
        return f"{label} is chosen: {choice.reason.rstrip('.')}."
    if forecast is None or name not in forecast.values:
        return f"{label} is chosen by the {selector_name(story)} selector, which gives no reason."
    values, best = forecast.values, min if forecast.minimise else max
    rivals = [each for each in values if each != name and each not in choice.set_aside]
    figure = amount(values[name])
    if name in forecast.support:
        figure += f", from {support_in_words(forecast.support[name])}"
    if not rivals:
        return f"{label} is the only one in the running ({figure})."
    rival = best(rivals, key=values.__getitem__)
    other = f"{story.label(rival)} ({amount(values[rival])})"
    if best(values[name], values[rival]) != values[name]:
        return f"{label} is chosen ({figure}) over the better prediction for {other}."
    among = " of those in the running" if best(values.values()) != values[name] else ""
    lead = "just ahead of" if amount(values[name]) == amount(values[rival]) else "ahead of"
    if values[name] == values[rival]:
        lead = "level with"
    return f"{label} is best{among} ({figure}), {lead} {other}."
