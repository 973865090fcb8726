"""Bounded reads, and writes that leave either the old file or the whole new one."""

import hashlib
import os
import shutil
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
    if _is_stream(path):
        return
    if path.exists() and not replace:
        raise InputError(f"{path}: already exists; choose another name, or add --force")
    folder = Path(os.path.realpath(path)).parent
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"{path}: its folder is missing or read-only; choose another place")


def write_atomically(path: Path, content: bytes) -> None:
    """A file keeps its permissions. Links, pipes and devices are written through."""
    check_writable(path)
    try:
        if _is_stream(path):
            # Opened anew, a file that output is sent to would be written over by later prints.
            is_stdout = os.path.samestat(path.stat(), os.fstat(1))
            with os.fdopen(os.dup(1), "wb") if is_stdout else path.open("ab") as stream:
                stream.write(content)
        elif path.exists() and path.stat().st_nlink > 1:
            path.write_bytes(content)  # Replacing it would part it from its hard links.
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from error


def _is_stream(path: Path) -> bool:
    """A pipe, a device, or an open descriptor such as /dev/stdout, which may lead to a file."""
    descriptor = path.match("/dev/std*") or path.parent.resolve() == Path("/dev/fd").resolve()
    return path.exists() and (descriptor or not path.is_file())


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def checksum(content: bytes) -> str:
    """Stored to notice later that the content has changed."""
    return hashlib.sha256(content).hexdigest()[:16]
