"""Repeated games beside the paper."""

from robosim.lab.statistics import with_interval
from tests.results.pages import (
    beside_the_paper,
    episodes,
    number,
    pooled,
    report_table,
    write,
)

BATCH = "games batch"
BASELINES = {"bbl": "BBL", "eee": "EEE", "spp": "S++"}
FIGURE_2 = {"bbl": "p < 0.001", "eee": "p < 0.001", "spp": "p = 0.004"}
TABLE_3 = {
    "train": (0.02, 0.17, 0.20),
    "test": (0, 0.11, 0.09),
    "self-play": (0.21, 0.28, 0.14),
    "learners": (0.02, 0.02, 0.03),
    "all": (None, None, None),
}


def figure_2(folder):
    leads = -pooled(report_table(folder, BATCH, "differences-i"))[["difference", "high", "low"]]
    table = (
        {
            "AlegAATr less": name,
            "robosim, pooled": with_interval(*leads.loc[selector], "z.3f"),
            "The paper, pooled": f"Ahead, {FIGURE_2[selector]}",
        }
        for selector, name in BASELINES.items()
    )
    write("replications", "figure 2", table)


def table_3(folder):
    leads = report_table(folder, BATCH, "table-3")
    write("replications", "table 3", beside_the_paper(leads, "Partners", BASELINES, TABLE_3))


def authors_choices(folder):
    rows = episodes(folder, "games batch authors")
    means = rows.pivot_table("normalised", "selector", "group", sort=False)
    leads = (means.loc["alegaatr"] - means.drop("alegaatr")).map(number, decimals=3)
    write(
        "replications",
        "authors",
        leads.rename(columns=str.capitalize).reset_index(names="AlegAATr less"),
    )
