"""What a sweep shows, in words. Each claim rests on a corrected test."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from pandas import DataFrame, Series

from robosim.lab.statistics import ALPHA, paired_differences
from robosim.lab.swept import Sweep

MOST_PANELS_TOLD = 6
MOST_CLAUSES = 4

Change = tuple[str, str, str]
"""A name before, a name after, and the place in words."""


def sweep_words(sweep: Sweep) -> list[str]:
    """A headline, then a paragraph for each panel if they are few."""
    paragraphs = []
    if len(sweep.selectors) > 1:
        led = sweep.cells[sweep.cells["leader"] != ""]
        passes = list(_changes(sweep, led, "leader"))
        if passes:
            clauses = [f"from {before} to {after} {where}" for before, after, where in passes]
            paragraphs.append(f"The lead passes {_listed(clauses)}.")
        paragraphs += _crossings(sweep, passes)
        if not passes:
            paragraphs.append(_standing(sweep, led["leader"]))
    lines = sweep.cells.groupby(["panel", "y"], sort=False)
    if len(lines) > (MOST_CLAUSES if sweep.y else MOST_PANELS_TOLD):
        return paragraphs or [_extremes(sweep)]
    trends = _trends(sweep)
    for _, cells in lines:
        name = sweep.line_name(cells["panel"].iloc[0], cells["y"].iloc[0])
        sentences = trends.get(name, [])[:MOST_CLAUSES]
        if len(lines) > 1 or cells["leader"].nunique() > 1:
            sentences += _leads(sweep, cells)
        if sentences:
            paragraphs.append(" ".join([f"Under {name}:", *sentences] if name else sentences))
    return paragraphs


def _listed(clauses: Sequence[str]) -> str:
    more = len(clauses) - MOST_CLAUSES
    return "; ".join([*clauses[:MOST_CLAUSES], *([f"and {more} more"] if more > 0 else [])])


def _changes(sweep: Sweep, cells: DataFrame, column: str) -> Iterator[Change]:
    """Where `column` goes from one name to another along an axis."""
    axes = {"x": sweep.x, "y": sweep.y}
    for along, held in ("xy", "yx"):
        axis, other = axes[along], axes[held]
        for _, line in cells.groupby(["panel", held], sort=False):
            for before, after in pairwise(line.sort_values(along).to_dict("records")):
                if axis and before[column] != after[column]:
                    where = f"between {axis.key} {before[along]:g} and {after[along]:g}"
                    under = [before["panel"], f"{other.key} {before[held]:g}" if other else ""]
                    if any(under):
                        where += f" ({', '.join(filter(None, under))})"
                    yield before[column], after[column], where


def _standing(sweep: Sweep, leaders: Series[str]) -> str:
    """For a sweep in which the lead never passes."""
    over = " and ".join(
        f"{axis.key} {axis.values[0]:g} to {axis.values[-1]:g}"
        for axis in (sweep.x, sweep.y)
        if axis
    )
    counts, points = leaders.value_counts(), len(sweep.cells)
    if counts.empty:
        return f"Over {over}, no selector is clearly ahead of all the others at any point."
    if counts.iloc[0] == points:
        return f"Over {over}, {counts.index[0]} leads throughout."
    tally = _listed([f"{name} leads at {n} of {points} points" for name, n in counts.items()])
    rest = "; at the rest none clearly does" if len(leaders) < points else ""
    where = " within any condition" if sweep.cells["panel"].nunique() > 1 else ""
    return f"Over {over}, the lead does not clearly change hands{where}: {tally}{rest}."


def _crossings(sweep: Sweep, passes: Sequence[Change]) -> Iterator[str]:
    """With the first selector. They need not be changes of lead, as a third may be level."""
    tests, first = sweep.differences[sweep.differences["clear"]], sweep.selectors[0]
    is_better = (tests["difference"] < 0) == sweep.design.minimise
    tests = tests.assign(ahead=tests["selector"].where(is_better, first))
    clauses = [
        f"{after} overtakes {before} {where}"
        for _, own in tests.groupby("selector", sort=False)
        for before, after, where in _changes(sweep, own, "ahead")
        if (before, after, where) not in passes
    ]
    if clauses:
        yield f"{_listed(clauses)}."


def _leads(sweep: Sweep, cells: DataFrame) -> list[str]:
    if len(sweep.selectors) == 1:
        return []
    if cells["leader"].nunique() == 1:
        leader = cells["leader"].iloc[0]
        return [f"{leader} leads throughout." if leader else "No selector is clearly ahead."]
    spans: dict[str, list[str]] = {}
    for leader, run in groupby(cells.to_dict("records"), lambda cell: cell["leader"]):
        first, *rest = (f"{cell['x']:g}" for cell in run)
        if leader:
            spans.setdefault(leader, []).append(f"{first} to {rest[-1]}" if rest else first)
    clauses = [f"{name} leads at {sweep.x.key} {', '.join(own)}" for name, own in spans.items()]
    otherwise = "; elsewhere none clearly does" if (cells["leader"] == "").any() else ""
    return [f"{_listed(clauses)}{otherwise}."]


def _trends(sweep: Sweep) -> dict[str, list[str]]:
    """By panel, how the first selector changes along `x`; over an option, each that has it."""
    design, rows = sweep.design, sweep.rows
    told = rows[~rows["flat"] if rows["flat"].any() else rows["selector"] == sweep.selectors[0]]
    keys = ["panel", "y", "selector"]
    told = told.assign(line=told.groupby(keys).ngroup(), at=told["x"].map(repr))
    along = replace(design, condition="line", group="at")
    clear = set()
    for end in (sweep.x.values[0], sweep.x.values[-1]):
        tests = paired_differences(told, along, repr(end))
        shown = tests[tests["p_holm"] < ALPHA]
        clear |= {(line, end, at) for line, at in zip(shown["line"], shown["at"], strict=True)}
    found: dict[str, list[str]] = {}
    for line, some in told.groupby("line"):
        means = some.pivot_table("value", "world", "x").dropna().mean().dropna()
        if len(means) < 2 or [*means.index[[0, -1]]] != [sweep.x.values[0], sweep.x.values[-1]]:
            continue
        (panel, y, name), (start, end) = some[keys].iloc[0], means.index[[0, -1]].tolist()
        first, last = (design.number(means[each]) for each in (start, end))
        change = f"shows no clear change ({first} to {last})"
        if means[start] == means[end]:
            change = f"starts and ends at {first}"
        elif (line, start, repr(end)) in clear:
            change = f"{'rises' if means[end] > means[start] else 'falls'} from {first} to {last}"
        sentence = (
            f"{name}'s mean {design.noun} {change} as {sweep.x.key} goes from {start:g} to {end:g}"
        )
        best = float(means.sort_values(ascending=design.minimise).index[0])
        if {(line, start, repr(best)), (line, end, repr(best))} <= clear:
            sentence += (
                f", and at {best:g} is better than at both ends ({design.number(means[best])})"
            )
        found.setdefault(sweep.line_name(panel, y), []).append(f"{sentence}.")
    return found


def _extremes(sweep: Sweep) -> str:
    design, means = sweep.design, sweep.means.sort_values("mean")
    least, most = (
        f"{design.number(cell['mean'])} "
        f"({sweep.line_name(cell['panel'], cell['y'])}, {sweep.x.key} {cell['x']:g})"
        for cell in means.iloc[[0, -1]].to_dict("records")
    )
    return f"{sweep.selectors[0]}'s mean {design.noun} ranges from {least} to {most}."
