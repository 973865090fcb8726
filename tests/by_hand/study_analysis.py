"""How well the study's tests, `study power` and `study fit` do on scripted participants.

python -m tests.by_hand.study_analysis SEED [tests] [power] [fit]

Each part rewrites its tables in docs/study-analysis.md.
"""

import math
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pandas as pd

from robosim.lab.markdown import Passage, markdown_table
from robosim.lab.statistics import ALPHA
from robosim.study.analysis import planning
from robosim.study.analysis.bystanders import fitting
from robosim.study.analysis.bystanders.traits import fit_people
from robosim.study.analysis.measures import Dataset
from robosim.study.analysis.statistics.findings import Findings
from robosim.study.analysis.statistics.sample import Sample
from robosim.study.data.records import read_station
from robosim.study.scripted import players
from robosim.study.scripted.rehearsal import rehearse
from tests.study.studies import study_of
from tests.table.tables import TABLE

PAGE = Path(__file__).parents[2] / "docs" / "study-analysis.md"
STUDIES, INCOMPLETE_STUDIES, LOST = 2000, 300, 0.1
HAND_PACE = 2
MEASURES = {"score": "Time", "fun": "Rating"}
SHORT_TRIALS = """
selector = "ask-first"
time_limit = 60
set.task.blocks = 4
questions = [{name = "fun", text = "Fun?", ends = ["No", "Yes"]}]
"""
EFFECT = '[{level = "cue 1", delay = 4, pace = 3, rating = 1.2}]'
POPULATIONS = {
    "Keen": {"willingness": 0.9, "delay": 1.0, "pace": 3.0, "tiring": 0.02},
    "Middling": {"willingness": 0.6, "delay": 2.5, "pace": 4.5, "tiring": 0.08},
    "Reluctant": {"willingness": 0.3, "delay": 4.0, "pace": 6.0, "tiring": 0.25},
}


class Design(NamedTuple):
    name: str
    factors: list[tuple[str, int, bool]]
    """Each one's name, its number of levels, and whether it is between participants."""
    participants: int
    pool: int


DESIGNS = [
    Design("2 within", [("cue", 2, False)], 12, 600),
    Design("3 between", [("cue", 3, True)], 36, 900),
    Design("2 × 2 within", [("cue", 2, False), ("load", 2, False)], 12, 600),
    Design("3 within × 2 between", [("cue", 3, False), ("load", 2, True)], 24, 720),
]


def rehearsed(folder, seed, participants, keys, scripts):
    keys = (
        f'role = "bystander"\nparticipants = {participants}\nworlds = {participants}\n'
        f"seed = {10_000 * seed}\nset.bystander.pace = {HAND_PACE}\n{keys}"
    )
    return rehearse(study_of(folder, keys, f"[rehearsal]\n{scripts}"))


def pool_of(folder, seed, design, effects):
    factors = ", ".join(
        f'{{name = "{name}", between = {str(between).lower()}, levels = ['
        + ", ".join(f'{{name = "{name} {at + 1}"}}' for at in range(levels))
        + "]}"
        for name, levels, between in design.factors
    )
    keys = f"{SHORT_TRIALS}factors = [{factors}]"
    return rehearsed(folder, seed, design.pool, keys, f"effects = {effects}")


def block_size(data):
    """So many slots in a row put the same few worlds once under every cell of every group."""
    return len(data.layout.cells) * len(data.layout.groups)


def rejections(data, name, participants, rng, shuffled=False, lost=0):
    """The share of studies with p < 0.05, by term. Each is drawn from the pool in whole blocks.

    Where no level does anything, a block's levels are `shuffled`, or the pool's own chance
    differences would count as effects.
    """
    measure = next(each for each in (*data.outcomes, *data.ratings) if each.name == name)
    pool, size, found = measure.sample, block_size(data), []
    names = sorted({each.participant for each in measure.values})
    blocks = np.argsort([data.records.by_name[each]["slot"] for each in names]).reshape(-1, size)
    order = rng.permutation if shuffled else np.arange
    for _ in range(INCOMPLETE_STUDIES if lost else STUDIES):
        drawn = rng.choice(blocks, participants // size)
        values = np.vstack([pool.values[e][:, order(len(pool.layout.cells))] for e in drawn])
        group = np.concatenate([order(len(pool.layout.groups))[pool.group[e]] for e in drawn])
        values[rng.random(values.shape) < lost] = np.nan
        kept = ~np.isnan(values).all(axis=1)
        tests = Findings(Sample(pool.layout, values[kept], group[kept])).tests
        found.append({term: test.p < ALPHA for term, test in tests.items()})
    return pd.DataFrame(found).mean()


def false_alarms(folder, seed, rng):
    for number, design in enumerate(DESIGNS):
        data = Dataset(read_station(pool_of(folder / f"none-{number}", seed + number, design, [])))
        for lost in (0, LOST) if design is DESIGNS[-1] else (0,):
            rates = {
                label: rejections(data, name, design.participants, rng, True, lost)
                for name, label in MEASURES.items()
            }
            for term in data.layout.terms:
                kinds = ("between" if each in data.layout.between else "within" for each in term)
                yield {
                    "Design": design.name + (f", {lost:.0%} of trials lost" if lost else ""),
                    "Participants": design.participants,
                    "Test": f"{' × '.join(term)} ({', '.join(dict.fromkeys(kinds))})",
                    **{label: f"{rate[term]:.1%}" for label, rate in rates.items()},
                }


def powers(folder, seed, rng):
    for number, design in enumerate(DESIGNS):
        smaller = design._replace(pool=design.pool // 3)
        pool = pool_of(folder / f"planted-{number}", seed + number, smaller, EFFECT)
        data = Dataset(read_station(pool))
        for name, label in MEASURES.items():
            (truth,) = planning.from_pilot([pool], name, None, None).only("cue").truths
            size = block_size(data)
            participants = size * math.ceil(truth.needed(0.8, design.pool) / size)
            yield {
                "Design": design.name,
                "Measure": label,
                "Participants": participants,
                "Predicted": f"{truth.power(participants):.0%}",
                "Found": f"{rejections(data, name, participants, rng)[('cue',)]:.0%}",
            }


def check_tests(folder, seed):
    yield "false alarms", false_alarms(folder, 100 * seed, np.random.default_rng(seed))


def check_power(folder, seed):
    yield "power", powers(folder, 100 * seed + 10, np.random.default_rng(seed))


def check_fit(folder, seed):
    keys = 'conditions = [{selector = "alegaatr"}, {selector = "ask-first"}]\nrepeats = 2'
    traits, times = [], []
    for number, (name, usual) in enumerate(POPULATIONS.items()):
        own = {}

        def play(trial, planted, *rest, own=own):
            own[trial._key["participant"]] = planted.model_dump()
            players.play(trial, planted, *rest)

        scripts = (
            "\n".join(f"{trait} = {value}" for trait, value in usual.items()) + "\nspread = 0.6"
        )
        with patch("robosim.study.scripted.participant.play", play):
            study = rehearsed(folder / name, 100 * seed + 20 + number, 48, keys, scripts)
        records = read_station(study)
        observed = fitting.observe(records)
        planted = pd.DataFrame(own[each.trials[0]["participant"]] for each in observed)
        planted["pace"] = planted["pace"].clip(lower=HAND_PACE)
        fitted = pd.DataFrame(map(dict, fit_people([each.conduct for each in observed])))
        traits += [
            {
                "Scripts": name,
                "Trait": trait,
                "Planted mean": f"{planted[trait].mean():.2f}",
                "Fitted mean": f"{fitted[trait].mean():.2f}",
                "Correlation": f"{planted[trait].corr(fitted[trait]):.2f}",
            }
            for trait in usual
        ]
        played = fitting.held_out_times(records, observed, TABLE, lambda trials, _: trials)
        rows = fitting.times_table(played).round(1).to_dict("records")
        times += [{"Scripts": name, **each} for each in rows]
    yield "traits", traits
    yield "times", times


def main(seed, *chosen):
    for part, check in {"tests": check_tests, "power": check_power, "fit": check_fit}.items():
        if part in chosen or not chosen:
            with tempfile.TemporaryDirectory() as folder:
                for name, rows in check(Path(folder), int(seed)):
                    passage, table = Passage(PAGE, name), markdown_table(pd.DataFrame(rows))
                    print(table, end="\n\n", flush=True)
                    passage.write(f"{table}\n\nSeed {seed}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
