"""The lengths of optimal sequences, beside those of Stone's slides."""

import json

from tests.results.pages import command, write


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
