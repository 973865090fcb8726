"""A recording as a spreadsheet and as a figure."""

import csv
import io
import math
from pathlib import Path
from typing import TYPE_CHECKING

from robosim.files.disk import write_atomically
from robosim.table.clock import seconds
from robosim.table.recording.history import Recording, Story, Turn, count_until
from robosim.table.start import TableRun

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def title(story: Story) -> str:
    who = (story.selector or "operator") + " (privileged)" * story.privileged
    return f"{story.scenario.name}, seed {story.scenario.seed}: {who}"


def save_csv(recording: Recording, path: Path) -> None:
    """A row a second, and one for the end. The generator is the one followed from then on."""
    story, repertoire = recording.story, recording.story.repertoire
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(
        [
            *("time_s", "generator", "by_operator", "placed", "bystander", "speech"),
            *(f"prediction:{name}" for name in repertoire.names),
            *(f"checker:{checker.name}" for checker in repertoire.checkers),
        ]
    )
    for tick in sorted({*(each.tick for each in story.readings), story.end}):
        reading, turns = story.reading_at(tick), count_until(story.turns, tick)
        turn = story.turns[turns - 1] if turns else None
        values = reading.forecast.values if reading.forecast else {}
        rows.writerow(
            [
                seconds(tick),
                _as_text(turn.generator or "") if turn else "",
                int(turn is not None and turn.by_operator),
                recording.film.at(tick).placed,
                _as_text(reading.bystander),
                _as_text(recording.film.at(tick).speech),
                *(round(values[name], 4) if name in values else "" for name in repertoire.names),
                *(round(value, 4) for value in reading.veracity),
            ]
        )
    write_atomically(path, text.getvalue().encode())


def _as_text(cell: str) -> str:
    """A spreadsheet takes these first characters for the start of a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def run_figure(run: TableRun, selector: str | None = "the selector") -> "Figure":
    """The figure of a run that was not recorded, from the predictions at its decisions."""
    episode, turns = run.episode, [Turn.of(each) for each in run.decisions]
    name = None if run.selector is None else selector
    return story_figure(
        Story(episode.scenario, name, False, episode.repertoire, episode.tick, turns=turns)
    )


def story_figure(story: Story) -> "Figure":
    """Predictions over time, above a band of the generators followed."""
    from robosim.lab.forecast_figure import Forecasts, forecast_figure

    names = story.repertoire.names
    known = [(each.tick, each.forecast) for each in story.readings if each.forecast]
    if not story.readings:
        known = [(t.tick, t.choice.forecast) for t in story.turns if t.choice and t.choice.forecast]
    figure = forecast_figure(
        Forecasts(
            labels=[each.label for each in story.repertoire.generators],
            times=[seconds(tick) for tick, _ in known],
            values=[[each.values.get(name, math.nan) for name in names] for _, each in known],
            active=[
                (seconds(start), None if name is None else names.index(name))
                for start, _, name in story.stretches(story.end)
            ],
            end=seconds(story.end),
            measure=known[0][1].measure if known else "No predictions",
            title=title(story),
        )
    )
    if not known:
        figure.axes[0].set_yticks([])
    return figure
