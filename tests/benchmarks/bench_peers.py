"""robosim beside gym-pusht, Axelrod and MABWiser. They take turns, so load slows both alike."""

import subprocess
from pathlib import Path
from statistics import harmonic_mean

import robosim
from robosim.aat.correction import _estimate
from tests.benchmarks.timing import duration, fresh_seed, seconds_each, times
from tests.table.tables import PAPER_PEOPLE

TURNS = 8


def table_seconds():
    runs = (robosim.run(seed=fresh_seed(), bystander=kind) for kind in PAPER_PEOPLE)
    return sum(run.episode.time for run in runs)


def match(selector):
    game = robosim.load_scenario("prisoners-dilemma", domain="games", partner="coop-punish")

    def play():
        robosim.run(game, selector, domain="games", seed=fresh_seed())
        return 1

    return play


def decisions(selector):
    runs = [robosim.run(None, selector, seed=fresh_seed(), bystander=each) for each in PAPER_PEOPLE]
    asked = [(run.selector, each.situation) for run in runs for each in run.decisions]

    def decide():
        for chooser, situation in asked:
            _estimate.cache_clear()
            chooser.choose(situation)
        return len(asked)

    return decide


def rows(options):
    model = robosim.load_model()
    samples = sum(len(each.correction) for each in model.samples)
    sizes = samples, len(model.repertoire.checkers), len(model.samples)
    decision = f"A decision on {samples:,} samples"
    contests = (
        ("A simulated second at the table", table_seconds, "gym-pusht", "pusht", 0.8),
        ("50 rounds, a bandit", match("eee"), "Axelrod, MetaWinner", "meta-winner", 0.15),
        ("50 rounds, one generator", match("coop-punish"), "Axelrod", "tit-for-tat", 0.15),
        (f"{decision}, alegaatr", decisions("alegaatr"), "MABWiser", "mabwiser", 0.05),
        (f"{decision}, alegaatr-knn", decisions("alegaatr-knn"), "MABWiser", "mabwiser", 0.05),
    )
    command = [options.peers, Path(__file__).with_name("peers.py"), *map(str, sizes)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:

        def peer_seconds(task, at_least):
            print(task, at_least, file=server.stdin, flush=True)
            return float(server.stdout.readline())

        for label, work, peer, task, turn in contests:
            _, *turns = [  # The first warms up.
                (seconds_each(work, turn), peer_seconds(task, turn)) for _ in range(1 + TURNS)
            ]
            own, theirs = map(harmonic_mean, zip(*turns, strict=True))
            yield {
                "Work": label,
                "robosim": duration(own),
                "Peer": peer,
                "Its time": duration(theirs),
                "robosim's speed": times(theirs / own),
            }
