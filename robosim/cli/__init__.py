"""The command line: it parses, calls and prints.

Each command imports what it needs when it runs, which keeps `--help` and `run` quick to start.
"""

import sys

from robosim.errors import InputError


def main() -> None:
    from robosim.cli.app import app

    try:
        app(prog_name="robosim")
    except (InputError, OSError) as error:
        print(f"robosim: {error}", file=sys.stderr)
        sys.exit(2)
