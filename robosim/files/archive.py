"""The container of models and recordings: an .npz of plain arrays with a JSON header."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robosim.errors import InputError
from robosim.files.disk import read_bytes, write_atomically

MAX_BYTES = 200_000_000
MAX_HEADER_BYTES = 5_000_000

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class ArchiveFormat:
    kind: str
    version: int

    def pack(self, header: Mapping[str, Any], arrays: Arrays) -> bytes:
        stamped = json.dumps({"kind": self.kind, "version": self.version, **header})
        members: dict[str, Any] = {"header": np.frombuffer(stamped.encode(), np.uint8), **arrays}
        packed = io.BytesIO()
        np.savez_compressed(packed, **members)
        return packed.getvalue()

    def write(self, path: Path, header: Mapping[str, Any], arrays: Arrays) -> None:
        write_atomically(path, self.pack(header, arrays))

    def read(self, path: Path) -> tuple[dict[str, Any], Arrays]:
        return self.unpack(read_bytes(path, MAX_BYTES), path)

    def read_header(self, path: Path) -> dict[str, Any]:
        """Of a trusted file, without unpacking its arrays."""
        with np.load(path) as members:
            return dict(json.loads(members["header"].tobytes()))

    def unpack(self, content: bytes, source: object) -> tuple[dict[str, Any], Arrays]:
        try:
            header, arrays = _unpack(content)
            kind, version = str(header["kind"]), int(header["version"])
        except InputError as error:
            raise InputError(f"{source}: {error}") from error
        except Exception as error:  # zipfile, zlib, numpy and json each have errors of their own.
            raise self.damaged(source) from error
        if kind != self.kind:
            raise InputError(f"{source}: is a {kind[:40]}, not a {self.kind}; choose another file")
        if version > self.version:
            raise InputError(
                f"{source}: has format version {version}, and this robosim reads up to "
                f"{self.version}; upgrade robosim"
            )
        return header, arrays

    def damaged(self, source: object) -> InputError:
        return InputError(
            f"{source}: is not a robosim {self.kind}, or is cut short or damaged; "
            "choose another file or make it again"
        )


def checked_array(array: NDArray[Any], kind: type[np.floating], largest: float) -> NDArray[Any]:
    """`array` if it is of that kind, and its numbers are small enough to calculate with."""
    numbers = array.astype(kind, casting="equiv")
    if not np.all(np.abs(numbers) <= largest):
        raise ValueError("a number is out of range")
    return numbers


def _unpack(content: bytes) -> tuple[dict[str, Any], Arrays]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if (
            sum(member.file_size for member in archive.infolist()) > MAX_BYTES
            or archive.getinfo("header.npy").file_size > MAX_HEADER_BYTES
        ):
            raise InputError(
                f"unpacks to more than the limit of {MAX_BYTES / 1e6:g} MB "
                f"({MAX_HEADER_BYTES / 1e6:g} MB for its header)"
            )
    with np.load(io.BytesIO(content), allow_pickle=False) as members:
        arrays = {name: np.asarray(members[name]) for name in members.files}
    return json.loads(arrays.pop("header").tobytes()), arrays
