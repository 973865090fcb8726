"""Repeated games and pursuit: `python -m tests.benchmarks.bench_case_studies`."""

import secrets
import time
from statistics import fmean, stdev

from robosim.games.game import load_game
from robosim.games.start import new_match, start_match
from robosim.games.training import train
from robosim.pursuit.episode import Hunt, PursuitEpisode, repertoire_of
from robosim.pursuit.start import start_hunt

REFERENCE_STEPS = {"team-aware": 4.80, "greedy-planner": 6.03, "greedy": 12.63}


def timed(work):
    """CPU milliseconds, and the result."""
    start = time.process_time()
    result = work()
    return 1000 * (time.process_time() - start), result


def match_time(game, implementation, rounds, seed):
    match = new_match(game, implementation, seed, rounds)
    return timed(lambda: start_match(match, "alegaatr", "coop-greedy").finish())[0]


def hunt_time(size, seed):
    hunt = Hunt(size, size, ("team-aware",) * 3, seed)
    milliseconds, run = timed(lambda: start_hunt(hunt, "alegaatr").finish())
    return milliseconds, run.episode.tick


def steps_alone(predator, seed):
    episode = PursuitEpisode(Hunt(5, 5, (predator,) * 3, seed), repertoire_of(predator))
    episode.follow(predator)
    episode.advance(episode.hunt.step_limit)
    return episode.tick


def main():
    first = secrets.randbelow(10**9)
    print(f"Seeds from {first}; CPU time")
    for name, implementation, lengths in (
        ("prisoners-dilemma", 2, (50, 1000)),
        ("block-dilemma", 2, (50,)),
        ("prisoners-dilemma-i", 1, (50,)),
    ):
        game = load_game(name)
        training = timed(lambda: train(game, implementation, 0))[0]  # noqa: B023
        print(f"{name}, implementation {implementation}: training {training / 1000:.1f} s")
        for rounds in lengths:
            times = [match_time(game, implementation, rounds, first + n) for n in range(20)]
            print(f"  {rounds} rounds with AlegAATr: median {sorted(times)[10]:.1f} ms")
    hunt_time(5, first)
    for size, hunts in ((5, 200), (15, 50), (100, 5)):
        times, steps = zip(*(hunt_time(size, first + n) for n in range(hunts)), strict=True)
        print(f"pursuit {size}×{size}: {sum(times) / sum(steps):.2f} ms a step with AlegAATr")
    for predator, reference in REFERENCE_STEPS.items():
        steps = [steps_alone(predator, first + n) for n in range(4000)]
        error = stdev(steps) / len(steps) ** 0.5
        print(
            f"{predator} team, 5×5: {fmean(steps):.2f} ± {error:.2f} steps (authors' {reference})"
        )


if __name__ == "__main__":
    main()
