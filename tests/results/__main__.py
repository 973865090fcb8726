"""Measures the docs' results, and writes them into their pages: `python -m tests.results`."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.results import (
    forex,
    games,
    junior_high,
    leading,
    pictures,
    pursuit,
    stag_hunt,
    table,
    teaching,
)

WRITERS = {
    "table": (table.four_people, table.other_tasks),
    "games": (games.figure_2, games.table_3, games.authors_choices),
    "pursuit": (pursuit.teams, pursuit.table_5, pursuit.grids),
    "stag-hunt": (stag_hunt.selectors, stag_hunt.hunters),
    "junior-high": (junior_high.selectors, junior_high.gene_sets, junior_high.checkers),
    "forex": (forex.selectors, forex.rules, forex.leak),
    "leading": (leading.unknown_teammates, leading.lengths),
    "teaching": (teaching.heuristics, teaching.unknown_learners, teaching.normal_arms),
    "pictures": (pictures.gallery, pictures.animation, pictures.tutorial),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(WRITERS))
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep and reuse the batches")
    options = parser.parse_args()
    if unknown := set(options.areas).difference(WRITERS):
        parser.error(f"unknown area {min(unknown)}; use one of: {', '.join(WRITERS)}")
    with TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for area in options.areas or WRITERS:
            for writer in WRITERS[area]:
                writer(folder)


if __name__ == "__main__":
    main()
