"""Shorthand for setting up tables and running them."""

from robosim import build_scenario, load_scenario, start
from robosim.aat.inputs import Steer
from robosim.core.settings import bundled_scenarios
from robosim.core.simulator import Simulator
from robosim.domains import find_domain
from robosim.domains.table.rules.clock import ticks

TABLE = find_domain("table")
SIMULATOR = Simulator(TABLE)
BUNDLED = list(bundled_scenarios(TABLE))
PAPER_PEOPLE = ["unresponsive", "helpful", "fully-responsive", "malicious"]
SHIPPED, SHIPPED_PLUS = (TABLE.model_folder / f"alegaatr{end}.npz" for end in ("", "-plus"))
OUT_OF_REACH = {"x": 0.05, "y": 0.75}
ON_THE_FLOOR = {"x": -0.1, "y": 0.4}


def at(x, y, **more):
    return {"x": x, "y": y, **more}


def solved_except(bystander="unresponsive", seed=0, **blocks):
    """`solved_except(red_square={"flipped": True})`."""
    person = {"kind": bystander} if isinstance(bystander, str) else bystander
    entries = [{"name": name, **entry} for name, entry in blocks.items()]
    return build_scenario(seed=seed, bystander=person, blocks=entries)


def random_world(seed, **options):
    return load_scenario(seed=seed, **options)


def hold(scenario, generator, seconds):
    """A run that has followed one generator for a while."""
    return go_on(start(scenario, None), generator, seconds)


def go_on(run, generator, seconds):
    run.send(Steer(generator))
    run.advance_to(run.episode.tick + ticks(seconds))
    return run


def block(run, name):
    return next(each for each in run.episode.frame().blocks if each.name == name)


def events(run, kind):
    return [event for event in run.episode.events if event.kind == kind]


def checkers(run):
    names = [checker.name for checker in run.episode.repertoire.checkers]
    return dict(zip(names, run.episode.situation().veracity, strict=True))


def generators_used(run):
    return [decision.generator for decision in run.decisions]
