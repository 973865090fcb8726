"""Teaching's results, and two checks of its solver for normal arms."""

import math
from statistics import fmean

import numpy as np
from scipy.stats import qmc

import robosim
from robosim.domains.teaching.bandit import GREEDY, Bandit, Tally, best_pull
from robosim.domains.teaching.solver import Solver, solve
from tests.results.pages import FIRST_SEED, episodes, estimate, number, with_error, write

SETS = 8
GRID_CASES = 40


def heuristics(folder):
    rows = episodes(folder, "teaching batch heuristics").query("not privileged")
    means = rows.pivot_table("regret", "scenario", "selector", sort=False).map(number, decimals=2)
    write("teaching", "heuristics", means.reset_index(names="Scenario"))


def unknown_learners(folder):
    rows = episodes(folder, "teaching batch unknown-teammates").query("not privileged")
    regrets = rows.groupby("selector", sort=False).regret.agg(estimate, decimals=3)
    write("teaching", "unknown learners", [regrets.to_dict()])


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
    bandit, tally = robosim.load_scenario("normal", domain="teaching").start()
    for rounds, count in ((2, 2048), (5, 1024), (15, 256)):
        values, error = solve(bandit, GREEDY, tally, rounds)
        solver, means = Solver(bandit, GREEDY, tally, rounds, 2, kept_cells=math.inf), []
        for _ in range(SETS):
            draws = qmc.MultivariateNormalQMC(np.zeros(2 * rounds - 2), seed=rng).random(count)
            lucks = draws.reshape(count, -1, 2).tolist()
            means.append(fmean(simulated(bandit, solver, tally, luck) for luck in lucks))
        solved = f"{max(values):.3f} ± {error:.3f}"
        yield {"Rounds": rounds, "Solved": solved, "Simulated": with_error(means, 3)}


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
    return (
        f"In {GRID_CASES} random cases of {rounds} rounds, a grid three times as fine moved no "
        f"value by more than {errors.max():.4f}, and {(errors <= stated + 1e-9).sum()} stayed "
        "within their stated error."
    )


def normal_arms(folder):
    rng = np.random.default_rng(FIRST_SEED)
    write("replications", "normal arms", [*against_simulation(rng)], against_a_finer_grid(rng))
