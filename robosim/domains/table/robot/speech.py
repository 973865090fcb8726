"""The robot's lines."""

import tomllib
from functools import lru_cache
from importlib.resources import files

LINES = tomllib.loads(files("robosim_assets").joinpath("speech.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=256)
def worded(line: str, blocks: int) -> str:
    """`line` for a task with that many blocks."""
    if blocks == 1:
        return str(LINES["one block"].get(line, line))
    count = LINES["numbers"][blocks - 1]
    return line.replace("{count}", count).replace("{Count}", count.capitalize())
