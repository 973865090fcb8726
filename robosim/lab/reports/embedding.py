"""Figure 6 of the AATention paper: the checkers at a selector's decisions, laid out in a plane."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
lazy from sklearn.manifold import TSNE

from robosim.aat.model import Floats
from robosim.lab.figures.forecast_figure import plain
from robosim.lab.figures.groups import panels
from robosim.lab.figures.palette import style
from robosim.lab.reports.page import Section

LEAST_POINTS, MOST_POINTS, MOST_SELECTORS = 10, 600, 4
TEXT = (
    "A point is a decision in one of the first worlds, marked by the generator chosen. t-SNE puts "
    "decisions with like checkers close together; the axes mean nothing. Learned checkers are the "
    "chosen generator's own, and its description is one of their inputs, so clusters by generator "
    "are no sign of good choices."
)


def embedding_sections(rows: pd.DataFrame, generators: Sequence[str]) -> Iterator[Section]:
    """`rows` are those that have kept their checkers."""
    points = {
        str(selector): distinct
        for selector, some in rows.groupby("selector", sort=False)
        if len(distinct := _distinct(some["_checkers"])) >= LEAST_POINTS
    }
    if not points:
        return

    figure, grid = panels(list(points)[:MOST_SELECTORS], 3.6, across=2, shared=False, widest=5)
    handles = {}
    for axes, each in zip(grid, points.values(), strict=False):
        chosen, checkers = each[:, 0].astype(int), each[:, 1:]
        tsne = TSNE(perplexity=min(30, len(each) // 3), init="random", random_state=0)
        plane = tsne.fit_transform(checkers)
        for at in np.unique(chosen).tolist():
            colour, _, marker = style(at)
            x, y = plane[chosen == at].T
            (handles[at],) = axes.plot(x, y, marker, color=colour, markersize=3.5, alpha=0.7)
        axes.set(xticks=[], yticks=[])
    marks, names = zip(
        *((handles[at], plain(generators[at])) for at in sorted(handles)), strict=True
    )
    figure.legend(marks, names, loc="outside lower center", ncols=5, frameon=False, markerscale=2)
    yield Section("Checkers at each decision", TEXT, figure, name="embedding")


def _distinct(episodes: Iterable[list[list[float]]]) -> Floats:
    """An even sample. A row is the generator's number, then the checkers."""
    rows = [row for episode in episodes for row in episode]
    widest = max(map(len, rows), default=0)
    distinct = np.unique([row + [0] * (widest - len(row)) for row in rows], axis=0)
    return distinct[np.random.default_rng(0).permutation(len(distinct))[:MOST_POINTS]]
