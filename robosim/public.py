"""The names that `import robosim` offers. docs/extending.md shows them in use."""

from robosim.aat.choice import Choice, Forecast
from robosim.aat.episode import Situation
from robosim.aat.inputs import HandBack, Steer
from robosim.aat.model import Model
from robosim.aat.run import Decision, Run
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import Setup
from robosim.api import (
    build_scenario,
    compare,
    load_model,
    load_scenario,
    plot,
    run,
    start,
    train,
    training_samples,
)
from robosim.domains.table.plugins.selectors import PolicySelector, RegressorSelector, Selector
from robosim.domains.table.robot.checkers import checker, not_bad, progress
from robosim.domains.table.robot.generator import ArmGenerator, RequestGenerator
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.rules.layout import TARGETS, Box, Point, has_room
from robosim.domains.table.rules.messages import Carry, Push, Request
from robosim.domains.table.rules.spots import open_spot
from robosim.domains.table.rules.survey import Anomaly, Survey, nearest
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

__all__ = [
    "TARGETS",
    "Anomaly",
    "ArmGenerator",
    "Box",
    "Bystander",
    "Carry",
    "Choice",
    "Decision",
    "Forecast",
    "FullyResponsive",
    "Guards",
    "HandBack",
    "HandMove",
    "Helpful",
    "InputError",
    "Knowledge",
    "Malicious",
    "Model",
    "Point",
    "PolicySelector",
    "Push",
    "RegressorSelector",
    "Request",
    "RequestGenerator",
    "Run",
    "Scenario",
    "Scene",
    "Selector",
    "Setup",
    "Situation",
    "Steer",
    "Survey",
    "build_scenario",
    "checker",
    "compare",
    "has_room",
    "load_model",
    "load_scenario",
    "nearest",
    "not_bad",
    "open_spot",
    "plot",
    "progress",
    "run",
    "start",
    "train",
    "training_samples",
]
