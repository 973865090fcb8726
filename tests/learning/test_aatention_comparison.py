"""The comparison with the controls, and the report's figure of the checkers."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from robosim.domains import find_domain
from robosim.learning.aatention.comparison import entrants as who
from robosim.learning.aatention.comparison.beds import find_beds
from robosim.learning.aatention.comparison.running import Comparison
from robosim.learning.aatention.comparison.tables import Outcome, sections
from robosim.learning.aatention.network import shipped_network

DOORS = Path(__file__).with_name("doors.py")


def tables(gains, by_training=(0, 0, 0)):
    """Of the table's bed, with made-up times. The worlds differ far more than the selectors."""
    (bed,) = find_beds(["table"], find_domain, None)
    worlds = pd.DataFrame({"training": np.repeat(range(3), 20), "condition": 0, "milliseconds": 1})
    times = np.random.default_rng(0).normal(200, 50, len(worlds))
    luck = {who.HEAD: np.repeat(by_training, 20)}
    rows = {
        each: worlds.assign(value=times - gains.get(each, 0) - luck.get(each, 0))
        for each in who.entrants_of(bed, each_source=True)
    }
    return {each.name: each.table for each in sections([Outcome(bed, rows)])}


def test_shares_of_the_lead_are_paired_and_count_the_luck_of_training():
    made = tables({who.ALEGAATR: 20, who.FROZEN: 10, who.HEAD: 20, who.UNTRAINED: 15}, (-4, 0, 4))
    kept = made["kept"].iloc[0]
    assert (kept["The lead"], kept["AlegAAATr"]) == ("20 (20 to 20)", "50 (50 to 50)")
    assert kept["SMAlegAAATr"] == "100 (80 to 120)"
    transfer = made["transfer"].query("Data == 'All' and Selector == 'AlegAAATr'")
    untrained = transfer.set_index("Control").loc[who.UNTRAINED.label]
    assert list(untrained[2:]) == ["−25 (−25 to −25)", "–", "Table"]


def test_table_iv_has_a_row_for_each_source():
    jhg_alone = who.FROZEN._replace(sources=("junior-high",))
    scores = tables({jhg_alone: 30})["table-4"].set_index("Selector")["Table ↓"]
    means = [int(scores[f"AlegAAATr ({each})"].split()[0]) for each in ("JHG", "Chicken", "Both")]
    assert means[0] + 30 == means[1] == means[2]


def test_no_share_is_given_of_a_lead_that_is_not_there():
    assert tables({who.ALEGAATR: -1, who.FROZEN: 10})["kept"].loc[0, "AlegAAATr"] == "–"


def test_a_users_domain_is_compared_on_shared_worlds_and_resumes(tmp_path, monkeypatch):
    def find(name):
        return find_domain(name, [DOORS])

    monkeypatch.setattr(Comparison, "network", lambda *_: shipped_network())
    comparison, (bed,) = Comparison(tmp_path, find, jobs=1), find_beds(["Doors"], find, 4)
    tenth = who.OBSERVATION._replace(tenth=True)
    learned, random = (comparison.episodes(bed, each) for each in (tenth, who.RANDOM))
    assert list(learned.seed) == list(random.seed) and learned.seed.nunique() == 12
    assert learned.value.mean() > random.value.mean() + 1
    models = [comparison.model(bed, tenth, seed) for seed in range(3)]
    assert [each.training["worlds"] for each in models] == [10] * 3
    assert len({each.digest for each in models}) == 3
    monkeypatch.delattr("robosim.core.simulator.Simulator.start")
    assert comparison.episodes(bed, tenth).equals(learned)


@pytest.mark.parametrize("name", ["games", "Chicken", "games:chicken"])
def test_a_bed_is_found_by_any_of_its_names(name):
    assert "Chicken" in [bed.plan.name for bed in find_beds([name], find_domain, None)]


@pytest.mark.usefixtures("no_workers")
def test_a_report_lays_out_learned_checkers(robosim, tmp_path, undrawn_figures):
    words = ("--selectors", "alegaaatr,alegaatr", "--worlds", 2, "--jobs", 1, "--out", tmp_path)
    assert robosim("leading", "batch", *words).status == 0
    assert (tmp_path / "figures" / "embedding.svg").exists()
