"""`robosim run`."""

import atexit
import gc
import json
from itertools import groupby
from typing import Any

from robosim.cli import exports, options


def run(
    scenario: options.ScenarioName = "random",
    selector: options.Selector = "alegaatr",
    bystander: options.Bystander = None,
    pace: options.Pace = None,
    seed: options.Seed = None,
    time_limit: options.TimeLimit = None,
    needs_help: options.NeedsHelp = False,
    model: options.ModelFiles = None,
    plugin: options.Plugins = None,
    as_json: options.Json = False,
    record: exports.Record = None,
    csv: exports.Csv = None,
    figure: exports.Figure = None,
    gif: exports.Gif = None,
    force: exports.Force = False,
) -> None:
    """Run one episode with no window, and print what happened."""
    from robosim import api
    from robosim.aat.selectors.kinds import parse_selector
    from robosim.domains.table.recording.recorder import Equipment, Recorder
    from robosim.domains.table.summary import summarise

    atexit.register(gc.freeze)  # Collecting garbage on the way out takes longer than the episode.
    wanted = exports.Exports(record, csv, figure, gif)
    wanted.check(force)
    equipment = Equipment.load(plugin, model, selector)
    world = api.load_scenario(
        scenario,
        plugins=plugin,
        seed=seed,
        bystander=bystander,
        pace=pace,
        time_limit=time_limit,
        needs_help=needs_help or None,
    )
    spec = parse_selector(selector, equipment.catalog.selectors)
    if wanted.paths:
        recorder = Recorder(world, str(spec), equipment).finish()
        wanted.write(recorder.recording)
        finished = recorder.run
    else:
        finished = equipment.start(world, str(spec)).finish()
    summary = summarise(finished, spec)
    print(json.dumps(summary) if as_json else _in_words(summary))


def _in_words(summary: dict[str, Any]) -> str:
    privileged = " (privileged)" if summary["privileged"] else ""
    lines = [
        f"{summary['scenario']}, seed {summary['seed']}: {summary['selector']}{privileged}, "
        f"{summary['bystander']} bystander at pace {summary['pace']:g}"
    ]
    for generator, stretch in groupby(summary["decisions"], key=lambda each: each["generator"]):
        first = next(stretch)
        predicted = first["predictions"].get(generator)
        note = "" if predicted is None else f"predicted {predicted:.2f}"
        lines.append(f"{first['t']:6.0f} s  {generator or 'nothing':16}{note}".rstrip())
    if summary["completed"]:
        lines.append(f"Finished in {summary['time_s']:.1f} s.")
    else:
        lines.append(f"Not finished at the limit of {summary['time_s']:g} s. Left undone:")
        lines += [f"  {block}" for block in summary["left_undone"]]
    return "\n".join(lines)
