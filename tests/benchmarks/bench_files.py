"""Recordings and studies from the command line, at the usual size and at ten times that."""

import secrets
import tempfile
from pathlib import Path

import tomlkit

from tests.benchmarks.commands import cost


def report(label, *arguments):
    print("{}: {:.1f} s, {:.0f} MB".format(label, *cost(*arguments)), flush=True)


def recordings(folder):
    endless = ("--needs-help", "--seed", secrets.randbits(32))
    for seconds in (600, 6000):
        path = folder / f"{seconds}.robosim"
        report(f"record {seconds} s", "run", *endless, "--time-limit", seconds, "--record", path)
        report("  verify", "replay", path, "--verify")
        for form, suffix in (("csv", ".csv"), ("figure", ".png"), ("gif", ".gif")):
            report(f"  {form}", "replay", path, f"--{form}", path.with_suffix(suffix))


def studies(folder):
    for participants in (12, 120):
        study = folder / f"study{participants}"
        cost("study", "new", study)
        protocol = tomlkit.parse((study / "protocol.toml").read_text("utf-8"))
        protocol.update(participants=participants, seed=secrets.randbits(32))
        (study / "protocol.toml").write_text(tomlkit.dumps(protocol), "utf-8")
        report(f"rehearse {participants} participants", "study", "rehearse", study)
        for command in ("report", "export"):
            report(f"  {command}", "study", command, study / "rehearsal")


def main():
    with tempfile.TemporaryDirectory() as folder:
        recordings(Path(folder))
        studies(Path(folder))


if __name__ == "__main__":
    main()
