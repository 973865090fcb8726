"""A recording as a spreadsheet and as a figure."""

import math
from pathlib import Path

lazy from matplotlib.figure import Figure
lazy from pandas import DataFrame

from robosim.core.episode import DomainRun
from robosim.core.measures import Metric
from robosim.lab.tables import write_csv
from robosim.recording.history import Recording, Story, Turn
lazy from robosim.lab.figures.forecast_figure import Forecasts, forecast_figure, save_figure


def title(story: Story) -> str:
    who = (story.selector or "operator") + (" (privileged)" if story.privileged else "")
    if story.selector and story.operated:
        who = f"operator, advised by {who}"
    return f"{story.scenario.name}, seed {story.scenario.seed}: {who}"


def save_csv(recording: Recording, path: Path) -> None:
    """A row a unit of time, and one for the end. The generator is the one followed from then on."""
    story, repertoire, rows = recording.story, recording.story.repertoire, []
    time_column = "time_s" if story.clock.in_seconds else story.clock.plural
    for tick in sorted({*(each.tick for each in story.readings), story.end}):
        reading, turn = story.reading_at(tick), story.turn_at(tick)
        values = reading.forecast.values if reading.forecast else {}
        checks = zip(repertoire.checkers, reading.veracity, strict=True)
        rows.append(
            {
                time_column: story.clock.time(tick),
                "generator": turn and turn.generator,
                "by_operator": turn is not None and turn.by_operator,
                **recording.film.columns(tick, reading.status),
                **{f"prediction:{name}": values.get(name, math.nan) for name in repertoire.names},
                **{f"checker:{checker.name}": value for checker, value in checks},
            }
        )
    write_csv(DataFrame(rows).round(4), path)


def save_forecasts(recording: Recording, path: Path) -> None:
    save_figure(story_figure(recording.story), path)


def run_figure(run: DomainRun) -> Figure:
    """The figure of a run that was not recorded, from the predictions at its decisions."""
    episode, turns = run.episode, [Turn.of(each) for each in run.decisions]
    name = None if run.selector is None else "the selector"
    story = Story("", episode.scenario, name, False, episode.repertoire, episode.clock, Metric())
    story.end, story.turns = episode.tick, turns
    return story_figure(story)


def story_figure(story: Story) -> Figure:
    """Predictions over time, above a band of the generators followed."""
    names = story.repertoire.names
    known = [(each.tick, each.forecast) for each in story.readings if each.forecast]
    if not story.readings:
        known = [(t.tick, t.choice.forecast) for t in story.turns if t.choice and t.choice.forecast]
    figure = forecast_figure(
        Forecasts(
            labels=[each.label for each in story.repertoire.generators],
            times=[story.clock.time(tick) for tick, _ in known],
            values=[[each.values.get(name, math.nan) for name in names] for _, each in known],
            active=[
                (story.clock.time(start), None if name is None else names.index(name))
                for start, _, name in story.stretches(story.end)
            ],
            end=story.clock.time(story.end),
            measure=known[0][1].measure if known else "No predictions",
            time_label=story.clock.axis,
            title=title(story),
            marks=[(story.clock.time(each.tick), each.text) for each in story.changes],
            set_aside=story.set_aside_at([tick for tick, _ in known]),
            minimise=bool(known) and known[0][1].minimise,
        )
    )
    if not known:
        figure.axes[0].set_yticks([])
    return figure
