"""What the writers of the docs' tables and pictures share."""

import re
import shlex
import subprocess
import sys

import pandas as pd

from robosim.lab.markdown import Passage, markdown_table
from robosim.lab.reports.page import REPORT
from robosim.lab.statistics import mean_interval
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
    return f"{value:z,.{decimals}f}".replace("-", "−")


def with_interval(mean, low, high, decimals):
    interval = "" if pd.isna(low) else f" ({number(low, decimals)} to {number(high, decimals)})"
    return number(mean, decimals) + interval


def estimate(values, decimals):
    """Their mean and its 95% interval."""
    return with_interval(*mean_interval(values), decimals)


def with_error(values, decimals=2):
    """Their mean ± one standard error."""
    values = pd.Series(values)
    return f"{number(values.mean(), decimals)} ± {number(values.sem(), decimals)}"


def write(page, name, rows, *notes):
    text = "\n\n".join([markdown_table(pd.DataFrame(rows)), *notes])
    print(text, end="\n\n", flush=True)
    Passage(DOCS / f"{page}.md", name).write(text)
