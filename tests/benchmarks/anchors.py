"""Chooses each task's best selector: `python -m tests.benchmarks.anchors [PART ...]`.

It plays the candidates in other worlds than the suite's, and writes the winners into the suite's
file. It also prints each winner's lead over random choice, with its standard error.
"""

import sys

import tomlkit

from robosim.domains import find_domain
from robosim.lab.benchmark.playing import CHANCE, measured
from robosim.lab.benchmark.suite import SUITE_FILE, load_suite
from robosim.lab.plan import Plan


def winners(part, seed):
    part = part.model_copy(update={"worlds": part.choosing_worlds or part.worlds})
    players = {task.name: [CHANCE, *part.candidates] for task in part.tasks}
    plan = Plan(find_domain(part.domain), part.experiment(players, seed))
    results = plan.run(examine=False, jobs=1)
    assert results.failed.empty
    column, sign, _ = measured(results, part)
    for name, rows in results.played.groupby("group", sort=False):
        wide = sign * rows.pivot(index="world_number", columns="selector", values=column)
        best = wide[list(part.candidates)].mean().idxmax()
        lead = wide[best] - wide[CHANCE]
        print(f"{part.name}, {name}: {best} leads by {lead.mean():.3g} ± {lead.sem():.2g}")
        yield best


if __name__ == "__main__":
    suite = load_suite().narrowed(sys.argv[1:], None, None, None)
    chosen = {part.name: list(winners(part, suite.choosing_seed)) for part in suite.parts}
    document = tomlkit.parse(SUITE_FILE.read_text(encoding="utf-8"))
    for part in document["parts"]:
        for task, best in zip(part["tasks"], chosen.get(part["name"], ()), strict=False):
            task["best"] = best
    SUITE_FILE.write_text(tomlkit.dumps(document), encoding="utf-8")
