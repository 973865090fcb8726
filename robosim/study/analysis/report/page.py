"""The report that suits the study's role and design, with the participant as the unit."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from robosim.lab.reports.page import Page, Section, write_report
from robosim.study.analysis.measures import Dataset
from robosim.study.analysis.report import effects, procedure, roles
from robosim.study.analysis.report.effects import Effects
from robosim.study.analysis.report.questions import question_sections
from robosim.study.data.outputs import REPORT, claim_output, clear
from robosim.study.design.protocol import BYSTANDER, OPERATOR

NOT_PEOPLE = (
    "This is a rehearsal. Every “participant” here is a scripted {role}, who fills in the "
    "questionnaires at random. It shows the form of the report, and says nothing about people."
)


def publish(data: Dataset, stations: Sequence[Path]) -> tuple[Page, Path]:
    page, folder = study_page(data), claim_output(stations, REPORT)
    clear(folder, REPORT)
    return page, write_report(page, folder)


def study_page(data: Dataset) -> Page:
    records, protocol = data.records, data.protocol
    title = f"{protocol.title}: {data.who}"
    if data.matched:
        title += f" against {roles.opponent_name(data)}"
    elif not records.scripted:
        title += f" as {protocol.role}s"
    answer, warnings = ["No trial can be analysed yet; see the exclusions."], []
    sections: list[Section] = []
    if data.trials:
        (answer, sections), warnings = _results(data), list(procedure.warnings_about(data))
    sections += [procedure.exclusions_section(records), procedure.settings_section(records)]
    if not records.scripted:
        return Page(title, answer, sections, warnings)
    sections = [_marked_scripted(each, data.who) for each in sections]
    warnings.insert(0, NOT_PEOPLE.format(role=protocol.role))
    return Page(f"Rehearsal of {title}", answer, sections, warnings)


def _results(data: Dataset) -> tuple[list[str], list[Section]]:
    outcomes, ratings = (list(map(Effects, each)) for each in (data.outcomes, data.ratings))
    main, *others = measures = [*outcomes, *ratings]
    answer, opening = _opening(data, main)
    return [*answer, *effects.further_findings(others)], [
        *opening,
        *(each.section() for each in measures if each.measure.drawn),
        *effects.items_section([each for each in ratings if not each.measure.drawn]),
        *question_sections(data),
        *effects.tests_section(measures),
        *effects.differences_section(measures),
        *procedure.order_effects(data),
        procedure.orders_section(data),
    ]


def _opening(data: Dataset, main: Effects) -> tuple[list[str], list[Section]]:
    """The role's own question, and the main measure in words."""
    sample, design = main.measure.sample, main.design
    mean = design.number(fmean(np.nanmean(sample.values, axis=1)))
    count = f"{len(sample.group)} {data.who}" if len(sample.group) > 1 else "one participant"
    summary = " ".join([f"{design.label} is {mean} on average, over {count}.", *main.sentences()])
    if data.matched:
        comparison = roles.against_opponent(data)
        answer, sections = comparison.answer(), comparison.sections()
        if data.protocol.role == OPERATOR:
            answer.append(roles.asking_in_words(comparison.rows))
            sections.append(roles.asking_section(comparison.rows))
        return [*answer, summary], sections
    if data.protocol.role == BYSTANDER:
        answer, sections = roles.answering(data)
        return [*answer, summary], sections
    return [summary], list(roles.selectors_section(data))


def _marked_scripted(section: Section, who: str) -> Section:
    """Figures and tables travel without the page, so each says what it is."""
    if section.figure is not None:
        section.figure.suptitle(f"Rehearsal: {who}, not people", fontsize=9)
    if section.table is None or not section.name:
        return section
    numbers = section.table if section.numbers is None else section.numbers
    first = section.table.columns[0]
    table = section.table.rename(columns={first: f"{first} (scripted)"})
    return replace(section, table=table, numbers=numbers.assign(data="scripted"))
