"""Stone's first problem: leading a best-response teammate in a cooperative matrix game."""

from robosim.aat.model import Model
from robosim.core.catalog import Catalog
from robosim.core.domain import RANDOM, Domain, Learning, Shortcut, Trials
from robosim.core.measures import Metric
from robosim.core.regret import MEASURE, TOLD, alegaatr, train_by_regret
from robosim.core.training import Training
from robosim.domains.leading.environment import LeadingEnvironment
from robosim.domains.leading.leaders import GENERATORS, LEADERS
from robosim.domains.leading.scenario import LeadingScenario

ALEGAATR = alegaatr(neighbours=100)
WORLDS = 2000
SIZES = (3, 4, 5, 6, 8, 10)


def _train(training: Training) -> Model:
    """The shipped model has met only random matrices, and serves for any."""
    scenario = training.scenario
    sizes = {} if scenario.payoffs or scenario.size else {"size": SIZES}
    return train_by_regret(training, WORLDS, sizes)


DOMAIN = Domain(
    "leading",
    "A leader picks rows of a shared matrix so as to draw its teammate, who best-responds to "
    "the last few, to the best payoff at the least cost.",
    LeadingScenario,
    LeadingEnvironment,
    Catalog(GENERATORS, (ALEGAATR, TOLD), measure=MEASURE, rules="leading 1"),
    Metric("Cost", minimise=True, column="cost", bounds=(0, None)),
    shortcuts=(
        Shortcut(
            "memory", "memory", "The rows that the teammate remembers.", "N|random", "memories"
        ),
        Shortcut("epsilon", "epsilon", "How often it picks at random.", "P|random", "epsilons"),
        Shortcut("rounds", "rounds", "The length of an episode (30).", "N", in_window=False),
    ),
    window_scenario="m4",
    curriculum={"memory": [RANDOM], "epsilon": [RANDOM]},
    trials=Trials(worlds=800, a_world=10),
    trainers={Model.kind: _train},
    learning=Learning(3000),
    trains_when_needed=False,
    compared=(ALEGAATR.name, TOLD.name, *LEADERS),
    report="robosim.lab.reports.regret_page:regret_page",
    view="robosim.gui.views.leading:LeadingView",
    user_role="Lead by hand",
    commands={
        "solve": (
            "Print the optimal sequence and its cost.",
            "robosim.domains.leading.commands:solve",
        ),
        "lengths": (
            "Remake the slides' tables of sequence lengths, and test their conjectured bound.",
            "robosim.domains.leading.commands:lengths",
        ),
    },
)
