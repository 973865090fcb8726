"""The names that `import robosim` offers. docs/extending.md shows them in use."""

from robosim.aat.choice import Choice, Forecast
from robosim.aat.episode import Situation
from robosim.aat.inputs import HandBack, Steer
from robosim.aat.model import Model
from robosim.aat.run import Decision, Run
from robosim.aat.seeds import stream
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import Setup
from robosim.adapters import parallel_env
from robosim.api import (
    benchmark,
    build_scenario,
    compare,
    load_model,
    load_scenario,
    open_recording,
    plot,
    run,
    start,
    train,
    training_samples,
)
from robosim.conformance import check_domain
from robosim.core.catalog import Catalog, Generator
from robosim.core.checkers import checker
from robosim.core.domain import Domain, Learning, Shortcut, Trials
from robosim.core.environment import Environment, Event
from robosim.core.episode import UserMove
from robosim.core.measures import Clock, Metric
from robosim.core.scenario import BaseScenario
from robosim.domains import domain_names
from robosim.domains.table.robot.checkers import not_bad, progress
from robosim.domains.table.robot.generator import ArmGenerator, Reason, RequestGenerator
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.rules.goals import TARGETS, open_spot
from robosim.domains.table.rules.layout import Box, Point, has_room
from robosim.domains.table.rules.messages import Carry, Push, Request
from robosim.domains.table.rules.survey import Anomaly, Survey, nearest
from robosim.domains.table.rules.task import Task
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.world.bystanders import (
    Bystander,
    FullyResponsive,
    HandMove,
    Helpful,
    Malicious,
    Scene,
)
from robosim.errors import InputError
from robosim.plugins.bases import PolicySelector, RegressorSelector, Selector

__all__ = [
    "TARGETS",
    "Anomaly",
    "ArmGenerator",
    "BaseScenario",
    "Box",
    "Bystander",
    "Carry",
    "Catalog",
    "Choice",
    "Clock",
    "Decision",
    "Domain",
    "Environment",
    "Event",
    "Forecast",
    "FullyResponsive",
    "Generator",
    "Guards",
    "HandBack",
    "HandMove",
    "Helpful",
    "InputError",
    "Knowledge",
    "Learning",
    "Malicious",
    "Metric",
    "Model",
    "Point",
    "PolicySelector",
    "Push",
    "Reason",
    "RegressorSelector",
    "Request",
    "RequestGenerator",
    "Run",
    "Scenario",
    "Scene",
    "Selector",
    "Setup",
    "Shortcut",
    "Situation",
    "Steer",
    "Survey",
    "Task",
    "Trials",
    "UserMove",
    "benchmark",
    "build_scenario",
    "check_domain",
    "checker",
    "compare",
    "domain_names",
    "has_room",
    "load_model",
    "load_scenario",
    "nearest",
    "not_bad",
    "open_recording",
    "open_spot",
    "parallel_env",
    "plot",
    "progress",
    "run",
    "start",
    "stream",
    "train",
    "training_samples",
]
