"""How a run went, in words and as plain data."""

from typing import Any

from robosim.aat.selectors.kinds import SelectorSpec
from robosim.domains.table.rules.clock import seconds
from robosim.domains.table.rules.frame import Frame
from robosim.domains.table.start import TableRun


def left_undone(frame: Frame) -> list[str]:
    """Each block that is not placed, with what is wrong with it."""
    return [
        f"{block.name} ({', '.join(block.anomalies) or 'not on its target'})"
        for block in frame.blocks
        if not block.placed
    ]


def summarise(run: TableRun, selector: SelectorSpec) -> dict[str, Any]:
    """What `robosim run --json` prints."""
    episode, scenario = run.episode, run.episode.scenario
    decisions = []
    for decision in run.decisions:
        forecast = decision.choice and decision.choice.forecast
        values = forecast.values if forecast else {}
        decisions.append(
            {
                "t": seconds(decision.tick),
                "generator": decision.generator,
                "predictions": {name: round(value, 4) for name, value in values.items()},
            }
        )
    return {
        "completed": episode.completed,
        "time_s": episode.time,
        "scenario": scenario.name,
        "selector": str(selector),
        "privileged": selector.kind.privileged,
        "bystander": scenario.bystander.kind,
        "pace": scenario.bystander.pace,
        "seed": scenario.seed,
        "left_undone": left_undone(episode.frame()),
        "decisions": decisions,
    }
