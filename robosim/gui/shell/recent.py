"""The files last opened or saved, in either window."""

from pathlib import Path

from robosim.gui.widgets.actions import settings

MOST_RECENT = 8


def recent_files() -> list[str]:
    return str(settings().value("recent", "")).splitlines()


def remember(path: Path) -> None:
    paths = list(dict.fromkeys([str(path.resolve()), *recent_files()]))
    settings().setValue("recent", "\n".join(paths[:MOST_RECENT]))
