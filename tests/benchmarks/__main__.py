"""The tables of docs/performance.md, or the named ones: `python -m tests.benchmarks [AREA ...]`."""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

from robosim.lab.markdown import Passage, markdown_table

PAGE = Path(__file__).parents[2] / "docs" / "performance.md"
AREAS = ("peers", "authors", "interfaces", "growth", "window")


def show(name, text, write):
    print(f"\n{text}", flush=True)
    if write:
        Passage(PAGE, name).write(text)


def machine():
    system = f"{platform.system()} on {platform.machine()} with {os.cpu_count()} cores"
    return f"Measured under {system} and Python {platform.python_version()}."


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS))
    parser.add_argument("--peers", metavar="PYTHON", help="one that has the peers installed")
    parser.add_argument("--write", action="store_true", help=f"put the tables in {PAGE.name}")
    options = parser.parse_args()
    areas = options.areas or [each for each in AREAS if options.peers or each != "peers"]
    if unknown := set(areas).difference(AREAS):
        parser.error(f"unknown area {min(unknown)}; use one of: {', '.join(AREAS)}")
    if "peers" in areas and not options.peers:
        parser.error(f"the area peers needs --peers; see {PAGE.name}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program starts from bytecode.
    show("machine", machine(), options.write)
    for area in areas:
        rows = list(import_module(f"tests.benchmarks.bench_{area}").rows(options))
        show(area, markdown_table(import_module("pandas").DataFrame(rows)), options.write)


if __name__ == "__main__":
    main()
