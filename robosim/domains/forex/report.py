"""The report of a forex batch: the general one, with what its figures do and do not show."""

from dataclasses import replace

from pandas import DataFrame

from robosim.domains.forex.environment import NO_EVIDENCE
from robosim.domains.forex.patterns import PATTERNS
from robosim.domains.forex.scenario import RANDOM_WALK, SIMULATED
from robosim.lab.reports.comparison import Comparison
from robosim.lab.reports.page import Page, Section
from robosim.lab.reports.report import general_page
from robosim.lab.running.store import Results
from robosim.lab.statistics import Design

NOTES = {
    SIMULATED: "The market 'simulated' has planted patterns, which real prices need not have.",
    RANDOM_WALK: "The market 'random-walk' is simulated too, and has no pattern to find.",
    **{name: f"The market {name!r} is simulated, with a planted pattern." for name in PATTERNS},
}
OF_FILES = (
    "In a price file, a world is one period of its test bars, and no period counts twice, "
    "whatever --worlds is. One period gives no interval; set bars to cut it into several."
)
CHANGED = "A price file changed while this batch ran. Run it again, with another --out."


def forex_page(results: Results) -> Page:
    rows = results.played
    notes, warnings = [NOTES[each] for each in NOTES if each in set(rows["market"])], []
    if "checksum" in rows:
        notes.append(OF_FILES)
        # The same bars are one world, in however many scenarios they are traded.
        periods = results.rows.groupby(["checksum", "first_bar"]).ngroup()
        numbers = (-1 - periods).fillna(results.rows["world_number"]).astype(int)
        results = replace(results, rows=results.rows.assign(world_number=numbers))
        if not all(each in str(results.settings["rules"]) for each in rows["checksum"].dropna()):
            warnings.append(CHANGED)
    page = general_page(results)
    findings = _by_market(results.played) if rows["market"].nunique() > 1 else page.answer
    answer = [" ".join([NO_EVIDENCE, "Never trading scores 0.", *notes]), *findings]
    sections = [*page.sections[:2], _trades(rows), *page.sections[2:]]
    return Page(page.title, answer, sections, [*warnings, *page.warnings])


def _by_market(rows: DataFrame) -> list[str]:
    """A mean over unlike markets would answer no one's question."""
    design = Design("score", "Profit", False, "market")
    markets = rows.assign(world=rows["world_number"]).groupby("market", sort=False)
    return [
        f"Market {name!r}. {' '.join(Comparison(own, design).answer())}" for name, own in markets
    ]


def _trades(rows: DataFrame) -> Section:
    means = rows.groupby(["market", "selector"], sort=False)[
        ["trades", "wins", "fees_paid", "profit"]
    ]
    numbers = means.mean().reset_index()
    table = numbers.round(1).rename(columns=lambda name: name.replace("_", " ").capitalize())
    return Section("Trades", "Means an episode.", table=table, name="trades", numbers=numbers)
