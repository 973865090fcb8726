"""`robosim run`."""

import json
from itertools import groupby
from typing import Any

from robosim.cli import options


def run(
    scenario: options.ScenarioName = "random",
    selector: options.Selector = "alegaatr",
    bystander: options.Bystander = None,
    pace: options.Pace = None,
    seed: options.Seed = None,
    time_limit: options.TimeLimit = None,
    needs_help: options.NeedsHelp = False,
    model: options.ModelFiles = None,
    as_json: options.Json = False,
) -> None:
    """Run one episode with no window, and print what happened."""
    from robosim.aat.selectors.kinds import parse_selector
    from robosim.table.built_in import BUILT_IN
    from robosim.table.models import open_model
    from robosim.table.scenario_files import load_scenario, override
    from robosim.table.start import start_run
    from robosim.table.summary import summarise

    world = override(
        load_scenario(scenario),
        seed=seed,
        bystander=bystander,
        pace=pace,
        time_limit=time_limit,
        needs_help=needs_help or None,
    )
    spec = parse_selector(selector, BUILT_IN.selectors)
    models = [open_model(path, BUILT_IN) for path in model or ()]
    summary = summarise(start_run(world, str(spec), models).finish(), spec)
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
