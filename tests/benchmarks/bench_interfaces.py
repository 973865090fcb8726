"""Each domain's default scenario through Python, Gymnasium, PettingZoo and the command line."""

import random
from statistics import median

import gymnasium

import robosim
from robosim.domains import BUILT_IN
from tests.benchmarks.timing import cost, duration, fresh_seed, seconds_each

STARTS = 5
WARM_UP = 0.3
"""Seconds. Some partners import a library when they are first met."""


def python(domain):
    return lambda: len(robosim.run(domain=domain, seed=fresh_seed()).decisions)


def gym(domain):
    env = gymnasium.make(f"robosim:robosim/{domain.title().replace('-', '')}-v0")

    def steps():
        env.reset(seed=fresh_seed())
        count = 1
        while not any(env.step(random.randrange(env.action_space.n))[2:4]):
            count += 1
        return count

    return steps


def pettingzoo(domain):
    if len(robosim.start(domain=domain).episode.agents) == 1:
        return None
    env = robosim.parallel_env(domain=domain)

    def steps():
        env.reset(seed=fresh_seed())
        count = 0
        while env.agents:
            env.step({seat: random.randrange(len(env.generators)) for seat in env.agents})
            count += 1
        return count

    return steps


def timed(work):
    if work is None:
        return ""
    seconds_each(work, WARM_UP)
    return duration(seconds_each(work))


def whole_process(commands):
    wall, cpu, megabytes = map(median, zip(*(cost(*each) for each in commands), strict=True))
    return {
        "Command": f"{wall:.2f} s",
        "Its CPU time": f"{cpu:.2f} s",
        "Its memory": f"{megabytes:.0f} MB",
    }


def rows(options):
    ways = {"Python": python, "Gymnasium": gym, "PettingZoo": pettingzoo}
    for domain in BUILT_IN:
        steps = {name: timed(way(domain)) for name, way in ways.items()}
        runs = ((domain, "run", "--seed", fresh_seed()) for _ in range(STARTS))
        yield {"Domain": domain, **steps, **whole_process(runs)}
    yield {"Domain": "--help", **dict.fromkeys(ways, ""), **whole_process([["--help"]] * STARTS)}
