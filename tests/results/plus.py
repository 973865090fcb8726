"""alegaatr-plus at the table, for docs/alegaatr-plus.md: `python -m tests.results.plus MODEL...`.

Each model is one training. With none, the shipped one is measured.
"""

import sys

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

import robosim
from robosim.domains.table.world.people import HARD_TO_READ, PAPER_KINDS
from robosim.domains.table.world.strangers import STRANGERS
from robosim.lab.statistics import with_interval
from tests.results.pages import FIRST_SEED, write

PLUS, SCRIPT = "alegaatr-plus", "ask-first"
WORLDS, HARD_WORLDS = 200, 42
PATIENCES = (10, 20, 30)
FOUR, UNMET = ([kind.name for kind in kinds] for kinds in (PAPER_KINDS, STRANGERS))
EIGHT = FOUR + [kind.name for kind in HARD_TO_READ]
COLUMNS = ("model", "kind", "world", "seconds", "finished", "inside", "asked")
HARD = {
    "With noise of 0.01 m and 5% misses": {"perception": {"noise": 0.01, "misses": 0.05}},
    "With 16 blocks": {"task": {"blocks": 16}},
}


def episodes(selector, model, kind, worlds, keys):
    models, rows = model and [robosim.load_model(model)], []
    for world in range(worlds):
        scenario = robosim.build_scenario(seed=FIRST_SEED + world, bystander={"kind": kind}, **keys)
        run = robosim.run(scenario, selector, models=models)
        seconds = run.episode.score
        intervals = [
            (each.choice.forecast.time_left, seconds - each.situation.time)
            for each in run.decisions
            if each.choice.forecast and each.choice.forecast.time_left
        ]
        inside = sum(low <= left <= high for (low, _, high), left in intervals)
        rows.append((model, kind, world, seconds, run.episode.completed, inside, len(intervals)))
    return pd.DataFrame(rows, columns=COLUMNS)


def play(selector, models, kinds, worlds=WORLDS, keys=None):
    tasks = ((selector, model, kind, worlds, keys or {}) for model in models for kind in kinds)
    return pd.concat(Parallel(-1)(delayed(episodes)(*task) for task in tasks))


def row(name, ours, theirs, kinds):
    """The interval resamples worlds, in pairs. The range is over the trainings."""
    ours, theirs = (each[each.kind.isin(kinds)] for each in (ours, theirs))
    own, other = (each.groupby("world").seconds.mean().to_numpy() for each in (ours, theirs))
    drawn = np.random.default_rng(0).integers(len(own), size=(2000, len(own)))
    low, high = np.quantile(own[drawn].mean(1) / other[drawn].mean(1), (0.025, 0.975))
    trainings = ours.groupby("model", dropna=False)
    ratios = trainings.seconds.mean() / other.mean()
    covered = trainings.inside.sum() / trainings.asked.sum()
    return {
        "People": name,
        SCRIPT: f"{other.mean():.1f}",
        PLUS: f"{own.mean():.1f}",
        "Ratio": with_interval(own.mean() / other.mean(), low, high, ".3f"),
        "By training": f"{ratios.min():.3f} to {ratios.max():.3f}",
        "Finished": f"{ours.finished.mean():.1%}",
        "Interval holds": f"{covered.min():.0%} to {covered.max():.0%}",
    }


def main(*models):
    models = models or [None]
    ours, script = play(PLUS, models, EIGHT + UNMET), play(SCRIPT, [None], EIGHT + UNMET)
    groups = {kind: [kind] for kind in EIGHT + UNMET}
    groups |= {"The paper's four": FOUR, "The eight": EIGHT, "The four never met": UNMET}
    rows = [row(name, ours, script, kinds) for name, kinds in groups.items()]
    for patience in PATIENCES:
        patient = play(f"{SCRIPT}:patience={patience}", [None], EIGHT)
        rows.append(row(f"The eight, at patience={patience}", ours, patient, EIGHT))
    for name, keys in HARD.items():
        pair = (
            play(*each, EIGHT, HARD_WORLDS, keys) for each in ((PLUS, models), (SCRIPT, [None]))
        )
        rows.append(row(name, *pair, EIGHT))
    write(PLUS, "table", rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
