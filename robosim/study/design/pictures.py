"""Pictures in a protocol's texts. Each has a line of its own: `![caption](name)`."""

import io
import re
from pathlib import Path
from typing import NamedTuple

lazy from PIL import Image

from robosim.errors import InputError
from robosim.files.disk import checksum, read_bytes
from robosim.files.names import match_name

FACE_DOWN, CROWDED = STOCK = ("face-down", "crowded")
"""The participant's window draws these as it draws the table."""
MAX_BYTES, MAX_PIXELS = 20_000_000, 40_000_000
_PICTURE = re.compile(r"^[ \t]*!\[([^\]\n]*)\]\(([^\n\0]+)\)[ \t]*$", re.MULTILINE)


class Picture(NamedTuple):
    caption: str
    name: str
    """A stock picture, or a file's path from the study's folder."""


def parts_of(text: str) -> list[str | Picture]:
    """The stretches of text and the pictures, in order."""
    first, *rest = _PICTURE.split(text)
    parts: list[str | Picture] = [first.strip()]
    for caption, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        is_file = Path(name := name.strip()).suffix
        picture = Picture(caption, name if is_file else match_name(name, STOCK, "stock picture"))
        parts += [picture, after.strip()]
    return [each for each in parts if each]


def checked_digest(path: Path) -> str:
    """Of a file that will show whole when a participant gets to it."""
    content = read_bytes(path, MAX_BYTES)
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.load()
    except Image.DecompressionBombError as error:
        raise InputError(f"{path}: has over {MAX_PIXELS:,} pixels; make it smaller") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path}: is not a whole PNG or JPEG picture; save it as one") from error
    return checksum(content)
