"""`study power`: the participants that each of a study's tests needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from pandas import DataFrame

from robosim.errors import InputError
from robosim.files.names import match_name
from robosim.study.analysis.measures import LEAD, SCORE, Dataset, Measure, layout_of
from robosim.study.analysis.statistics.models import NO_VARIANCE
from robosim.study.analysis.statistics.power import CAUTION, OPPONENT, STUDIES, Truth
from robosim.study.analysis.statistics.sample import Layout, Sample, Term
from robosim.study.data.records import Records, read_station, read_stations
from robosim.study.data.store import PERSON, PILOT
from robosim.study.design.plan import Plugins, StudyPlan
from robosim.study.design.protocol import MAX_PARTICIPANTS, PROTOCOL, Protocol
from robosim.study.design.settings import protocol_of
from robosim.study.sessions.trial import replaces_selector

LEAST_FREEDOM = 2
DESIGN_KEYS = {"role", "domain", "repeats", "time_limit", "set", "selector", "scenario"}
STATE_ONE = "or state an effect size, such as --effect 0.5"


@dataclass(frozen=True)
class Estimate:
    """One truth for each test, with what they rest on in words."""

    protocol: Protocol
    truths: Sequence[Truth]
    notes: Sequence[str]
    freedom: int | None = None
    """Of the spread, if a pilot gave it."""

    def only(self, factor: str | None) -> Estimate:
        if factor is None:
            return self
        known = {_name(each.term): each for each in self.truths}
        return replace(self, truths=[known[match_name(factor, known, "factor")]])

    def table(self, wanted: float) -> DataFrame:
        planned, rows = self.protocol.participants, []

        def needed(truth: Truth) -> str:
            return str(truth.needed(wanted, MAX_PARTICIPANTS) or f"over {MAX_PARTICIPANTS}")

        for truth in self.truths:
            row = {
                "Effect of": _name(truth.term),
                f"Power with {planned}": f"{truth.power(planned):.0%}",
                f"Needed for {wanted:.0%}": needed(truth),
            }
            if self.freedom:
                row["If noisier"] = needed(truth.cautious(self.freedom))
            rows.append(row)
        return DataFrame(rows)

    def footnotes(self) -> Iterator[str]:
        yield f"Each figure is from {STUDIES:,} simulated studies, given the report's own test."
        if self.freedom:
            yield f"'If noisier' takes the spread at its {CAUTION:.0%} upper confidence limit."
        if (step := self.protocol.order_count * self.protocol.group_count) > 1:
            yield f"Round up to a multiple of {step} for a balanced design, and allow for dropouts."


def _name(term: Term) -> str:
    return " × ".join(term) or "opponent"


def _single_terms(layout: Layout, matched: bool) -> list[Term]:
    terms = [OPPONENT] * matched + [each for each in layout.terms if len(each) == 1]
    if not terms:
        raise InputError("nothing varies in this measure, so it has no test; add a factor")
    return terms


def from_effect_size(folder: Path, effect: float, plugins: Plugins) -> Estimate:
    plan = StudyPlan(folder, plugins)
    protocol, layout = plan.protocol, layout_of(plan.protocol)
    matched = replaces_selector(protocol.role, plan.domain, plan.trials(1)[-1].scenario)
    truths = [Truth.stated(layout, term, effect) for term in _single_terms(layout, matched)]
    note = (
        f"For an effect size of {effect:g}, as the report gives it, on any measure taken at each "
        "trial. It lies between two levels, with any others midway."
    )
    return Estimate(protocol, truths, [note])


def from_pilot(
    folders: Sequence[Path], name: str, difference: float | None, plugins: Plugins
) -> Estimate:
    if len(folders) == 1 and not read_station(folders[0], plugins).participants:
        raise InputError(
            f"{folders[0]}: holds no participant; seat some with 'robosim study run --pilot', "
            + STATE_ONE
        )
    data = Dataset(_with_pilots(read_stations(folders, plugins)), plugins)
    if not data.trials:
        raise InputError(f"{folders[0]}: nobody has finished yet; finish a pilot, {STATE_ONE}")
    measures = {e.name: e for e in reversed((*data.outcomes, *data.ratings)) if e.tested}
    measure = measures[match_name(name, reversed(measures), "measure")]
    pilot, truths = _pilot(measure), []
    terms = _single_terms(pilot.layout, data.matched and measure.name == SCORE)
    if difference is None:
        terms += [each for each in pilot.layout.terms if len(each) > 1]
        basis = (
            "with the differences that they showed, less what noise adds. A small pilot shows "
            "those poorly: --difference takes the least that would matter to you"
        )
    else:
        basis = f"with their spread, and a difference of {difference:g} between two levels"
    for term in terms:
        sample = _pilot(measures[LEAD]) if term == OPPONENT else pilot
        weights = sample.layout.contrast(term).cells
        if np.trace(weights.T @ sample.covariance @ weights) < NO_VARIANCE:
            raise InputError(
                f"{measure.name}: its difference by {_name(term)} does not vary in the pilot, so "
                f"its spread is unknown. Seat more pilots, choose another --measure, {STATE_ONE}"
            )
        if difference is None:
            truths.append(Truth.piloted(sample, term))
        else:
            truths.append(Truth.apart(sample.layout, term, difference, sample.covariance))
    notes = [f"{measure.design.label}, from {len(pilot.group)} {data.who}, {basis}."]
    if data.records.scripted:
        notes.append("These were scripts, so the figures say nothing about people.")
    protocol = data.protocol
    if (folders[0] / PROTOCOL).is_file():
        planned = StudyPlan(folders[0], plugins).protocol
        protocol = protocol.model_copy(update={"participants": planned.participants})
        if _design(planned) != _design(protocol):
            notes.append("The protocol has changed since; this is for the design that they met.")
    return Estimate(protocol, truths, notes, pilot.freedom)


def _pilot(measure: Measure) -> Sample:
    pilot = measure.sample.complete
    lacks_group = pilot.layout.between != measure.layout.between or not pilot.sizes.all()
    if lacks_group or pilot.freedom < LEAST_FREEDOM:
        least = len(measure.layout.groups) + LEAST_FREEDOM
        raise InputError(
            f"{measure.name}: {len(pilot.group)} participants have all its values; it takes "
            f"{least}, with one in every group. Seat more pilots, {STATE_ONE}"
        )
    return pilot


def _design(protocol: Protocol) -> tuple[Any, ...]:
    """What a pilot must share with the study. Wording is often mended between pilots."""
    scales = [(e.name, e.when, e.kind, e.points, e.reverse) for e in protocol.questions]
    return protocol.model_dump(include=DESIGN_KEYS), layout_of(protocol), scales


def _with_pilots(records: Records) -> Records:
    """Those who met the study's design count here, though they count nowhere else."""
    design = _design(records.protocol)
    participants = [
        {**each, "role": PERSON}
        if each["role"] == PILOT and _design(protocol_of(each["settings"])) == design
        else each
        for each in records.participants
    ]
    return replace(records, participants=participants)
