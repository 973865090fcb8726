"""Leading and teaching: `python -m tests.benchmarks teammates`."""

import math
import secrets
import time
from statistics import fmean, median, stdev

import numpy as np
from scipy.stats import qmc

from robosim.core.settings import load_scenario
from robosim.domains import find_domain
from robosim.domains.leading.commands import solution
from robosim.domains.leading.scenario import LeadingScenario
from robosim.domains.teaching.bandit import GREEDY, Bandit, Tally, best_pull
from robosim.domains.teaching.solver import Solver, solve
from tests.benchmarks.timing import cost

SETS = 8
GRID_CASES = 40


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def speed(seed):
    for size, memory in ((100, 1), (10, 4)):
        games = (LeadingScenario(size=size, memory=memory, seed=seed + n) for n in range(5))
        taken = median(seconds(solution, each) for each in games)
        print(f"leading, {size}×{size} at memory {memory}: {1000 * taken:.1f} ms")
    for name, rounds in (("unlucky-start", 50), ("normal", 15)):
        bandit, tally = load_scenario(find_domain("teaching"), name).start()
        taken = seconds(solve, bandit, GREEDY, tally, rounds)
        wall, _, megabytes = cost("teaching", "solve", name, "--rounds", rounds)
        print(
            f"teaching, {bandit.kind} arms for {rounds} rounds: {taken:.2f} s; "
            f"the whole command {wall:.1f} s by the clock and {megabytes:.0f} MB"
        )


def simulated(bandit, solver, tally, luck):
    """One episode. Means stand in for payoffs, and the last round has a closed form."""
    total = 0.0
    for left, (first, second) in zip(range(len(luck) + 1, 1, -1), luck, strict=True):
        own = best_pull(solver.values(tally, left))
        tally = tally.after(own, bandit.payoff(own, first))
        (pull,) = tally.favourites()
        tally = tally.after(pull, bandit.payoff(pull, second))
        total += bandit.means[own] + bandit.means[pull]
    return total + max(bandit.last_round(GREEDY, tally))


def against_simulation(rng):
    """The episodes follow a coarser grid's policy, on several sets of quasi-random draws."""
    bandit, tally = load_scenario(find_domain("teaching"), "normal").start()
    for rounds, episodes in ((2, 2048), (5, 1024), (15, 256)):
        values, error = solve(bandit, GREEDY, tally, rounds)
        solver, means = Solver(bandit, GREEDY, tally, rounds, 2, kept_cells=math.inf), []
        for _ in range(SETS):
            draws = qmc.MultivariateNormalQMC(np.zeros(2 * rounds - 2), seed=rng).random(episodes)
            lucks = draws.reshape(episodes, -1, 2).tolist()
            means.append(fmean(simulated(bandit, solver, tally, luck) for luck in lucks))
        print(
            f"normal arms for {rounds} rounds: solved {max(values):.4f} ± {error:.4f}, "
            f"simulated {fmean(means):.4f} ± {stdev(means) / SETS**0.5:.4f}"
        )


def against_a_finer_grid(rng, rounds=4):
    """Spreads from 0.1 to 2 and pulls from 1 to 30, with the learner wrong at the start."""
    found = []
    for _ in range(GRID_CASES):
        means, sds = np.sort(rng.random(3))[::-1], 10 ** rng.uniform(-1, 0.3, 3)
        pulls = (10 ** rng.uniform(0, 1.5, 2)).astype(int)
        estimates = np.sort(rng.normal(means[1:].mean(), sds[1:] / pulls**0.5))
        bandit = Bandit(False, tuple(means.tolist()), tuple(sds.tolist()))
        tally = Tally(tuple(pulls.tolist()), tuple((estimates * pulls).tolist()))
        values, stated = solve(bandit, GREEDY, tally, rounds)
        finer = Solver(bandit, GREEDY, tally, rounds, detail=18).values(tally, rounds)
        found.append((np.abs(np.subtract(values, finer)).max(), stated))
    errors, stated = np.transpose(found)
    print(
        f"against a grid three times as fine: the largest error is {errors.max():.1e}, and "
        f"{(errors <= stated + 1e-9).sum()} of {GRID_CASES} are within the stated one"
    )


if __name__ == "__main__":
    first = secrets.randbelow(10**9)
    print(f"Seeds from {first}; CPU time")
    speed(first)
    against_simulation(np.random.default_rng(first))
    against_a_finer_grid(np.random.default_rng(first))
