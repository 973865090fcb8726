"""The report of a Stag Hunt batch: the general one, with what was caught and with adaptability."""

from dataclasses import replace

import pandas as pd

from robosim.core.environment import SELF
from robosim.domains.stag_hunt.field import HARE, STAG
from robosim.domains.stag_hunt.hunters import HALF_SELF_PLAY, TEST_PARTNERS
from robosim.lab.reports.adaptability import Adaptability, Pairing
from robosim.lab.reports.page import Page, Section
from robosim.lab.running.store import Results

HARE_REWARD, STAG_REWARD = 3.377, 20.0
"""The authors' bounds: their mean for three greedy hare hunters, and a share of the stag."""


def _where(partners: str) -> dict[str, str]:
    return {"size": "15x15", "partners": partners}


ADAPTABILITY = Adaptability(
    [Pairing("own reward with two greedy-hare", _where("greedy-hare"), 0, HARE_REWARD)],
    [
        Pairing(f"team mean {label}", _where(partners), HARE_REWARD, STAG_REWARD, "team_reward")
        for label, partners in (
            ("in self-play", SELF),
            ("with two greedy-stag", "greedy-stag"),
            ("with one and a copy", HALF_SELF_PLAY),
        )
    ],
)


def stag_hunt_page(results: Results) -> Page:
    """With all the usual partners, the comparison is over the paper's nine, pooled over sizes."""
    conditions, rows = results.settings["conditions"], results.rows
    if set(results.settings["vary"].get("partners", ())) == {*TEST_PARTNERS, HALF_SELF_PLAY}:
        conditions = [each for each in conditions if each != "size"]
        rows = rows[rows["partners"] != HALF_SELF_PLAY]
    page = ADAPTABILITY.page(results, conditions, rows)
    at = [each.name for each in page.sections].index("summary") + 1
    return replace(page, sections=[*page.sections[:at], _catches(results), *page.sections[at:]])


def _catches(results: Results) -> Section:
    rows = results.played
    shares = {f"{prey.capitalize()} (%)": 100 * (rows["caught"] == prey) for prey in (STAG, HARE)}
    each = pd.DataFrame({**shares, "Team reward": rows["team_reward"], "Steps": rows["steps"]})
    keys = [rows[key].rename(key.capitalize()) for key in ("partners", "selector")]
    means = each.groupby(keys, sort=False).mean().reset_index()
    text = "The share of hunts that ended with each prey. The team reward is the hunters' mean."
    return Section("What was caught", text, table=means.round(1), name="catches", numbers=means)
