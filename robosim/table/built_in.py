"""The catalog that robosim ships."""

from robosim.aat.selectors.baselines import BASELINE_KINDS
from robosim.aat.selectors.kinds import SelectorKind
from robosim.aat.selectors.variants import ALEGAATR_KINDS
from robosim.table.catalog import Catalog
from robosim.table.robot.generators import GENERATORS
from robosim.table.selectors.solo import Solo
from robosim.table.world.bystanders import BYSTANDERS

DEFAULT_SELECTOR = "alegaatr"

SELECTORS = (
    *ALEGAATR_KINDS,
    *BASELINE_KINDS,
    SelectorKind("solo", "A script that asks only when the robot can do nothing itself", Solo),
)

BUILT_IN = Catalog(GENERATORS, BYSTANDERS, SELECTORS)
