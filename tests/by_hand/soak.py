"""Many episodes on fresh seeds, with the world's invariants checked at every decision.

python -m tests.by_hand.soak EPISODES_A_CELL [SELECTOR ...]
"""

import math
import secrets
import sys
from collections import Counter
from itertools import combinations, product

from joblib import Parallel, delayed

import robosim
from robosim.domains.table.catalog import CATALOG
from robosim.domains.table.rules.goals import PAPER, TARGETS
from robosim.domains.table.rules.layout import overlap


def check_invariants(run):
    episode, world = run.episode, run.episode.environment.world
    blocks = world.tabletop.blocks
    assert list(blocks) == list(TARGETS)
    assert all(math.isfinite(value) for block in blocks.values() for value in block.pose)
    assert math.dist(world.arm.limb.pose(episode.tick)[:2], PAPER.base) <= PAPER.reach + 1e-9
    assert all(0 <= value <= 1 for value in run.decisions[-1].situation.veracity)
    resting = world.tabletop.survey.resting
    assert not any(overlap(a.pose, b.pose) for a, b in combinations(resting, 2))


def why_unfinished(run):
    anomalies = {each for block in run.episode.frame().blocks for each in block.anomalies}
    if anomalies & {"out of reach", "off the table"}:
        return "a block was lost beyond the robot"
    fork = run.fork()
    fork.selector = robosim.start(run.episode.scenario, "solo").selector
    fork.episode.environment.limit *= 2
    if fork.finish().episode.completed:
        return "the selector's choices: solo finishes from there"
    return "the generators cannot finish from there"


def outcome(selector, bystander, seed):
    try:
        run = robosim.start("random", selector, bystander=bystander, seed=seed)
        while not run.episode.over:
            run.step()
            check_invariants(run)
    except Exception as error:
        return selector, f"FAILED {error!r}", bystander, seed
    return selector, "finished" if run.episode.completed else why_unfinished(run), bystander, seed


def main(count, *selectors):
    cells = product(selectors or [kind.name for kind in CATALOG.kinds], CATALOG.partners)
    trials = [(*cell, secrets.randbits(32)) for cell in cells for _ in range(int(count))]
    results = Parallel(n_jobs=-1, batch_size=50)(delayed(outcome)(*trial) for trial in trials)
    example = {result[:2]: result[2:] for result in results}
    for (selector, ending), times in Counter(result[:2] for result in results).items():
        bystander, seed = example[selector, ending]
        print(f"{selector:18}{times:7}  {ending}  (--bystander {bystander} --seed {seed})")
    return any(ending.startswith("FAILED") for _, ending in example)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
