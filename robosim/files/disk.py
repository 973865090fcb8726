"""Bounded reads, and writes that leave either the old file or the whole new one."""

import os
from pathlib import Path

from robosim.errors import InputError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); check the path") from error
    if len(content) > limit:
        raise InputError(f"{path}: is over the limit of {limit / 1e6:g} MB; is it the right file?")
    return content


def check_writable(path: Path, replace: bool = True) -> None:
    """Refuse an output path before long work is spent on it."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; give a file name")
    if path.exists() and not replace:
        raise InputError(f"{path}: already exists; choose another name, or add --force")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise InputError(f"{path}: its folder is missing or read-only; choose another place")


def write_atomically(path: Path, content: bytes) -> None:
    check_writable(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from error
    finally:
        draft.unlink(missing_ok=True)
