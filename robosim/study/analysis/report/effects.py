"""What the factors did to each measure: in words, figures and tables."""

import math
from collections.abc import Iterator, Sequence

from pandas import DataFrame

from robosim.core.measures import typeset
from robosim.lab.reports.comparison import NONE, shown_interval, shown_p
from robosim.lab.reports.page import Section
from robosim.lab.statistics import ALPHA, holm
from robosim.study.analysis.measures import Measure
from robosim.study.analysis.report.figure import label_of, points_figure
from robosim.study.analysis.statistics.findings import Findings
from robosim.study.analysis.statistics.sample import Term

TESTS = (
    "The participant is the unit, and repeats of a cell are averaged. Two cells within "
    "participants get a paired t-test, and groups alone get Welch's test or, with several factors, "
    "an analysis of variance. Other designs get a mixed model with a random effect for each "
    "participant, and Huynh and Feldt's correction. No p here is corrected for the others, so "
    "where nothing has an effect, one in twenty is still below 0.05."
)
DIFFERENCES = (
    "Each is averaged over the other factors. The effect size is the difference over a standard "
    "deviation: that of a participant's own difference, or between groups, of their own mean. "
    "Holm p is corrected over the pairs of one factor and measure; the intervals are not."
)


def term_name(term: Term) -> str:
    return " × ".join(term)


def _number(value: float, form: str = "z.2f") -> str:
    return NONE if math.isnan(value) else typeset(value, form)


class Effects:
    """Of one measure."""

    def __init__(self, measure: Measure) -> None:
        self.measure, self.design = measure, measure.design
        self.findings = Findings(measure.sample, measure.tested)
        self.means = list(self.findings.means(*self.design.limits))

    def sentences(self) -> list[str]:
        ps = {term: test.p for term, test in self.findings.tests.items()}
        told = [self.sentence(term) for term, p in ps.items() if p < ALPHA]
        unclear = (f"{term_name(t)} (p {shown_p(p, '= ')})" for t, p in ps.items() if p >= ALPHA)
        if listed := ", ".join(unclear):
            told.append(f"No clear effect of: {listed}.")
        if listed := ", ".join(term_name(term) for term, p in ps.items() if math.isnan(p)):
            told.append(f"Too little data or variation to test: {listed}.")
        return told

    def sentence(self, term: Term) -> str:
        """For an effect that is clear."""
        test = f"p {shown_p(self.findings.tests[term].p, '= ')}"
        if len(term) > 1:
            return f"The effect of {term[0]} depends on {term[1]} ({test})."
        pairs = [each for each in self.findings.differences if each.factor == term[0]]
        widest = max(pairs, key=lambda each: abs(each.difference))
        gap = f"{widest.level} minus {widest.other} is {self.design.number(widest.difference)}"
        if len(pairs) > 1:
            return f"It differs by {term[0]} ({test}); at the widest, {gap}."
        interval = shown_interval(self.design, widest.low, widest.high)
        return f"It differs by {term[0]}: {gap} (95% interval {interval}, {test})."

    def table(self) -> tuple[DataFrame, DataFrame]:
        """As it is shown, and unrounded."""
        numbers = DataFrame(self.means).drop(columns=["group", "cell"])
        numbers.insert(0, "condition", [label_of(each.cell + each.group) for each in self.means])
        shown = {
            "Condition": numbers["condition"],
            "Participants": numbers["n"],
            "Mean": numbers["mean"].map(self.design.number),
            "95% interval": [
                shown_interval(self.design, each.low, each.high) for each in self.means
            ],
        }
        return DataFrame(shown), numbers

    def section(self) -> Section:
        measure, (table, numbers) = self.measure, self.table()
        joined = ", joined by a line" if len(measure.sample.layout.cells) > 1 else ""
        key = f"A dot is a participant{joined}. Diamonds are means, with 95% t intervals."
        text = " ".join(filter(None, [measure.text, *self.sentences(), key]))
        figure = points_figure(measure.sample, self.means, self.design)
        return Section(self.design.label, text, figure, table, measure.file, numbers)


def further_findings(others: Sequence[Effects]) -> list[str]:
    """Among many tests some stand out by luck, so only those that survive correction are told."""
    tests = [(e, term, test.p) for e in others for term, test in e.findings.tests.items()]
    tests = [each for each in tests if not math.isnan(each[2])]
    if not tests:
        return []
    clear = [
        f"{each.design.label}. {each.sentence(term)}"
        for (each, term, _), p in zip(tests, holm([p for *_, p in tests]), strict=True)
        if p < ALPHA
    ]
    count = f"Tests of the other measures: {len(tests)}. Clear after Holm's correction for them all"
    return [f"{count}: {len(clear) or 'none'}.", *clear]


def items_section(items: Sequence[Effects]) -> Iterator[Section]:
    if items:
        shown, numbers = [], []
        for each in items:
            table, unrounded = each.table()
            shown += [{"Item": each.measure.name, **row} for row in table.to_dict("records")]
            numbers += [{"item": each.measure.name, **row} for row in unrounded.to_dict("records")]
        text = " ".join(f"{each.measure.name}: {each.measure.text}" for each in items)
        yield Section(
            "The subscales' items", text, None, DataFrame(shown), "items", DataFrame(numbers)
        )


def tests_section(measures: Sequence[Effects]) -> Iterator[Section]:
    numbers = DataFrame(
        {
            "measure": each.design.label,
            "effect": term_name(term),
            "test": model.name,
            "n": len(model.sample.group),
            "f": test.f,
            "df_effect": test.numerator,
            "df_error": test.denominator,
            "p": test.p,
        }
        for each in measures
        if (model := each.findings.model)
        for term, test in each.findings.tests.items()
    )
    if numbers.empty:
        return
    table = numbers[["measure", "effect", "test"]].rename(columns=str.capitalize)
    table["Participants"], table["F"] = numbers["n"], numbers["f"].map(_number)
    table["Degrees of freedom"] = [
        NONE if math.isnan(pair[0]) else ", ".join(f"{round(each, 1):g}" for each in pair)
        for pair in zip(numbers["df_effect"], numbers["df_error"], strict=True)
    ]
    table["p"] = numbers["p"].map(shown_p)
    yield Section("Tests", TESTS, None, table, "tests", numbers)


def differences_section(measures: Sequence[Effects]) -> Iterator[Section]:
    pairs = [(each.design, pair) for each in measures for pair in each.findings.differences]
    table = DataFrame(
        {
            "Measure": design.label,
            "Levels": f"{pair.level} minus {pair.other}",
            "Difference": design.number(pair.difference),
            "95% interval": shown_interval(design, pair.low, pair.high),
            "Effect size": _number(pair.effect),
            "p": shown_p(pair.p),
            "Holm p": shown_p(pair.p_holm),
        }
        for design, pair in pairs
    )
    if pairs:
        numbers = DataFrame({"measure": design.label, **pair._asdict()} for design, pair in pairs)
        yield Section("Differences between levels", DIFFERENCES, None, table, "levels", numbers)
