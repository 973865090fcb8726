"""Shorthand for setting up tables and running them."""

from robosim.aat.inputs import Steer
from robosim.domains.table.rules.clock import ticks
from robosim.domains.table.scenarios.files import load_scenario, override
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.start import start_run
from robosim.files.schema import validate

OUT_OF_REACH = {"x": 0.05, "y": 0.75}
ON_THE_FLOOR = {"x": -0.1, "y": 0.4}


def at(x, y, **more):
    return {"x": x, "y": y, **more}


def solved_except(bystander="unresponsive", seed=0, **blocks):
    """`solved_except(red_square={"flipped": True})`."""
    person = {"kind": bystander} if isinstance(bystander, str) else bystander
    entries = [{"name": name, **entry} for name, entry in blocks.items()]
    return validate(Scenario, {"seed": seed, "bystander": person, "blocks": entries}, "test")


def random_world(seed, **options):
    return override(load_scenario("random"), seed=seed, **options)


def hold(scenario, generator, seconds):
    """A run that has followed one generator for a while."""
    return go_on(start_run(scenario, None), generator, seconds)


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
