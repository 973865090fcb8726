"""What the writers of the docs' tables and pictures share."""

import re
import shlex
import subprocess
import sys

import pandas as pd

from robosim.core.measures import typeset
from robosim.lab.markdown import Passage, markdown_table
from robosim.lab.reports.page import REPORT
from robosim.lab.statistics import POOLED, mean_interval, with_interval
from tests.docs.pages import DOCS

PICTURES = DOCS / "pictures"
FIRST_SEED = 7_000_000
"""Of the episodes that are played without a batch."""


def command(words, *more):
    arguments = [sys.executable, "-m", "robosim", *shlex.split(words), *more]
    return subprocess.run(arguments, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def batch(folder, words, *more):
    """The folder of the batch `robosim WORDS`. One that has its report is not played again."""
    out = folder / re.sub(r"\W+", "-", words)
    if not (out / REPORT).exists():
        command(words, *more, "--out", out)
    return out


def episodes(folder, words, *more):
    return pd.read_csv(batch(folder, words, *more) / "episodes.csv")


def report_table(folder, words, name):
    return pd.read_csv(batch(folder, words) / "tables" / f"{name}.csv")


def number(value, decimals):
    return typeset(value, f"z,.{decimals}f")


def bracketed(cell, column, decimals):
    """A row of a report's table, with its interval."""
    return with_interval(cell[column], cell["low"], cell["high"], f"z,.{decimals}f")


def estimate(values, decimals):
    """Their mean and its 95% interval."""
    return with_interval(*mean_interval(values), f"z,.{decimals}f")


def with_error(values, decimals=2):
    """Their mean ± one standard error."""
    values = pd.Series(values)
    return f"{number(values.mean(), decimals)} ± {number(values.sem(), decimals)}"


def against_alegaatr(folder, words, heading, decimals, *sides):
    """Each selector's pooled score, its difference from AlegAATr's, and its adaptability."""
    means, gaps = (pooled(report_table(folder, words, name)) for name in ("summary", "differences"))
    scores = report_table(folder, words, "adaptability").set_index(["measure", "selector"])
    behind = {name: bracketed(each, "difference", decimals) for name, each in gaps.iterrows()}
    for name, mean in means["mean"].sort_values(ascending=False).items():
        yield {
            "Selector": name,
            heading: number(mean, decimals),
            "Less AlegAATr's": behind.get(name, ""),
            **{side: number(scores["mean"][side, name], 2) for side in sides},
            "Adaptability": bracketed(scores.loc["Adaptability", name], "mean", 2),
        }


def pooled(table):
    """The rows over all conditions, by selector."""
    return table[table.iloc[:, 0] == POOLED].set_index("selector")


def beside_the_paper(leads, heading, names, paper):
    """`leads` is a report's table 3 or 5. `paper` has a row of figures for each condition."""
    ours = leads.pivot_table("difference", leads.columns[0], "selector")
    for condition, figures in paper.items():
        row = {heading: condition.capitalize()}
        for (selector, name), figure in zip(names.items(), figures, strict=True):
            row[name] = number(ours.loc[condition, selector], 2)
            row[f"{name}, paper"] = "" if figure is None else number(figure, 2)
        yield row


def write(page, name, rows, *notes):
    text = "\n\n".join([markdown_table(pd.DataFrame(rows)), *notes])
    print(text, end="\n\n", flush=True)
    Passage(DOCS / f"{page}.md", name).write(text)
