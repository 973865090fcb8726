"""The catalog that robosim ships."""

from robosim.aat.selectors.baselines import BASELINE_KINDS
from robosim.aat.selectors.kinds import SelectorKind
from robosim.aat.selectors.variants import ALEGAATR_KINDS
from robosim.domains.table.catalog import Catalog
from robosim.domains.table.robot.generators import GENERATORS
from robosim.domains.table.selectors.ask_first import AskFirst
from robosim.domains.table.selectors.informed import Informed
from robosim.domains.table.selectors.plus.model import PLUS, PlusModel
from robosim.domains.table.selectors.plus.selector import Plus
from robosim.domains.table.selectors.solo import Solo
from robosim.domains.table.world.bystanders import BYSTANDERS

DEFAULT_SELECTOR = "alegaatr"

SELECTORS = (
    *ALEGAATR_KINDS,
    SelectorKind(PLUS, "Follows the least predicted time to finish", Plus, PlusModel),
    *BASELINE_KINDS,
    SelectorKind("solo", "A script that asks only when the robot can do nothing itself", Solo),
    SelectorKind("ask-first", "A script that tries each request and keeps what works", AskFirst),
    SelectorKind(
        "informed", "A script told the bystander's kind and pace", Informed, privileged=True
    ),
)

BUILT_IN = Catalog(GENERATORS, BYSTANDERS, SELECTORS)
