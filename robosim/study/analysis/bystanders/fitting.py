"""`study fit`: a population from the bystanders' recordings, and a check of it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pandas import DataFrame

from robosim.aat.seeds import stream
from robosim.core.domain import Domain
from robosim.core.simulator import Simulator
from robosim.core.training import Progress
from robosim.domains.table.scenarios.population import (
    PARTICIPANTS,
    SCRIPTED,
    HeldPopulation,
    Population,
)
from robosim.domains.table.scenarios.scenario import BlockEntry, Scenario
from robosim.errors import InputError
from robosim.files.names import match_name
from robosim.files.schema import validate
from robosim.study.analysis.bystanders.conduct import Conduct
from robosim.study.analysis.bystanders.traits import fit_people
from robosim.study.analysis.trials import conduct_in
from robosim.study.data.records import Records
from robosim.study.data.store import Row
from robosim.study.design.plan import load_simulator
from robosim.study.design.protocol import BYSTANDER

REPLAYS = 200
"""About so many episodes are played for a check, however large the study."""


class Observed(NamedTuple):
    """One participant's trials."""

    trials: list[Row]
    conduct: list[Conduct]


def file_name(levels: Sequence[str]) -> str:
    """So that a population for each level can lie side by side."""
    words = re.sub(r"\W+", "-", " ".join(levels))[:60]
    return f"population-level-{words}.toml" if levels else "population.toml"


def known_levels(records: Records, typed: Sequence[str]) -> list[str]:
    known = [each.label for each in records.protocol.levels]
    return sorted({match_name(each, known, "level") for each in typed}, key=known.index)


def observe(records: Records, levels: Sequence[str] = ()) -> list[Observed]:
    """The trials that the report analyses, or those of them that have all of `levels`."""
    if (role := records.protocol.role) != BYSTANDER:
        raise InputError(f"only bystanders can be fitted, and this study's role is {role}")
    own: dict[str, Observed] = defaultdict(lambda: Observed([], []))
    for trial in records.trials:
        if records.exclusion(trial) or not set(levels) <= set(trial["levels"].values()):
            continue
        if (conduct := conduct_in(records, trial)) is None:
            raise InputError(f"{trial['recording']}: is missing; restore it from a backup")
        own[trial["participant"]].trials.append(trial)
        own[trial["participant"]].conduct.append(conduct)
    if not own:
        which = f" has all of {', '.join(levels)} and" if levels else ""
        raise InputError(f"no trial{which} can be analysed; see 'robosim study status'")
    if not any(trial["outcome"]["requests"] for each in own.values() for trial in each.trials):
        raise InputError(
            "the robot never asked for help in these trials, so there is no answer to fit"
        )
    return list(own.values())


def fit_population(observed: Sequence[Observed], scripted: bool) -> Population:
    """In order of their traits, so that a line does not show whose it is."""
    people = fit_people([each.conduct for each in observed])
    people.sort(key=lambda each: (each.willingness, each.delay, each.pace))
    return Population(fitted_to=SCRIPTED if scripted else PARTICIPANTS, people=tuple(people))


def traits_table(population: Population) -> DataFrame:
    people = DataFrame(each.model_dump() for each in population.people)
    table = people.agg(["mean", "min", "max"]).T.rename(columns=str.capitalize)
    return table.rename_axis("Trait").reset_index()


def held_out_times(
    records: Records, observed: Sequence[Observed], domain: Domain, progress: Progress
) -> DataFrame:
    """People who are fitted to half of the participants play the other half's trials."""
    halves, trials = (observed[::2], observed[1::2]), []
    for fitted, others in (halves, halves[::-1]):
        population = fit_population(fitted, records.scripted)
        trials += [{**t, "population": population} for each in others for t in each.trials]
    order = stream(0, "held out").permutation(len(trials))[:REPLAYS]
    return replayed(records, [trials[at] for at in sorted(order)], domain, progress)


def replayed(
    records: Records, trials: Sequence[Row], domain: Domain, progress: Progress
) -> DataFrame:
    """Each trial's time, and the mean time of its `population` on that table with that robot."""
    station = Path(records.participants[0]["station"])
    folder = station.resolve().parent if records.scripted else station

    @cache
    def simulator(model: str | None) -> Simulator:
        return load_simulator(folder, domain, model, Scenario())

    rows, repeats = [], math.ceil(REPLAYS / len(trials))
    for number, trial in enumerate(progress(trials, len(trials))):
        cell = records.protocol.cells[trial["condition"]]
        seeds = range(number * repeats, (number + 1) * repeats)
        for scenario in _with_population(trial, domain, seeds):
            run = simulator(cell.model).start(scenario, cell.selector)
            run.finish()
            rows.append((cell.selector, trial["outcome"]["score"], run.episode.score))
    return DataFrame(rows, columns=["selector", "recorded", "simulated"])


def _with_population(trial: Row, domain: Domain, seeds: Iterable[int]) -> Iterator[Scenario]:
    """The blocks lie as they did. Each seed draws a person, and gives other luck."""
    played = validate(Scenario, trial["scenario"], "the stored scenario", domain.catalog)
    held = HeldPopulation.model_construct(file=file_name(()), **dict(trial["population"]))
    person = played.bystander.model_copy(update={"kind": held.file, "population": held})
    keys = {"blocks": tuple(map(BlockEntry.of, played.starting_blocks())), "bystander": person}
    return (played.model_copy(update={**keys, "seed": seed}) for seed in seeds)


def times_table(times: DataFrame) -> DataFrame:
    means = times.groupby("selector", sort=False).mean()
    if len(means) > 1:
        means.loc["all"] = times[list(means)].mean()
    off = (means["simulated"] / means["recorded"] - 1).map("{:+.0%}".format)
    table = means.rename(columns=lambda name: f"{name.capitalize()} (s)").assign(Difference=off)
    return table.rename_axis("Robot").reset_index()
