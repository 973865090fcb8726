"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ScenarioName = Annotated[
    str,
    Argument(
        metavar="[SCENARIO]",
        help="A bundled name (see 'robosim scenarios'), a TOML file, or 'random'.",
    ),
]
Selector = Annotated[
    str,
    Option(metavar="NAME", help="Who chooses, as NAME[:OPTION=VALUE]. See 'robosim selectors'."),
]
Bystander = Annotated[
    str | None,
    Option(
        metavar="KIND",
        help="unresponsive, helpful, fully-responsive or malicious, for the whole run.",
    ),
]
Pace = Annotated[
    float | None, Option(metavar="SECONDS", help="The bystander's mean time for a move (4).")
]
Seed = Annotated[int | None, Option(metavar="N", help="Decides a random world, and all luck.")]
TimeLimit = Annotated[
    float | None, Option(metavar="SECONDS", help="When an unfinished run ends (600).")
]
NeedsHelp = Annotated[
    bool,
    Option("--needs-help", help="Random worlds also get blocks out of reach or on the floor."),
]
ModelFiles = Annotated[
    list[Path] | None,
    Option("--model", metavar="FILE", help="A model from 'robosim train', not the shipped one."),
]
Jobs = Annotated[
    int | None, Option(metavar="N", min=1, max=1024, help="Worker processes (one for each core).")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Plugins = Annotated[
    list[Path] | None,
    Option(
        "--plugin",
        metavar="FILE.py",
        help="Run this Python file, for its selectors, generators, checkers and bystanders.",
    ),
]
