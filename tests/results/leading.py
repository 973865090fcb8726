"""Leading's results, and the lengths of optimal sequences beside those of Stone's slides."""

import json

from tests.results.pages import command, episodes, estimate, write


def unknown_teammates(folder):
    rows = episodes(folder, "leading batch unknown-teammates").query("not privileged")
    table = []
    for rounds, some in rows.groupby("rounds"):
        regrets = some.groupby("selector").regret
        best = regrets.mean().drop("alegaatr").idxmin()
        table.append(
            {
                "Rounds": rounds,
                "AlegAATr": estimate(regrets.get_group("alegaatr"), 1),
                "Best single generator": best,
                "Its regret": estimate(regrets.get_group(best), 1),
            }
        )
    write("leading", "unknown teammates", table)


def _mean_length(counts):
    return f"{sum(length * count for length, count in enumerate(counts, 1)) / sum(counts):.2f}"


def lengths(folder):
    found = json.loads(command("leading lengths --json"))
    table = (
        {
            "Size": "{rows}×{columns}".format(**each["shape"]),
            "Memory": each["shape"]["memory"],
            "Mean length": _mean_length(each["counts"]),
            "The slides'": _mean_length(each["slides"]),
            "p": f"{each['p']:.2f}",
        }
        for each in found["shapes"]
        if each["slides"]
    )
    over, from_opening = (
        sum(each[key] for each in found["shapes"])
        for key in ("over_bound", "over_bound_from_opening")
    )
    shapes = len(found["shapes"])
    note = (
        f"Of {shapes * found['matrices']:,} matrices in {shapes} shapes, {over} exceed the "
        f"conjectured bound from some start, and {from_opening} from a memory full of one row."
    )
    write("replications", "lengths", table, note)
