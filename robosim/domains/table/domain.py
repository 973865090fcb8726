"""The pick-n-place task of the paper's section 6 and appendix C."""

from robosim.core.domain import Domain, Learning, Shortcut, Trials
from robosim.core.measures import Metric
from robosim.domains.table.catalog import CATALOG
from robosim.domains.table.costs import COSTS
from robosim.domains.table.environment import TableEnvironment
from robosim.domains.table.interventions import ChangeBystander, Lift, Put, Reach
from robosim.domains.table.scenarios.scenario import Scenario

SHORTCUTS = (
    Shortcut(
        "bystander",
        "bystander.kind",
        "The person beside the table, or a population's file. The robot is not told.",
        "KIND",
        plural="bystanders",
        usual=("unresponsive", "helpful", "fully-responsive"),
        choices=lambda catalog: catalog.partners,
        resets={"bystander.changes": ()},
        change=lambda kind: ChangeBystander(bystander=kind),
    ),
    Shortcut(
        "pace",
        "bystander.pace",
        "The bystander's mean time for a move.",
        "SECONDS",
        plural="paces",
        change=lambda pace: ChangeBystander(pace=pace),
    ),
    Shortcut(
        "time_limit", "time_limit", "When an unfinished run ends.", "SECONDS", in_window=False
    ),
    Shortcut(
        "needs_help",
        "needs_help",
        "Random worlds also get blocks out of reach or on the floor.",
        in_window=False,
        applies=lambda scenario: not scenario.blocks,
    ),
)

AXIS_LABELS = {
    "bystander.pace": "Bystander's time for a move (s)",
    "bystander.max_moves": "Bystander's moves, at most",
    "patience": "Patience (s)",
    "time_limit": "Time limit (s)",
    "task.blocks": "Blocks",
    "task.decision_period": "Decision period (s)",
    "task.arm_speed": "Arm speed (× the usual)",
    "task.reach": "Reach (m)",
    "perception.noise": "Position noise, SD (m)",
    "perception.misses": "Chance of missing a block",
    "perception.mistakes": "Chance of mistaking a block",
}

DOMAIN = Domain(
    "table",
    "A robot arranges blocks on a table, beside a person who may ignore, help or sabotage it.",
    Scenario,
    TableEnvironment,
    CATALOG,
    Metric(
        "Time (s)",
        minimise=True,
        decimals=1,
        unit="s",
        column="time_s",
        finished="completed",
        bounds=(0, None),
    ),
    shortcuts=SHORTCUTS,
    window_scenario="paper-figure-5",
    curriculum="robosim.domains.table.training.curriculum:draw",
    # A helpful person soon runs out of anomalies, so a longer hold undervalues asking for help.
    trials=Trials(worlds=500, a_world=10, hold=10, switch_chances=(0.3, 0.6)),
    trainers={"alegaatr": "robosim.domains.table.training.alegaatr:train"},
    learning=Learning(
        12_000, "ask-first,ask-first:patience=15,ask-first:patience=30", rate=5e-4, entropy=0.02
    ),
    trains_when_needed=False,
    compared=("alegaatr", "ask-first", "solo"),
    measures=COSTS,
    axis_labels=AXIS_LABELS,
    view="robosim.gui.views.table.interactive:InteractiveTable",
    film="robosim.domains.table.film:TableFilm",
    inputs=(Lift, Put, Reach, ChangeBystander),
    plugin_parts="robosim.domains.table.plugins:PARTS",
)
