"""Tables as Markdown, and keeping them current in a page that is otherwise written by hand."""

import re
from pathlib import Path

lazy from pandas import DataFrame

from robosim.errors import InputError
from robosim.files.disk import check_writable, read_bytes, write_atomically

MAX_BYTES = 10_000_000


def markdown_table(table: DataFrame) -> str:
    """The first column is set to the left, and the others to the right."""
    heading, *rows = (
        "| " + " | ".join(map(_inert, row)) + " |"
        for row in [list(table.columns), *table.to_numpy(object).tolist()]
    )
    return "\n".join([heading, "|---" + "|--:" * (len(table.columns) - 1) + "|", *rows])


def _inert(cell: object) -> str:
    return re.sub(r"[\\|*_`<\[]", r"\\\g<0>", " ".join(str(cell).split()))


def _marker(word: str, name: str) -> str:
    return f"<!-- {word} {name} -->"


class Passage:
    """What lies between the lines `<!-- begin NAME -->` and `<!-- end NAME -->` of a file.

    Of several names, it takes the first that the file has. A file with none is refused at once,
    before any work is spent on it.
    """

    def __init__(self, path: Path, *names: str) -> None:
        content = read_bytes(path, MAX_BYTES)
        found = (name for name in names if _marker("begin", name).encode() in content)
        self._path, self.name = path, next(found, names[0])
        self._around()
        check_writable(path)

    def write(self, text: str) -> None:
        before, after = self._around()
        newline = b"\r\n" if b"\r\n" in before + after else b"\n"
        lines = f"\n\n{text}\n\n".encode().replace(b"\n", newline)
        write_atomically(self._path, before + lines + after)

    def _around(self) -> tuple[bytes, bytes]:
        content = read_bytes(self._path, MAX_BYTES)
        begin, end = _marker("begin", self.name), _marker("end", self.name)
        start, stop = content.find(begin.encode()), content.find(end.encode())
        if start > stop or any(content.count(each.encode()) != 1 for each in (begin, end)):
            raise InputError(f"{self._path}: needs the line {begin} and then {end}, once each")
        return content[: start + len(begin.encode())], content[stop:]
