"""The `run` command that repeats an episode of a batch."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit

from robosim.core.domain import Domain
from robosim.core.settings import (
    find_shortcut,
)
from robosim.files.names import plain_name


def setting_options(domain: Domain, settings: Mapping[str, Any]) -> list[str]:
    words = []
    for key, value in settings.items():
        shortcut = find_shortcut(domain, key)
        if shortcut is not None and shortcut.metavar:
            words += [f"--{plain_name(key)}", str(as_cell(value)).removesuffix(".0")]
        elif shortcut is not None and value is True:
            words += [f"--{plain_name(key)}"]
        else:
            words += ["--set", f"{key}={as_cell(value) if value is not True else 'true'}"]
    return words


def as_cell(value: Any) -> Any:
    """A list or a table as the TOML that `--set` takes."""
    if not isinstance(value, list | dict):
        return value
    holder = tomlkit.array()
    holder.append(_without_none(value))
    return holder.as_string()[1:-1]


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(each) for key, each in value.items() if each is not None}
    return list(map(_without_none, value)) if isinstance(value, list) else value


def command_line(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
