"""Where every interface starts a run of the table."""

from collections.abc import Sequence

from robosim.aat.choice import Selector
from robosim.aat.run import Run
from robosim.aat.seeds import stream
from robosim.aat.selectors.kinds import Setup, parse_selector
from robosim.domains.table.built_in import BUILT_IN, DEFAULT_SELECTOR
from robosim.domains.table.catalog import Catalog
from robosim.domains.table.episode import TableEpisode
from robosim.domains.table.models import model_for
from robosim.domains.table.scenarios.scenario import Scenario

TableRun = Run[TableEpisode]


def build_selector(
    selector: str, scenario: Scenario, models: Sequence[object] = (), catalog: Catalog = BUILT_IN
) -> Selector:
    spec = parse_selector(selector, catalog.selectors)
    setup = Setup(
        catalog.repertoire,
        stream(scenario.seed, "selector"),
        model_for(spec.kind, models, catalog),
        briefing=scenario.bystander if spec.kind.privileged else None,
    )
    return spec.build(setup)


def start_run(
    scenario: Scenario,
    selector: str | None = DEFAULT_SELECTOR,
    models: Sequence[object] = (),
    catalog: Catalog = BUILT_IN,
) -> TableRun:
    """With no selector, only the operator's inputs choose."""
    built = None if selector is None else build_selector(selector, scenario, models, catalog)
    return Run(TableEpisode(scenario, catalog), built)
