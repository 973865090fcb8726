"""The command line: it parses, calls and prints."""

import gc
import io
import sys

from robosim.errors import InputError
lazy from robosim.cli.app import application

GC_THRESHOLD = 50_000
"""Imports and episodes make many objects and little garbage, so it is sought less often."""


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # PYTHONIOENCODING may name an older encoding, which lacks Û and the minus sign.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        application(sys.argv[1:])(prog_name="robosim")
    except (InputError, OSError) as error:
        print(f"robosim: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
