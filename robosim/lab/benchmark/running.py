"""The benchmark from start to end."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from robosim.errors import InputError
from robosim.lab.benchmark.entrants import FindDomain, LoadedPart, entered_selectors, with_models
from robosim.lab.benchmark.playing import LabelledProgress, Player
from robosim.lab.benchmark.report import benchmark_page
from robosim.lab.benchmark.standings import Standings
from robosim.lab.benchmark.suite import Suite
from robosim.lab.reports.page import write_report
from robosim.lab.running.batch import claim

BATCHES = "batches"


def run_benchmark(
    suite: Suite,
    find: FindDomain,
    *,
    selectors: Sequence[str],
    against: str | None,
    plugins: Sequence[Any],
    models: Iterable[str | Path],
    beside: Iterable[str | Path],
    out: Path | None,
    jobs: int | None,
    progress: LabelledProgress,
) -> Standings:
    """With `out`, the batches are kept there, and those that it holds are not played again."""
    loaded_parts = [LoadedPart(part, find, plugins) for part in suite.parts]
    names, reference = entered_selectors(selectors, against, loaded_parts, bool(plugins))
    entrants = with_models(names, models, beside, loaded_parts)
    if out is not None:
        claim(out, BATCHES)
    player = Player(suite.seed, out and out / BATCHES, jobs, progress)
    parts = []
    for loaded in loaded_parts:
        parts.append(played := player.play(loaded, entrants))
        if reason := played.reasons.get(reference):
            raise InputError(f"against: {reference} cannot play {loaded.part.name}: {reason}")
    standings = Standings(suite, [each.name for each in entrants], reference, parts)
    if out is not None:
        write_report(benchmark_page(standings), out)
    return standings
