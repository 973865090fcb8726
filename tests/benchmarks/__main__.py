"""Every benchmark, or those named: `python -m tests.benchmarks [AREA ...]`."""

import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

if __name__ == "__main__":
    areas = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
    chosen, sys.argv[1:] = sys.argv[1:] or sorted(areas), []
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        # An installed program starts from compiled bytecode. Medians leave out the first start.
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for area in chosen:
            print(f"\n== {area} ==", flush=True)
            importlib.import_module(f"tests.benchmarks.bench_{area}").main()
