"""The command line: it parses, calls and prints."""

import gc
import io
import sys

from robosim.errors import InputError


def main() -> None:
    # Imports and episodes make many objects and little garbage, so look for it less often.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Older encodings, as of a pipe on Windows, lack Û and the minus sign.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        from robosim.cli.app import application

        application(sys.argv[1:])(prog_name="robosim")
    except (InputError, OSError) as error:
        print(f"robosim: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
