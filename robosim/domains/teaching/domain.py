"""Stone's second problem: teaching a greedy learner in a cooperative bandit."""

from dataclasses import replace

from robosim.aat.model import Model
from robosim.aat.selectors.kinds import Setup
from robosim.core.catalog import Catalog, Generator
from robosim.core.domain import RANDOM, Domain, Learning, Shortcut, Trials
from robosim.core.measures import Metric
from robosim.core.regret import MEASURE, TOLD, Told, alegaatr, train_by_regret
from robosim.core.training import Training
from robosim.domains.teaching.bandit import ALL_LEARNERS
from robosim.domains.teaching.checkers import CHECKERS
from robosim.domains.teaching.environment import TeachingEnvironment
from robosim.domains.teaching.scenario import TeachingScenario
from robosim.domains.teaching.solver import require_solvable
from robosim.domains.teaching.teachers import HEURISTICS

ALEGAATR = alegaatr(neighbours=60)
WORLDS = 3000
ROUNDS = (5, 10, 20, 30)


def _train(training: Training) -> Model:
    """The shipped model has met only random binary arms, and serves for any."""
    scenario = training.scenario
    usual = scenario.model_dump(include={"kind", "arms", "size", "rounds"})
    general = usual == TeachingScenario().model_dump(include=set(usual))
    return train_by_regret(training, WORLDS, {} if general else {"rounds": [scenario.rounds]})


def _told(setup: Setup) -> Told:
    require_solvable(setup.view.bandit, setup.view.left)
    return Told(setup.briefing)


DOMAIN = Domain(
    "teaching",
    "A teacher who knows a bandit's arms may give up its own, the best, to pull one of a "
    "learner's and so show it which to prefer.",
    TeachingScenario,
    TeachingEnvironment,
    Catalog(
        [Generator(name, description, CHECKERS) for name, (_, description) in HEURISTICS.items()],
        (ALEGAATR, replace(TOLD, build=_told)),
        measure=MEASURE,
        rules="teaching 1",
    ),
    Metric("Team payoff", column="payoff"),
    shortcuts=(
        Shortcut(
            "learner",
            "learner",
            "The learner's type.",
            "TYPE",
            plural="learners",
            choices=lambda catalog: [*ALL_LEARNERS, RANDOM],
        ),
        Shortcut("rounds", "rounds", "The rounds left at the start.", "N"),
    ),
    window_scenario="unlucky-start",
    curriculum={"learner": [RANDOM], "rounds": ROUNDS},
    trials=Trials(worlds=700, a_world=12),
    trainers={Model.kind: _train},
    learning=Learning(2000),
    trains_when_needed=False,
    compared=(ALEGAATR.name, TOLD.name, *HEURISTICS),
    report="robosim.lab.reports.regret_page:regret_page",
    view="robosim.gui.views.teaching:TeachingView",
    user_role="Teach by hand",
    commands={
        "solve": (
            "Print the value of each first pull.",
            "robosim.domains.teaching.commands:solve",
        )
    },
)
