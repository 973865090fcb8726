"""Small phrases that explanations and panels share."""

from robosim.core.measures import typeset
from robosim.recording.history import Story, Turn


def amount(value: float) -> str:
    decimals = 2 if abs(value) < 20 else 1 if abs(value) < 1000 else 0
    return typeset(value, f"z.{decimals}f")


def selector_name(story: Story) -> str:
    return (story.selector or "selector").partition(":")[0].replace("alegaatr", "AlegAATr")


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:].rstrip('.')}."


def why_set_aside(turn: Turn, name: str) -> str:
    """Such as `has nothing to do: no block is face down`. Empty for one that is in the running."""
    rule = turn.choice.set_aside.get(name, "") if turn.choice else ""
    return f"{rule}: {turn.obstacles[name].words}" if rule and name in turn.obstacles else rule


def set_aside_in_words(story: Story, turn: Turn, name: str, between: str = "") -> str:
    return f"{story.label(name)} {between}{why_set_aside(turn, name)}"
