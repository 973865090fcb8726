"""Every benchmark, or those named: `python -m tests.benchmarks [AREA ...]`."""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

if __name__ == "__main__":
    areas = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        # An installed program starts from compiled bytecode. Medians leave out the first start.
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for area in sys.argv[1:] or sorted(areas):
            print(f"\n== {area} ==", flush=True)
            # A process each, so that one area's memory does not count against the next.
            subprocess.run([sys.executable, "-m", f"tests.benchmarks.bench_{area}"], check=True)
